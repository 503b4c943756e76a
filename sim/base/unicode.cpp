#include "sim/base/unicode.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "sim/base/text.hpp"

namespace ticksim {
namespace {

struct CodeRange {
    char32_t first;
    char32_t last;
};

constexpr auto kWide = std::to_array<CodeRange>({{0x1100, 0x115F},
                                                 {0x2E80, 0x303E},
                                                 {0x3041, 0xA4CF},
                                                 {0xAC00, 0xD7A3},
                                                 {0xF900, 0xFAFF},
                                                 {0xFE30, 0xFE6F},
                                                 {0xFF01, 0xFF60},
                                                 {0xFFE0, 0xFFE6},
                                                 {0x1F300, 0x1FAFF},
                                                 {0x20000, 0x3FFFD}});

constexpr auto kCombining = std::to_array<CodeRange>(
    {{0x0300, 0x036F}, {0x1160, 0x11FF}, {0x200C, 0x200D}, {0x3099, 0x309A}, {0xFE00, 0xFE0F}});

// Beside the classic controls: what is invisible, breaks a line or turns text around.
constexpr auto kControl = std::to_array<CodeRange>({{0x00, 0x1F},
                                                    {0x7F, 0x9F},
                                                    {0x200B, 0x200B},
                                                    {0x2028, 0x202E},
                                                    {0x2066, 0x2069},
                                                    {0xFEFF, 0xFEFF},
                                                    {0xFFFE, 0xFFFF}});

bool within(std::span<const CodeRange> ranges, char32_t code) {
    return std::ranges::any_of(
        ranges, [code](CodeRange range) { return range.first <= code && code <= range.last; });
}

template <class Visit>
void for_each_character(std::string_view text, Visit visit) {
    while (!text.empty()) {
        const Character character = first_character(text);
        visit(character);
        text.remove_prefix(character.bytes);
    }
}

}  // namespace

Character first_character(std::string_view text) {
    const char32_t lead = static_cast<unsigned char>(text.front());
    if (lead < 0x80) {
        return {lead, 1, true};
    }
    const Character stray{lead, 1, false};
    const std::size_t bytes = 2U + (lead >= 0xE0 ? 1U : 0U) + (lead >= 0xF0 ? 1U : 0U);
    if (lead < 0xC2 || lead > 0xF4 || text.size() < bytes) {
        return stray;
    }
    char32_t code = lead & (0x7FU >> bytes);
    for (const char next : text.substr(1, bytes - 1)) {
        const auto byte = static_cast<unsigned char>(next);
        if ((byte & 0xC0U) != 0x80) {
            return stray;
        }
        code = (code << 6U) | (byte & 0x3FU);
    }
    const bool overlong = (bytes == 3 && code < 0x800) || (bytes == 4 && code < 0x10000);
    const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return overlong || surrogate || code > 0x10FFFF ? stray : Character{code, bytes, true};
}

void append_utf8(std::string& text, char32_t code) {
    if (code < 0x80) {
        text += static_cast<char>(code);
        return;
    }
    unsigned tail = 1U + (code >= 0x800 ? 1U : 0U) + (code >= 0x10000 ? 1U : 0U);
    text += static_cast<char>((0xFF80U >> tail) | (code >> (6 * tail)));
    while (tail-- > 0) {
        text += static_cast<char>(0x80U | ((code >> (6 * tail)) & 0x3FU));
    }
}

bool is_utf8(std::string_view text) {
    bool valid = true;
    for_each_character(text, [&](Character character) { valid = valid && character.valid; });
    return valid;
}

std::size_t count_characters(std::string_view text) {
    std::size_t count = 0;
    for_each_character(text, [&](Character /*character*/) { ++count; });
    return count;
}

std::size_t display_width(std::string_view text) {
    std::size_t width = 0;
    for_each_character(text, [&](Character character) {
        if (!within(kCombining, character.code)) {
            width += within(kWide, character.code) ? 2U : 1U;
        }
    });
    return width;
}

std::string printable(std::string_view text) {
    std::string shown;
    for_each_character(text, [&](Character character) {
        if (character.valid && !within(kControl, character.code)) {
            append_utf8(shown, character.code);
        } else if (character.bytes == 1) {
            shown += "\\x" + hex(character.code, 2);
        } else {
            shown += "\\u" + hex(character.code, 4);
        }
    });
    return shown;
}

}  // namespace ticksim
