#include "sim/load/load.hpp"

#include "sim/load/read_scenario.hpp"
#include "sim/load/values/read_document.hpp"

namespace ticksim {

LoadResult load_scenario(std::string_view bytes, const LoadOptions& options) {
    LoadResult result;
    result.diagnostics = read_document(bytes, options, result.scenario,
                                       [&](const Value& root) { read_scenario(root, result); });
    result.is_valid = result.diagnostics.empty();
    return result;
}

}  // namespace ticksim
