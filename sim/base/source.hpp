#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ticksim {

// A byte offset into a SourceText. Lines and columns are worked out only for a message.
enum class SourceOffset : std::uint32_t {};

// Both count from 1, and the column counts characters.
struct Position {
    std::size_t line = 1;
    std::size_t column = 1;
};

// A scenario's text, decoded: UTF-8 with LF line ends.
class SourceText {
public:
    explicit SourceText(std::string text = {});

    std::string_view text() const { return text_; }
    std::size_t line_number(SourceOffset place) const;
    Position position(SourceOffset place) const;

    // The two parts of the line that holds `place`.
    std::string_view line_before(SourceOffset place) const;
    std::string_view line_from(SourceOffset place) const;

private:
    std::size_t offset(SourceOffset place) const;

    std::string text_;
    std::vector<std::uint32_t> line_starts_;
};

}  // namespace ticksim
