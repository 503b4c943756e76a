#pragma once

#include "sim/game/cpp/function_reader.hpp"
#include "sim/game/cpp/project_index.hpp"

namespace ticksim::scan {

// Reads the code of one actor or component class in the order in which the engine runs it: the
// members' default values, the constructor, the set-up hooks, and then all that runs in play.
void read_class(const IndexedClass& code, const ProjectLookup& project, ClassBuilder& builder);

// For any other code: only notes.
void note_all_code(const IndexedClass& code, const ProjectLookup& project, ClassBuilder& builder);

}  // namespace ticksim::scan
