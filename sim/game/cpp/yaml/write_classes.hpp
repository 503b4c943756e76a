#pragma once

#include <string>
#include <vector>

#include "sim/game/cpp/scanned_class.hpp"

namespace ticksim::scan {

// A file of classes for scenarios to include. Each note is a comment in its class, or at the end.
std::string write_classes(const ScannedProject& project);

// All the notes of one kind, those in classes first.
std::vector<Note> notes_of(const ScannedProject& project, NoteKind kind);

// "4 classes in 2 files: 2 unresolved, 0 assumed, 1 editor-only left out, 1 warning".
std::string summarize(const ScannedProject& project);

}  // namespace ticksim::scan
