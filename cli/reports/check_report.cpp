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
            return fmt::format("has the finding {}", word_for(result.first_error()->finding.code));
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

void add_message_lines(const Message& message, std::vector<std::string>& lines,
                       const std::vector<std::string>& notes = {}) {
    lines.emplace_back(trimmed(headline(message, {})));
    for (const std::string& note : notes) {
        lines.push_back("  note: " + printable(note));
    }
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
    } else if (result.is_update_refused && result.status != Status::Failed) {
        lines.push_back(printable(result.golden) +
                        " cannot be updated until each error is mended, allowed or expected");
    }
    return lines;
}

}  // namespace

std::vector<const LocatedFinding*> findings_to_show(std::span<const CheckResult> results) {
    std::vector<const LocatedFinding*> shown;
    for (const CheckResult& result : results) {
        for (const LocatedFinding& found : result.findings) {
            if (!found.is_repeat) {
                shown.push_back(&found);
            }
        }
    }
    std::ranges::stable_sort(
        shown, {}, [](const LocatedFinding* found) -> const FindingKey& { return found->finding; });
    return shown;
}

std::string findings_text(std::span<const CheckResult> results, Style style) {
    std::string text;
    for (const LocatedFinding* found : findings_to_show(results)) {
        text += finding_as_text(*found, style);
    }
    return text;
}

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
    return text;
}

std::string older_format_note(std::span<const CheckResult> results) {
    const auto first = std::ranges::find_if(results, &CheckResult::has_older_golden);
    if (first == results.end()) {
        return "";
    }
    const auto others = std::ranges::count_if(results, &CheckResult::has_older_golden) - 1;
    return fmt::format(
        "note: {}{} in the older format, ticksim-trace/1, in which a lost dependency can go "
        "unseen; 'check --update' rewrites {}\n",
        printable(first->golden), others == 0 ? " is" : fmt::format(" and {} more are", others),
        others == 0 ? "it" : "them");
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

std::string github_annotations(std::span<const CheckResult> results) {
    std::string text;
    for (const auto list :
         {&CheckResult::errors, &CheckResult::failed_expectations, &CheckResult::golden_notes}) {
        for (Message& message : merged_messages(results, list)) {
            text += workspace_annotation(std::move(message));
        }
    }
    for (const LocatedFinding* found : findings_to_show(results)) {
        text += workspace_annotation(finding_as_message(*found), notes_of(*found));
    }
    for (const CheckResult& result : results) {
        if (result.status >= Status::Different && result.status <= Status::Obsolete) {
            Message message = result.place_of_change.value_or(Message{.file = result.file()});
            message.text =
                (result.variant.empty() ? "" : fmt::format("in variant {}: ", result.variant)) +
                cause_of(result);
            text += workspace_annotation(std::move(message), details_of(result));
        }
    }
    return text;
}

std::string junit_report(std::span<const CheckResult> results) {
    std::vector<JunitCase> cases;
    for (const CheckResult& result : results) {
        JunitCase test{result.file(),
                       result.name(),
                       result.seconds,
                       exit_for(result.status),
                       std::string(word_for(result.status)),
                       cause_of(result)};
        if (result.status == Status::Findings) {
            test.type = word_for(result.first_error()->finding.code);
            test.message = finding_as_message(*result.first_error()).text;
        } else if (result.status == Status::Error && !result.errors.empty()) {
            test.message = result.errors.front().text;
        } else if (result.status != Status::Passed) {
            test.body.push_back(test.message);
        }
        for (const Message& error : result.errors) {
            add_message_lines(error, test.body);
        }
        for (const LocatedFinding& found : result.findings) {
            add_message_lines(finding_as_message(found), test.body, notes_of(found));
        }
        std::ranges::move(details_of(result), std::back_inserter(test.body));
        cases.push_back(std::move(test));
    }
    return junit_xml(cases);
}

}  // namespace ticksim::cli
