#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "sim/base/bytes.hpp"

namespace ticksim {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

// What may be assumed of a file's first character. UTF-16 without a byte-order mark is known by
// the zero halves of its ASCII characters, and if the first is sure to be one, no other need be.
enum class FirstCharacter : std::uint8_t { Unknown, Ascii };

// Reads UTF-8 or UTF-16 of either byte order, piece by piece, and gives UTF-8.
//
// A byte-order mark comes out as kByteOrderMark. Nothing is refused: bytes that are not UTF-8 pass
// through, and broken UTF-16 comes out as bytes that is_utf8() rejects. So the reader decides, and
// a comment in a legacy encoding does no harm.
class Utf8Source final : public ByteSource {
public:
    explicit Utf8Source(ByteSource& source, FirstCharacter first = FirstCharacter::Unknown)
        : source_(source), first_(first) {}

    std::string_view read() override;

private:
    enum class Encoding : std::uint8_t { Unknown, Utf8, Utf16Little, Utf16Big };

    std::string_view read_start();
    void decode(std::string_view bytes);

    ByteSource& source_;
    FirstCharacter first_;
    Encoding encoding_ = Encoding::Unknown;
    std::string start_;
    std::string undecoded_;  // The end of the last piece, if it stopped inside a character.
    std::string decoded_;
};

// A whole file through a Utf8Source.
std::string to_utf8(std::string_view bytes, FirstCharacter first = FirstCharacter::Unknown);

// A surrogate without its partner comes out as bytes that is_utf8() rejects.
void append_utf16_as_utf8(std::string& text, std::u16string_view units);

}  // namespace ticksim
