#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ticksim {

// A place in a SourceText. Its file, line and column are worked out only for a message.
enum class SourceOffset : std::uint32_t {};

// Both count from 1, and the column counts characters.
struct Position {
    std::size_t line = 1;
    std::size_t column = 1;
};

// The decoded text of one file, and where it starts among a SourceText's offsets.
struct SourceFile {
    std::string_view text;
    SourceOffset start{};

    SourceOffset place_at(std::size_t byte) const {
        return static_cast<SourceOffset>(static_cast<std::size_t>(start) + byte);
    }
};

// The text that a scenario was read from: its own file, then each file that it names, all as UTF-8
// with LF line ends. The files' offsets follow one another, so one 32-bit number says both which
// file and where: after a first file of 100 bytes, offset 101 is the start of the second.
//
// Two kinds of place have no text of their own: a command-line option, and one use of a line that
// a class shares among actors.
class SourceText {
public:
    explicit SourceText(std::string text = {});

    // The first file's text.
    std::string_view text() const { return files_.front().text; }

    // The text stays valid for as long as this object does. `path` is what messages call the file.
    SourceFile add_file(std::string path, std::string text);

    // A place that stands for an option such as "--fps 1", to blame when no line is at fault.
    SourceOffset add_option(std::string option);

    // A new place that shows as `written`. Each actor of a class gets its own, so that whatever
    // tells declarations apart by their places still can.
    SourceOffset add_use(SourceOffset written, SourceOffset used_at);

    // Of a place from add_use(): its two arguments. Any other place is written where it is.
    SourceOffset written_at(SourceOffset place) const;
    std::optional<SourceOffset> used_at(SourceOffset place) const;

    // The path given to add_file(), or the text given to add_option(); else empty.
    std::string_view path_of(SourceOffset place) const;
    std::string_view option_at(SourceOffset place) const;

    // The whole file that holds `place`.
    SourceFile file_at(SourceOffset place) const;

    // For a sentence: "line 12", "line 3 of common/enemies.yaml" or "--fps 1".
    std::string describe_line(SourceOffset place) const;

    // Within the file that holds `place`.
    std::size_t line_number(SourceOffset place) const;
    Position position(SourceOffset place) const;

    // The two parts of the line that holds `place`.
    std::string_view line_before(SourceOffset place) const;
    std::string_view line_from(SourceOffset place) const;

private:
    struct File {
        std::string name;
        std::string text;
        bool is_option = false;
        std::uint32_t start = 0;
        std::vector<std::uint32_t> line_starts;
    };

    struct Use {
        SourceOffset written{};
        SourceOffset used_at{};
    };

    const File& file_of(SourceOffset place) const;
    std::size_t byte_in_file(SourceOffset place) const;

    std::vector<File> files_;
    std::vector<Use> uses_;
};

}  // namespace ticksim
