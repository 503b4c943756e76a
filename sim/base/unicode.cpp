#include "sim/base/unicode.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <span>
#include <utility>

#include "sim/base/text.hpp"

namespace ticksim {
namespace {

struct CodeRange {
    char32_t first;
    char32_t last;
};

constexpr char32_t kShowAsEmoji = 0xFE0F;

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
    assert(!text.empty());
    const char32_t lead = static_cast<unsigned char>(text.front());
    if (lead < 0x80) {
        return {lead, 1, true};
    }
    utf8proc_int32_t code = 0;
    const utf8proc_ssize_t bytes =
        utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                         static_cast<utf8proc_ssize_t>(text.size()), &code);
    return bytes > 0 ? Character{static_cast<char32_t>(code), static_cast<std::size_t>(bytes), true}
                     : Character{lead, 1, false};
}

void append_utf8(std::string& text, char32_t code) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    text.append(
        bytes.begin(),
        bytes.begin() + utf8proc_encode_char(static_cast<utf8proc_int32_t>(code), bytes.data()));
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

// A terminal draws each grapheme, such as a letter with its accents or an emoji joined from
// several, in at most two columns.
std::size_t display_width(std::string_view text) {
    int width = 0;
    int grapheme_width = 0;
    utf8proc_int32_t previous = 0;
    utf8proc_int32_t state = 0;
    for_each_character(text, [&](Character character) {
        const auto code = static_cast<utf8proc_int32_t>(character.valid ? character.code : U'?');
        if (utf8proc_grapheme_break_stateful(std::exchange(previous, code), code, &state)) {
            width += std::exchange(grapheme_width, 0);
        }
        const int own = character.code == kShowAsEmoji ? 1 : utf8proc_charwidth(code);
        grapheme_width = std::min(grapheme_width + own, 2);
    });
    width += grapheme_width;
    return static_cast<std::size_t>(width);
}

std::string fold_case(std::string_view text) {
    std::string folded;
    for_each_character(text, [&](Character character) {
        append_utf8(folded, static_cast<char32_t>(
                                utf8proc_tolower(static_cast<utf8proc_int32_t>(character.code))));
    });
    return folded;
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
