#include "cli/reports/check_report.hpp"

#include <algorithm>

#include "cli/reports/github.hpp"
#include "cli/reports/junit.hpp"
#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"

namespace ticksim::cli {
namespace {

// What is the matter, in a few words.
std::string cause_of(const CheckResult& result) {
    switch (result.status) {
        case Status::Passed:
            return "passes";
        case Status::Updated:
            return "wrote " + result.golden;
        case Status::Pruned:
            return "removed, since " + result.why_obsolete;
        case Status::Findings:
            return "has findings of lint" +
                   (result.is_due_for_update ? "; its golden file is " + result.golden : "");
        case Status::Different:
            return "differs from " + result.golden;
        case Status::Missing:
            return fmt::format("its golden file {} is missing", result.golden);
        case Status::Obsolete:
            return "obsolete, since " + result.why_obsolete;
        case Status::Failed:
            return "fails its own expectations" +
                   (result.golden.empty()
                        ? ""
                        : fmt::format(", so {} cannot be updated", result.golden));
        case Status::Damaged:
            return fmt::format("its golden file {} is damaged", result.golden);
        case Status::Error:
            break;
    }
    return "could not be checked";
}

void add_message_lines(const Message& message, std::vector<std::string>& lines) {
    lines.emplace_back(trimmed(headline(message, {})));
    if (!message.help.empty()) {
        lines.push_back("  help: " + printable(message.help));
    }
}

// The lines that back the cause up.
std::vector<std::string> details_of(const CheckResult& result) {
    std::vector<std::string> lines;
    for (const Message& failure : result.failed_expectations) {
        add_message_lines(failure, lines);
    }
    for (const std::string& difference : result.differences) {
        lines.push_back(printable(difference));
    }
    if (!result.accept_command.empty()) {
        lines.push_back("To accept this: " + printable(result.accept_command));
    }
    return lines;
}

}  // namespace

std::string text_report(const CheckResult& result, Style style) {
    std::string text;
    if (result.status != Status::Passed) {
        const bool is_good = exit_for(result.status) == Exit::Success;
        text = fmt::format("{} {}: {}\n",
                           is_good ? style.paint(Colour::Green, word_for(result.status))
                                   : style.paint(Colour::Red, "FAIL"),
                           printable(result.name()), printable(cause_of(result)));
        for (const std::string& line : details_of(result)) {
            text += fmt::format("  {}\n", line);
        }
    }
    for (const LocatedFinding& found : result.findings) {
        text += finding_as_text(found, style);
    }
    return text;
}

std::string closing_count(std::span<const CheckResult> results) {
    const auto count_of = [&](Status status) {
        return std::ranges::count(results, status, &CheckResult::status);
    };
    const auto failed = std::ranges::count_if(results, [](const CheckResult& result) {
        return exit_for(result.status) != Exit::Success;
    });
    std::string text = fmt::format("{} passed, {} failed", count_of(Status::Passed), failed);
    for (const Status status : {Status::Updated, Status::Pruned}) {
        text +=
            count_of(status) > 0 ? fmt::format(", {} {}", count_of(status), word_for(status)) : "";
    }
    return text + "\n";
}

std::string github_annotations(const CheckResult& result) {
    const std::string variant =
        result.variant.empty() ? "" : fmt::format("in variant {}: ", result.variant);
    std::string text;
    for (const auto* messages : {&result.errors, &result.failed_expectations, &result.warnings}) {
        for (Message message : *messages) {
            message.text.insert(0, variant);
            text += workspace_annotation(std::move(message));
        }
    }
    for (const LocatedFinding& found : result.findings) {
        text += workspace_annotation(finding_as_message(found), notes_of(found));
    }
    if (result.status >= Status::Different && result.status <= Status::Obsolete) {
        Message message = result.place_of_change.value_or(Message{.file = result.file()});
        message.text = variant + cause_of(result);
        text += workspace_annotation(std::move(message), details_of(result));
    }
    return text;
}

std::string junit_report(std::span<const CheckResult> results) {
    std::vector<JunitCase> cases;
    for (const CheckResult& result : results) {
        std::vector<std::string> body;
        if (result.status != Status::Passed) {
            body.push_back(cause_of(result));
        }
        for (const Message& error : result.errors) {
            add_message_lines(error, body);
        }
        for (const LocatedFinding& found : result.findings) {
            add_message_lines(finding_as_message(found), body);
        }
        std::ranges::move(details_of(result), std::back_inserter(body));
        cases.push_back({result.file(), result.name(), result.seconds, exit_for(result.status),
                         std::string(word_for(result.status)), cause_of(result), std::move(body)});
    }
    return junit_xml(cases);
}

}  // namespace ticksim::cli
