#include "sim/base/diagnostics.hpp"

#include <algorithm>

#include "sim/base/enum_words.hpp"
#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"

namespace ticksim {

void Diagnostics::error(SourceOffset place, std::string message, std::string help) {
    if (errors_.emplace(place, message).second) {
        all_.push_back({Severity::Error, place, std::move(message), std::move(help)});
    }
}

std::vector<Diagnostic> Diagnostics::in_file_order() const {
    std::vector<Diagnostic> sorted = all_;
    std::ranges::stable_sort(sorted, {}, &Diagnostic::place);
    return sorted;
}

std::string over_limit_message(const Limit& limit) {
    return fmt::format("over the limit of {} {}", with_commas(limit.most), limit.name);
}

namespace {

constexpr std::size_t kMostBytesEachSide = 100;

// Moves a cut forwards off the middle of a character.
std::size_t at_character(std::string_view text, std::size_t cut) {
    const std::size_t latest = std::min(cut + 3, text.size());
    while (cut < latest && (static_cast<unsigned char>(text[cut]) & 0xC0U) == 0x80) {
        ++cut;
    }
    return cut;
}

std::string line_to_show(std::string line) {
    std::ranges::replace(line, '\t', ' ');
    return printable(line);
}

}  // namespace

Message locate(const Diagnostic& diagnostic, const SourceText& source, std::string file) {
    if (const std::string_view option = source.option_at(diagnostic.place); !option.empty()) {
        return {.severity = diagnostic.severity,
                .file = std::move(file),
                .text = fmt::format("with {}, {}", option, diagnostic.message),
                .help = diagnostic.help};
    }
    const auto file_of = [&](SourceOffset place) {
        return source.path_of(place).empty() ? file : std::string(source.path_of(place));
    };
    std::string text = diagnostic.message;
    if (const std::optional<SourceOffset> use = source.used_at(diagnostic.place);
        use && *use != source.written_at(diagnostic.place)) {
        text +=
            fmt::format(" (in the class used at {}:{})", file_of(*use), source.line_number(*use));
    }
    const std::string_view before = source.line_before(diagnostic.place);
    const std::string_view from = source.line_from(diagnostic.place);
    const std::size_t start = before.size() > kMostBytesEachSide
                                  ? at_character(before, before.size() - kMostBytesEachSide)
                                  : 0;
    const std::size_t end = at_character(from, std::min(from.size(), kMostBytesEachSide));
    return {diagnostic.severity,
            file_of(diagnostic.place),
            source.position(diagnostic.place),
            std::move(text),
            diagnostic.help,
            fmt::format("{}{}", start > 0 ? "..." : "", before.substr(start)),
            fmt::format("{}{}", from.substr(0, end), end < from.size() ? "..." : "")};
}

std::string Style::paint(Colour colour, std::string_view text) const {
    constexpr Words<6> kCodes{"0", "1", "1;31", "1;32", "1;33", "1;36"};
    return has_colour
               ? fmt::format("\x1b[{}m{}\x1b[0m", kCodes.at(static_cast<std::size_t>(colour)), text)
               : std::string(text);
}

std::string headline(const Message& message, Style style) {
    const std::string position =
        message.position ? fmt::format(":{}:{}", message.position->line, message.position->column)
                         : "";
    return fmt::format(
        "{} {} {}\n",
        style.paint(Colour::Bold, fmt::format("{}{}:", printable(message.file), position)),
        message.severity == Severity::Error ? style.paint(Colour::Red, "error:")
                                            : style.paint(Colour::Yellow, "warning:"),
        printable(message.text));
}

std::string in_full(const Message& message, Style style) {
    std::string text = headline(message, style);
    const std::string number = message.position ? fmt::format("{}", message.position->line) : "";
    const std::string margin(std::max<std::size_t>(number.size(), 4) + 1, ' ');
    if (!message.line_before.empty() || !message.line_from.empty()) {
        const std::string before = line_to_show(message.line_before);
        text +=
            fmt::format("{}{} | {}{}\n{} | {}{}\n", margin.substr(number.size()), number, before,
                        line_to_show(message.line_from), margin,
                        std::string(display_width(before), ' '), style.paint(Colour::Green, "^"));
    }
    if (!message.help.empty()) {
        text += fmt::format("{} = {} {}\n", margin, style.paint(Colour::Cyan, "help:"),
                            printable(message.help));
    }
    return text;
}

std::string github_annotation(const Message& message, std::vector<std::string> more_lines) {
    static constexpr std::array<Escape, 3> kInProperty{{{'%', "%25"}, {':', "%3A"}, {',', "%2C"}}};
    constexpr auto kInText = std::span(kInProperty).first(1);
    const Position position = message.position.value_or(Position{});
    std::string text = fmt::format("::{} file={},line={},col={}::{}",
                                   message.severity == Severity::Error ? "error" : "warning",
                                   escaped(printable(message.file), kInProperty), position.line,
                                   position.column, escaped(printable(message.text), kInText));
    if (!message.help.empty()) {
        more_lines.push_back(message.help);
    }
    for (const std::string& line : more_lines) {
        text += "%0A" + escaped(printable(line), kInText);
    }
    return text + "\n";
}

}  // namespace ticksim
