#pragma once

#include <optional>
#include <string>
#include <type_traits>

#include "sim/base/text.hpp"

namespace ticksim {

// The values that an expectation accepts, both ends included: `3`, `{min: 3}` or `{min: 3, max:
// 5}`.
template <class Number>
struct MinMax {
    std::optional<Number> min;
    std::optional<Number> max;

    bool contains(Number value) const { return (!min || *min <= value) && (!max || value <= *max); }
    bool is_exact() const { return min && min == max; }
};

// "3", "3 to 5", "at least 3" or "at most 5".
template <class Number>
std::string describe(const MinMax<Number>& range) {
    const auto spell = [](Number number) {
        if constexpr (std::is_floating_point_v<Number>) {
            return decimal(number);
        } else {
            return std::to_string(number);
        }
    };
    if (range.min && range.max) {
        return range.is_exact() ? spell(*range.min)
                                : spell(*range.min) + " to " + spell(*range.max);
    }
    return range.min ? "at least " + spell(*range.min) : "at most " + spell(range.max.value());
}

}  // namespace ticksim
