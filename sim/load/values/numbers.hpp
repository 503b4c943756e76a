#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace ticksim {

// The units that may follow a number.
enum class Units : std::uint8_t { None, Time };

template <class Number>
struct Parsed {
    std::optional<Number> value;
    std::string help;  // For text that is nearly a number.
};

// Trimmed, in lower case, and with ASCII for the full-width forms that a Japanese or Korean
// keyboard gives.
std::string plain_ascii(std::string_view text);

// A finite number as people write it: 0.5f, 1/60, 0,25, 2.5e-1, and for a time 250ms, 0.25 s
// or 2min.
Parsed<double> parse_number(std::string_view text, Units units);

// Whether it is a number followed by a unit of time, even one that parse_number() would refuse.
bool has_time_unit(std::string_view text);

// 8, 010 or 8.0. One too large for 64 bits is refused.
Parsed<std::int64_t> parse_whole_number(std::string_view text);

}  // namespace ticksim
