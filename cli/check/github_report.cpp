#include "cli/check/reports.hpp"
#include "sim/model/text.hpp"
#include "sim/model/unicode.hpp"

namespace ticksim::cli {
namespace {

constexpr std::array<Escape, 4> kInProperty{
    {{'%', "%25"}, {'\n', "%0A"}, {':', "%3A"}, {',', "%2C"}}};
constexpr auto kInText = std::span(kInProperty).first(2);

// `text` must be printable already, but for its line ends.
std::string annotation(const Message& place, const std::string& text) {
    const Position position = place.position.value_or(Position{});
    return concat(place.severity == Severity::Error ? "::error" : "::warning",
                  " file=", escaped(printable(place.file), kInProperty), ",line=", position.line,
                  ",col=", position.column, "::", escaped(text, kInText), "\n");
}

}  // namespace

std::string github_annotations(const Outcome& outcome) {
    std::string text;
    for (const auto* messages :
         {&outcome.errors, &outcome.failed_expectations, &outcome.warnings}) {
        for (const Message& message : *messages) {
            text += annotation(message,
                               concat(printable(message.text), message.help.empty() ? "" : "\n",
                                      printable(message.help)));
        }
    }
    if (exit_for(outcome.status) == Exit::Difference && outcome.failed_expectations.empty()) {
        std::string lines = printable(summary_of(outcome));
        for (const std::string& line : details_of(outcome)) {
            lines += concat("\n", line);
        }
        text += annotation({.file = outcome.name()}, lines);
    }
    return text;
}

}  // namespace ticksim::cli
