#pragma once

#include <compare>

namespace ticksim {

struct Dilation {
    float factor = 1;

    auto operator<=>(const Dilation&) const = default;
};

// 32 bits, as in the engine, because rounding decides which frame ticks (T1).
struct Seconds {
    float value = 0;

    auto operator<=>(const Seconds&) const = default;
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

struct Clocks {
    Seconds delta;
    Instant game;  // Stands still in a pause.
    Instant unpaused;
};

}  // namespace ticksim
