#pragma once

#include <algorithm>
#include <array>

#include "sim/load/keys/keys.hpp"

// Words for writing a row of the table of keys.
namespace ticksim::key_table {

constexpr KeySpec required(KeySpec key) {
    key.is_required = true;
    return key;
}

constexpr KeySpec list(KeySpec key) {
    key.is_list = true;
    return key;
}

constexpr KeySpec of(Section section, KeySpec key) {
    key.section = section;
    return key;
}

template <std::size_t First, std::size_t Second>
constexpr auto joined(const std::array<KeySpec, First>& first,
                      const std::array<KeySpec, Second>& second) {
    std::array<KeySpec, First + Second> both{};
    std::ranges::copy(second, std::ranges::copy(first, both.begin()).out);
    return both;
}

}  // namespace ticksim::key_table
