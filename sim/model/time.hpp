#pragma once

#include <algorithm>
#include <compare>

#include "sim/base/text.hpp"

namespace ticksim {

struct Dilation {
    float factor = 1;

    auto operator<=>(const Dilation&) const = default;
};

// 32 bits, as in the engine, because rounding decides which frame ticks (T1).
struct Seconds {
    float value = 0;

    auto operator<=>(const Seconds&) const = default;
    friend Seconds operator+(Seconds a, Seconds b) { return {a.value + b.value}; }
    friend Seconds operator-(Seconds a, Seconds b) { return {a.value - b.value}; }
    friend Seconds operator*(Seconds a, Dilation b) { return {a.value * b.factor}; }
};

constexpr Seconds narrow_seconds(double seconds) { return {static_cast<float>(seconds)}; }

// Any longer frame is clamped to the same delta, and this one still fits a float.
constexpr Seconds delta_at(double fps) { return narrow_seconds(fps < 1e-9 ? 1e9 : 1 / fps); }

// A clock's reading, in seconds since play began.
struct Instant {
    double value = 0;

    auto operator<=>(const Instant&) const = default;
    friend Instant operator+(Instant a, Seconds b) {
        return {a.value + static_cast<double>(b.value)};
    }
    friend Seconds operator-(Instant a, Instant b) { return narrow_seconds(a.value - b.value); }
};

// As an engine that keeps the time in a float has it.
constexpr Instant as_float(Instant time) { return {static_cast<float>(time.value)}; }

struct Clocks {
    Seconds raw_delta;  // Before dilation and the clamp.
    Seconds delta;
    Instant game;  // Stands still in a pause.
    Instant unpaused;
};

// Lets fmt write the three types above as decimal() does.
struct DecimalFormatter {
    static constexpr auto parse(fmt::format_parse_context& in) { return in.begin(); }
    static fmt::appender write(double number, fmt::format_context& out) {
        const std::string text = decimal(number);
        return std::copy(text.begin(), text.end(), out.out());
    }

    static auto format(Seconds seconds, fmt::format_context& out) {
        return write(seconds.value, out);
    }
    static auto format(Dilation dilation, fmt::format_context& out) {
        return write(dilation.factor, out);
    }
    static auto format(Instant instant, fmt::format_context& out) {
        return write(instant.value, out);
    }
};

}  // namespace ticksim

template <>
struct fmt::formatter<ticksim::Seconds> : ticksim::DecimalFormatter {};
template <>
struct fmt::formatter<ticksim::Dilation> : ticksim::DecimalFormatter {};
template <>
struct fmt::formatter<ticksim::Instant> : ticksim::DecimalFormatter {};
