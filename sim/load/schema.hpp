#pragma once

#include <string>

namespace ticksim {

// A JSON Schema for editors, made from the loader's table of keys.
std::string scenario_schema();

}  // namespace ticksim
