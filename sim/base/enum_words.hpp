#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

// Turns an enum's values into words and back. The enum needs an overload like this beside it:
//
//     constexpr Words<2> words_of(Side /*tag*/) { return {"left", "right"}; }
namespace ticksim {

template <std::size_t Size>
using Words = std::array<std::string_view, Size>;

template <class Enum>
inline constexpr auto kWords = words_of(Enum{});

template <class Enum>
constexpr std::string_view word_for(Enum value) {
    return kWords<Enum>.at(static_cast<std::size_t>(value));
}

template <class Enum>
constexpr auto all_of_enum() {
    std::array<Enum, kWords<Enum>.size()> values{};
    for (std::size_t i = 0; i < values.size(); ++i) {
        values.at(i) = static_cast<Enum>(i);
    }
    return values;
}

// The exact spelling only; the loader has its own, more forgiving, reading.
template <class Enum>
constexpr std::optional<Enum> from_word(std::string_view word) {
    for (const Enum value : all_of_enum<Enum>()) {
        if (word_for(value) == word) {
            return value;
        }
    }
    return std::nullopt;
}

}  // namespace ticksim
