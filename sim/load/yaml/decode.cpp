#include "sim/load/yaml/decode.hpp"

#include <charconv>

#include "sim/base/encoding.hpp"
#include "sim/base/text.hpp"

namespace ticksim {
namespace {

char16_t escaped_unit(std::string_view text) {
    unsigned unit = 0;
    const bool is_escape =
        text.size() >= 6 && text.starts_with("\\u") &&
        std::from_chars(text.data() + 2, text.data() + 6, unit, 16).ptr == text.data() + 6;
    return static_cast<char16_t>(is_escape ? unit : 0);
}

// JSON spells a character above U+FFFF as two escapes, which YAML does not allow.
std::string join_json_surrogates(std::string_view json) {
    std::string text;
    while (!json.empty()) {
        const char16_t first = escaped_unit(json);
        const char16_t second = first != 0 ? escaped_unit(json.substr(6)) : first;
        if ((first & 0xFC00U) == 0xD800 && (second & 0xFC00U) == 0xDC00) {
            append_utf16_as_utf8(text, std::u16string{first, second});
            json.remove_prefix(12);
        } else {
            const std::string_view piece =
                json.substr(0, json.front() == '\\' ? 2 : json.find('\\'));
            text += piece;
            json.remove_prefix(piece.size());
        }
    }
    return text;
}

}  // namespace

std::string decode_text(std::string_view bytes) {
    std::string text = to_utf8(bytes, FirstCharacter::Ascii);
    std::size_t start = 0;
    while (std::string_view(text).substr(start).starts_with(kByteOrderMark)) {
        start += kByteOrderMark.size();
    }
    std::size_t kept = 0;
    for (std::size_t at = start; at < text.size(); ++at) {
        if (text[at] != '\r') {
            text[kept++] = text[at];
        } else if (text[at + 1] != '\n') {
            text[kept++] = '\n';
        }
    }
    text.resize(kept);
    if (text.ends_with('\x1A')) {
        text.pop_back();  // The end-of-file mark that Windows' `copy` leaves.
    }
    if (trimmed(text).starts_with('{')) {
        return join_json_surrogates(text);
    }
    return text;
}

}  // namespace ticksim
