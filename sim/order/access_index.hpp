#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/model/scenario.hpp"

namespace ticksim {

// A scenario's `reads` and `writes`, looked up by tick or by value.
class AccessIndex {
public:
    explicit AccessIndex(const Scenario& scenario);

    // In ascending order of value.
    std::span<const Access> reads_of(TickId tick) const {
        return list(std::size_t{2} * index_of(tick));
    }
    std::span<const Access> writes_of(TickId tick) const {
        return list(std::size_t{2} * index_of(tick) + 1);
    }

    // In ascending order of tick.
    std::span<const Access> writes_to(ValueId value) const;
    std::span<const Access> uses_of(ValueId value) const;  // Reads and writes.

    // Numbers those from reads_of() and writes_of() from 0, for a table with a row for each.
    std::size_t number_of(const Access& access) const {
        return static_cast<std::size_t>(&access - by_tick_.data());
    }

private:
    std::span<const Access> list(std::size_t number) const {
        if (number + 1 >= list_starts_.size()) {
            return {};
        }
        return std::span(by_tick_).subspan(list_starts_[number],
                                           list_starts_[number + 1] - list_starts_[number]);
    }

    std::span<const Access> by_value_;
    std::vector<Access> writes_by_value_;
    std::vector<Access> by_tick_;
    std::vector<std::uint32_t>
        list_starts_;  // Each tick has two lists: its reads, then its writes.
};

// The access to `value` in a list that is in ascending order of value, or null.
inline const Access* find_access(std::span<const Access> accesses, ValueId value) {
    const auto found = std::ranges::lower_bound(accesses, value, {}, &Access::value);
    return found != accesses.end() && found->value == value ? &*found : nullptr;
}

}  // namespace ticksim
