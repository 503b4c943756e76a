#pragma once

#include <vector>

#include "sim/game/cpp/cpp_file.hpp"
#include "sim/game/cpp/scanned_class.hpp"

// Reads the tick settings of an Unreal project's classes from its C++, with no compiler:
//
//   read_cpp_file()    each file alone: its tokens, then its classes and functions   (cpp/)
//   scan_project()     each class after its base, statement by statement
//   write_classes()    the result as YAML; or read_classes() and compare_classes(), for --check
//   (yaml/)
namespace ticksim::scan {

// The order of `files` does not matter.
ScannedProject scan_project(std::vector<CppFile> files);

}  // namespace ticksim::scan
