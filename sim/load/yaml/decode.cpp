#include "sim/load/yaml/decode.hpp"

#include <charconv>
#include <optional>

#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"

namespace ticksim {
namespace {

constexpr std::string_view kUtf8Bom = "\xEF\xBB\xBF";

std::optional<char32_t> join_surrogates(char32_t high, char32_t low) {
    if ((high & 0xFC00U) != 0xD800 || (low & 0xFC00U) != 0xDC00) {
        return std::nullopt;
    }
    return 0x10000 + ((high & 0x3FFU) << 10U) + (low & 0x3FFU);
}

// A lone surrogate or an odd last byte comes out as invalid UTF-8, which is refused with its line.
std::string from_utf16(std::string_view bytes, bool big_endian) {
    const auto unit = [&](std::size_t at) -> char32_t {
        const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(bytes[at + i]); };
        return at + 1 < bytes.size() ? byte(big_endian ? 0 : 1) * 0x100U + byte(big_endian ? 1 : 0)
                                     : 0xD800;
    };
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += 2) {
        const std::optional<char32_t> pair = join_surrogates(unit(at), unit(at + 2));
        append_utf8(text, pair.value_or(unit(at)));
        at += pair ? 2U : 0U;
    }
    return text;
}

std::string to_utf8(std::string_view bytes) {
    // Without a BOM, UTF-16 shows by the zero half of its first character, which in YAML is ASCII.
    const bool long_enough = bytes.size() >= 2;
    if (bytes.starts_with("\xFF\xFE") || (long_enough && bytes[0] != 0 && bytes[1] == 0)) {
        return from_utf16(bytes, false);
    }
    if (bytes.starts_with("\xFE\xFF") || (long_enough && bytes[0] == 0 && bytes[1] != 0)) {
        return from_utf16(bytes, true);
    }
    return std::string(bytes);
}

char32_t escaped_unit(std::string_view text) {
    unsigned unit = 0;
    const bool is_escape =
        text.size() >= 6 && text.starts_with("\\u") &&
        std::from_chars(text.data() + 2, text.data() + 6, unit, 16).ptr == text.data() + 6;
    return is_escape ? unit : 0;
}

// JSON spells a character above U+FFFF as two escapes, which YAML does not allow.
std::string join_json_surrogates(std::string_view json) {
    std::string text;
    while (!json.empty()) {
        const char32_t first = escaped_unit(json);
        if (const auto pair =
                join_surrogates(first, first != 0 ? escaped_unit(json.substr(6)) : 0)) {
            append_utf8(text, *pair);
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
    std::string text = to_utf8(bytes);
    std::size_t start = 0;
    while (std::string_view(text).substr(start).starts_with(kUtf8Bom)) {
        start += kUtf8Bom.size();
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
