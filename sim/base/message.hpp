#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/base/diagnostics.hpp"

namespace ticksim {

// A diagnostic with its file, line and source text filled in, so that it can outlive the scenario.
struct Message {
    Severity severity = Severity::Error;
    std::string file;
    std::optional<Position> position;
    std::string text;
    std::string help;
    std::string line_before;  // The source line on either side of the place, cut short if long.
    std::string line_from;
};

// `file` names the scenario. For a place in a file that it includes, the message names that one,
// and for a line of a class its text ends by saying where the class was used.
Message locate(const Diagnostic& diagnostic, const SourceText& source, std::string file);

enum class Colour : std::uint8_t { None, Bold, Red, Green, Yellow, Cyan };

struct Style {
    bool has_colour = false;

    std::string paint(Colour colour, std::string_view text) const;
};

// "file:line:column: error: text", with a line end.
std::string headline(const Message& message, Style style);

// The headline, the source line with the place marked, and the help.
std::string in_full(const Message& message, Style style);

// A workflow command that GitHub Actions shows on the message's line.
std::string github_annotation(const Message& message, std::vector<std::string> more_lines = {});

}  // namespace ticksim
