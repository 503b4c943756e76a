#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "sim/base/bytes.hpp"

namespace ticksim {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

// The error for a file with NUL bytes in it, and how to mend that.
inline constexpr const char* kNotTextMessage =
    "this is not a text file, or it is UTF-16 without a byte-order mark";
inline constexpr const char* kNotTextHelp = "save it as UTF-8";

// Reads a file piece by piece, and gives UTF-8. The file is UTF-16 if it starts with a byte-order
// mark of UTF-16, and otherwise UTF-8.
//
// A byte-order mark comes out as kByteOrderMark. Nothing is refused: bytes that are not UTF-8 pass
// through, and broken UTF-16 comes out as bytes that is_utf8() rejects. So the reader decides, and
// a comment in a legacy encoding does no harm.
class Utf8Source final : public ByteSource {
public:
    explicit Utf8Source(ByteSource& source) : source_(source) {}

    std::string_view read() override;

private:
    enum class Encoding : std::uint8_t { Unknown, Utf8, Utf16Little, Utf16Big };

    std::string_view read_start();
    void decode(std::string_view bytes);

    ByteSource& source_;
    Encoding encoding_ = Encoding::Unknown;
    std::string start_;
    std::string undecoded_;  // The end of the last piece, if it stopped inside a character.
    std::string decoded_;
};

// A whole file through a Utf8Source.
std::string to_utf8(std::string_view bytes);

// A surrogate without its partner comes out as bytes that is_utf8() rejects.
void append_utf16_as_utf8(std::string& text, std::u16string_view units);

}  // namespace ticksim
