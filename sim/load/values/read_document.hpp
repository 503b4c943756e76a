#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "sim/load/values/value.hpp"
#include "sim/model/scenario.hpp"

namespace ticksim {

// Decodes `bytes` into the scenario's source, parses them, and hands the top-level value to `read`.
// Returns the errors, each traced to its likeliest cause in the text.
std::vector<Diagnostic> read_document(std::string_view bytes, const LoadOptions& options,
                                      Scenario& scenario,
                                      const std::function<void(const Value& root)>& read);

}  // namespace ticksim
