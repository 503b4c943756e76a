#include "cli/reports/reports.hpp"

#include <algorithm>
#include <iterator>
#include <sstream>

#include <pugixml.hpp>

#include "cli/system/console.hpp"
#include "cli/system/files.hpp"
#include "cli/system/platform.hpp"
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

// "scenarios/order/cycle.yaml" gives "scenarios.order", which CI servers show as a tree.
std::string junit_class(std::string_view file) {
    std::vector<std::string_view> folders = split(file, '/');
    folders.pop_back();
    std::erase_if(folders, [](std::string_view folder) {
        return folder.empty() || folder == "." || folder == "..";
    });
    std::string name;
    for (const std::string_view folder : folders) {
        name += fmt::format("{}{}", name.empty() ? "" : ".", folder);
    }
    return name.empty() ? "ticksim" : name;
}

// TeamCity takes what follows the last dot for the test's name, so it has no extension and no dot.
std::string junit_name(const CheckResult& result) {
    std::string name = shown(path_from(result.file()).replace_extension());
    name += result.variant.empty() ? "" : "@" + result.variant;
    std::ranges::replace(name, '.', '_');
    return name;
}

// XML cannot hold control characters at all, even escaped, so printable() spells them out.
void set_attribute(pugi::xml_node element, const char* name, std::string_view value) {
    element.append_attribute(name) = printable(value).c_str();
}

void set_seconds(pugi::xml_node element, double seconds) {
    set_attribute(element, "time", fmt::format("{:.3f}", seconds));
}

void set_lines(pugi::xml_node element, const std::vector<std::string>& lines) {
    std::string text;
    for (const std::string& line : lines) {
        text += printable(line) + "\n";
    }
    element.text() = text.c_str();
}

void add_test_case(pugi::xml_node suite, const CheckResult& result) {
    pugi::xml_node test = suite.append_child("testcase");
    set_attribute(test, "classname", junit_class(result.file()));
    set_attribute(test, "name", junit_name(result));
    set_attribute(test, "file", result.file());
    set_seconds(test, result.seconds);

    std::string_view type = word_for(result.status);
    std::string message = cause_of(result);
    std::vector<std::string> lines;
    if (result.status == Status::Findings) {
        type = word_for(result.first_error()->finding.code);
        message = finding_as_message(*result.first_error()).text;
    } else if (result.status == Status::Error && !result.errors.empty()) {
        message = result.errors.front().text;
    } else if (result.status != Status::Passed) {
        lines.push_back(message);
    }
    for (const Message& error : result.errors) {
        add_message_lines(error, lines);
    }
    for (const LocatedFinding& found : result.findings) {
        add_message_lines(finding_as_message(found), lines, notes_of(found));
    }
    std::ranges::move(details_of(result), std::back_inserter(lines));

    if (const Exit exit = exit_for(result.status); exit != Exit::Success) {
        const pugi::xml_node failure =
            test.append_child(exit == Exit::Trouble ? "error" : "failure");
        set_attribute(failure, "type", type);
        set_attribute(failure, "message", message);
        set_lines(failure, lines);
    } else if (!lines.empty()) {
        set_lines(test.append_child("system-out"), lines);
    }
}

void set_totals(pugi::xml_node element, std::span<const CheckResult> results) {
    std::size_t failures = 0;
    std::size_t errors = 0;
    double seconds = 0;
    for (const CheckResult& result : results) {
        failures += exit_for(result.status) == Exit::Difference ? 1U : 0U;
        errors += exit_for(result.status) == Exit::Trouble ? 1U : 0U;
        seconds += result.seconds;
    }
    element.append_attribute("name") = "ticksim";
    element.append_attribute("tests") = results.size();
    element.append_attribute("failures") = failures;
    element.append_attribute("errors") = errors;
    set_seconds(element, seconds);
}

// A line that GitHub Actions shows beside the code.
std::string workspace_annotation(Message message, std::vector<std::string> more_lines = {}) {
    message.file = workspace_path(message.file);
    return github_annotation(message, std::move(more_lines));
}

}  // namespace

std::string workspace_path(const std::string& file) {
    const fs::path workspace = path_from(environment_variable("GITHUB_WORKSPACE"));
    const fs::path path = path_from(file);
    if (std::error_code ignored; workspace.empty() || !fs::exists(path, ignored)) {
        return file;
    }
    const fs::path relative = real_path(path).lexically_relative(real_path(workspace));
    return relative.empty() || *relative.begin() == ".." ? file : shown(relative);
}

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
    pugi::xml_document document;
    pugi::xml_node declaration = document.append_child(pugi::node_declaration);
    declaration.append_attribute("version") = "1.0";
    declaration.append_attribute("encoding") = "UTF-8";
    pugi::xml_node suites = document.append_child("testsuites");
    const pugi::xml_node suite = suites.append_child("testsuite");
    set_totals(suites, results);
    set_totals(suite, results);
    for (const CheckResult& result : results) {
        add_test_case(suite, result);
    }
    std::ostringstream text;
    document.save(text, "  ");
    return text.str();
}

}  // namespace ticksim::cli
