#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "sim/base/text.hpp"
#include "tests/support/simulate.hpp"

namespace ticksim::test {

// A scenario whose one mesh, F.T, is declared on line 2, and whose events start on line 4.
// An event is "FRAME ACTION, ARGUMENTS", as in "2 destroy_instances, ids: [1]".
inline std::string forest_yaml(std::string_view instances,
                               std::initializer_list<std::string_view> events,
                               std::string_view more = "frames: 6") {
    std::string yaml = fmt::format(
        "actors:\n- {{name: F, components: {{name: T, instances: {{{}}}}}}}\nevents:\n", instances);
    for (const std::string_view event : events) {
        const std::size_t space = event.find(' ');
        yaml += fmt::format("- {{frame: {}, target: F.T, do: {}}}\n", event.substr(0, space),
                            event.substr(space + 1));
    }
    return fmt::format("{}{}\n", yaml, more);
}

inline Simulation play_forest(std::string_view instances,
                              std::initializer_list<std::string_view> events,
                              std::string_view more = "frames: 6") {
    return simulate(forest_yaml(instances, events, more));
}

}  // namespace ticksim::test
