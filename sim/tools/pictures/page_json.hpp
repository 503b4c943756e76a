#pragma once

#include <array>
#include <initializer_list>
#include <string>
#include <utility>

#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"

// The JSON that a page's script reads. It is no contract, and changes with sim/tools/pictures/page.
namespace ticksim::page_json {

// No '<' is left, so no text can end the script element that holds it.
inline std::string text(std::string_view raw) {
    static constexpr std::array<Escape, 3> kEscapes{
        {{'"', "\\\""}, {'\\', "\\\\"}, {'<', "\\u003c"}}};
    return fmt::format("\"{}\"", escaped(printable(raw), kEscapes));
}

template <class Items, class Spell>
std::string list(const Items& items, Spell spell) {
    std::string json = "[";
    for (const auto& item : items) {
        json += json.size() > 1 ? "," : "";
        json += fmt::format("{}", spell(item));
    }
    return json + "]";
}

template <class Items>
std::string list(const Items& numbers_or_json) {
    return list(numbers_or_json, [](const auto& item) { return item; });
}

inline std::string object(std::initializer_list<std::pair<std::string_view, std::string>> members) {
    std::string json = "{";
    for (const auto& [key, value] : members) {
        json += fmt::format("{}{}\":{}", json.size() > 1 ? ",\"" : "\"", key, value);
    }
    return json + "}";
}

}  // namespace ticksim::page_json
