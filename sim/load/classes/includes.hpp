#pragma once

#include <vector>

#include "sim/load/values/fields.hpp"

namespace ticksim {

// Whether a file has no top-level key but those that an included file may have, and has classes.
bool is_class_library(const Value& root);

// The classes of the scenario and of each file that it includes, directly or not, each with its
// name as key(). A file's includes come before its own classes. A file that is reached twice
// counts once.
std::vector<Value> collect_class_definitions(const Fields& top);

}  // namespace ticksim
