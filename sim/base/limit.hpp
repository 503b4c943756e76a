#pragma once

#include <cstdint>
#include <string_view>

namespace ticksim {

// The most of something that an input may have or cause.
struct Limit {
    std::string_view name;
    std::uint64_t most = 0;
};

}  // namespace ticksim
