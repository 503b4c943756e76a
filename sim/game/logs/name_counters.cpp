#include "sim/game/logs/name_counters.hpp"

#include <charconv>
#include <optional>

#include "sim/base/text.hpp"
#include "sim/game/logs/engine_name.hpp"
#include "sim/game/logs/line_cursor.hpp"

namespace ticksim::enginelog {
namespace {

constexpr std::uint64_t kLeastPackagedNumber = 2'000'000'000;

constexpr bool is_letter_or_digit(char c) { return c != '_' && is_word_character(c); }

std::optional<std::uint64_t> whole_word_as_number(std::string_view word, int base) {
    std::uint64_t number = 0;
    const char* const end = word.data() + word.size();
    const auto result = std::from_chars(word.data(), end, number, base);
    return result.ec == std::errc{} && result.ptr == end ? std::optional(number) : std::nullopt;
}

// Windows prints a pointer as 16 hexadecimal digits, and other systems put 0x before it.
std::optional<std::uint64_t> as_address(std::string_view word) {
    if (word.starts_with("0x") && word.size() >= 8) {
        return whole_word_as_number(word.substr(2), 16);
    }
    return word.size() == 16 ? whole_word_as_number(word, 16) : std::nullopt;
}

// `before` and `after` are the rest of the name.
std::optional<std::uint64_t> as_counter(std::string_view before, std::string_view word,
                                        std::string_view after, bool is_transient) {
    const std::optional<std::uint64_t> number = whole_word_as_number(word, 10);
    const bool ends_a_part = after.empty() || after.find_first_of(".:@~") == 0;
    if (!number || !before.ends_with('_') || !ends_a_part) {
        return std::nullopt;
    }
    const bool is_of_actor = before.find_first_of(".:@") == npos;
    const bool is_of_level_instance =
        before.ends_with("_levelinstance_") && before.find(kMapMark) != npos;
    return *number >= kLeastPackagedNumber || is_of_level_instance || (is_transient && is_of_actor)
               ? number
               : std::nullopt;
}

}  // namespace

NameWithoutCounters without_counters(std::string_view name, bool is_transient) {
    NameWithoutCounters result;
    const std::string lower = ascii_lower(name);
    for (LineCursor text{lower}; !text.rest.empty();) {
        const std::string_view word = text.take_while(is_letter_or_digit);
        const bool is_of_extra_tick = result.key.find(':') != npos;
        const std::optional<std::uint64_t> address =
            is_of_extra_tick ? as_address(word) : std::nullopt;
        if (const auto number =
                address ? address : as_counter(result.key, word, text.rest, is_transient)) {
            result.key += '#';
            result.numbers.push_back(*number);
            result.has_address = result.has_address || address;
        } else {
            result.key += word;
        }
        result.key +=
            text.take_while([](char c) { return c != kRepeatMark && !is_letter_or_digit(c); });
        if (text.skip_all(kRepeatMark)) {
            text.take_while(is_digit);
        }
    }
    return result;
}

}  // namespace ticksim::enginelog
