#include "sim/order/access_index.hpp"

#include <iterator>
#include <numeric>

namespace ticksim {
namespace {

std::span<const Access> those_of_value(std::span<const Access> accesses, ValueId value) {
    return {std::ranges::lower_bound(accesses, value, {}, &Access::value),
            std::ranges::upper_bound(accesses, value, {}, &Access::value)};
}

}  // namespace

AccessIndex::AccessIndex(const Scenario& scenario)
    : by_value_(scenario.accesses),
      by_tick_(scenario.accesses.size()),
      list_starts_(2 * scenario.ticks.size() + 1) {
    std::ranges::copy_if(by_value_, std::back_inserter(writes_by_value_), &Access::writes);
    const auto list_of = [](const Access& access) {
        return 2 * std::size_t{index_of(access.tick)} + (access.writes ? 1 : 0);
    };
    for (const Access& access : by_value_) {
        ++list_starts_[list_of(access)];
    }
    // Each number is now its list's end, and filling the list from the back moves it to the start.
    std::partial_sum(list_starts_.begin(), list_starts_.end(), list_starts_.begin());
    for (auto access = by_value_.rbegin(); access != by_value_.rend(); ++access) {
        by_tick_[--list_starts_[list_of(*access)]] = *access;
    }
}

std::span<const Access> AccessIndex::writes_to(ValueId value) const {
    return those_of_value(writes_by_value_, value);
}

std::span<const Access> AccessIndex::uses_of(ValueId value) const {
    return those_of_value(by_value_, value);
}

}  // namespace ticksim
