#include "sim/base/encoding.hpp"

#include <utf8.h>

#include <iterator>

namespace ticksim {
namespace {

bool is_lead_surrogate(char16_t unit) { return (unit & 0xFC00U) == 0xD800; }
bool is_trail_surrogate(char16_t unit) { return (unit & 0xFC00U) == 0xDC00; }

}  // namespace

void append_utf16_as_utf8(std::string& text, std::u16string_view units) {
    const auto out = std::back_inserter(text);
    std::u16string_view::const_iterator run = units.begin();
    for (std::u16string_view::const_iterator unit = run; unit != units.end(); ++unit) {
        // utfcpp would take whatever follows for the partner.
        if (is_lead_surrogate(*unit) && (unit + 1 == units.end() || !is_trail_surrogate(unit[1]))) {
            utf8::unchecked::append(*unit, utf8::unchecked::utf16to8(run, unit, out));
            run = unit + 1;
        }
    }
    utf8::unchecked::utf16to8(run, units.end(), out);
}

std::string_view Utf8Source::read_start() {
    std::string_view start = source_.read();
    if (start.size() == 1) {  // A mark has two bytes.
        start_ = start;
        start_ += source_.read();
        start = start_;
    }
    if (start.starts_with("\xFF\xFE")) {
        encoding_ = Encoding::Utf16Little;
    } else {
        encoding_ = start.starts_with("\xFE\xFF") ? Encoding::Utf16Big : Encoding::Utf8;
    }
    return start;
}

// No bytes mean the end of the file, where a character that is cut short comes out as invalid.
void Utf8Source::decode(std::string_view bytes) {
    undecoded_ += bytes;
    const std::size_t high = encoding_ == Encoding::Utf16Big ? 0 : 1;
    std::u16string units(undecoded_.size() / 2, 0);
    for (std::size_t i = 0; i < units.size(); ++i) {
        units[i] =
            static_cast<char16_t>(static_cast<unsigned char>(undecoded_[2 * i + high]) * 0x100U +
                                  static_cast<unsigned char>(undecoded_[2 * i + 1 - high]));
    }
    if (bytes.empty() && undecoded_.size() % 2 == 1) {
        units += char16_t{0xD800};
    } else if (!bytes.empty() && !units.empty() && is_lead_surrogate(units.back())) {
        units.pop_back();
    }
    undecoded_.erase(0, 2 * units.size());
    append_utf16_as_utf8(decoded_, units);
}

std::string_view Utf8Source::read() {
    decoded_.clear();
    for (bool at_end = false; decoded_.empty() && !at_end;) {
        const std::string_view bytes =
            encoding_ == Encoding::Unknown ? read_start() : source_.read();
        if (encoding_ == Encoding::Utf8) {
            return bytes;
        }
        decode(bytes);
        at_end = bytes.empty();
    }
    return decoded_;
}

std::string to_utf8(std::string_view bytes) {
    StringSource whole(bytes);
    Utf8Source source(whole);
    std::string text;
    for (std::string_view piece = source.read(); !piece.empty(); piece = source.read()) {
        text += piece;
    }
    return text;
}

}  // namespace ticksim
