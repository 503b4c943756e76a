#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "sim/load/values/value.hpp"

namespace ticksim {

// Decodes `bytes` into `source`, parses them, and hands the top-level value to `read`. Returns the
// errors, each traced to its likeliest cause in the text, or if there are none the warnings.
std::vector<Diagnostic> read_document(std::string_view bytes, const LoadOptions& options,
                                      SourceText& source, FrameClock& clock,
                                      const std::function<void(const Value& root)>& read);

bool has_errors(const std::vector<Diagnostic>& diagnostics);

}  // namespace ticksim
