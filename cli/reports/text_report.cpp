#include <algorithm>

#include "cli/reports/reports.hpp"
#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"

namespace ticksim::cli {

std::string summary_of(const Outcome& outcome) {
    switch (outcome.status) {
        case Status::Passed:
            return fmt::format("matches {}", outcome.golden);
        case Status::Updated:
            return fmt::format("wrote {}", outcome.golden);
        case Status::Pruned:
            return "removed, since its scenario is gone";
        case Status::Different:
            return fmt::format("differs from {}", outcome.golden);
        case Status::Missing:
            return fmt::format("its golden file {} is missing", outcome.golden);
        case Status::Obsolete:
            return "obsolete, since its scenario is gone";
        case Status::Failed:
            return fmt::format("fails its own expectations, so {} cannot be updated",
                               outcome.golden);
        case Status::Damaged:
            return fmt::format("its golden file {} is damaged", outcome.golden);
        case Status::Error:
            break;
    }
    return "could not be checked";
}

std::vector<std::string> details_of(const Outcome& outcome) {
    std::vector<std::string> lines;
    for (const Message& failure : outcome.failed_expectations) {
        lines.emplace_back(trimmed(headline(failure, {})));
        if (!failure.help.empty()) {
            lines.push_back(fmt::format("  help: {}", printable(failure.help)));
        }
    }
    for (const std::string& difference : outcome.differences) {
        lines.push_back(printable(difference));
    }
    if (!outcome.accept_command.empty()) {
        lines.push_back(fmt::format("To accept this: {}", printable(outcome.accept_command)));
    }
    return lines;
}

std::string text_report(const Outcome& outcome, Style style) {
    if (outcome.status == Status::Passed) {
        return {};
    }
    const bool is_good = exit_for(outcome.status) == Exit::Success;
    std::string text = fmt::format("{} {}: {}\n",
                                   is_good ? style.paint(Colour::Green, word_for(outcome.status))
                                           : style.paint(Colour::Red, "FAIL"),
                                   printable(outcome.name()), printable(summary_of(outcome)));
    for (const std::string& line : details_of(outcome)) {
        text += fmt::format("  {}\n", line);
    }
    return text;
}

std::string closing_count(std::span<const Outcome> outcomes) {
    const auto count_of = [&](Status status) {
        return std::ranges::count(outcomes, status, &Outcome::status);
    };
    const auto failed = std::ranges::count_if(
        outcomes, [](const Outcome& outcome) { return exit_for(outcome.status) != Exit::Success; });
    std::string text = fmt::format("{} passed, {} failed", count_of(Status::Passed), failed);
    for (const Status status : {Status::Updated, Status::Pruned}) {
        text +=
            count_of(status) > 0 ? fmt::format(", {} {}", count_of(status), word_for(status)) : "";
    }
    return text + "\n";
}

}  // namespace ticksim::cli
