#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/reports/github.hpp"
#include "cli/reports/lint_report.hpp"
#include "cli/system/files.hpp"
#include "sim/base/text.hpp"

namespace ticksim::cli {
namespace {

using Sarif = nlohmann::ordered_json;

constexpr Words<kWords<LintCode>.size()> kRuleDescriptions{
    "A value is read before the tick that writes it, and so lags a frame behind.",
    "Two ticks use one value in an order that the engine does not guarantee.",
    "Tick functions depend on each other, so one link gives way.",
    "A dependency is dropped, because one side can never tick.",
    "Both ends of a dependency tick in a pause, which ignores dependencies.",
    "An instanced mesh ends with the wrong instances.",
    "An event never happened, or never did anything.",
    "An interval is a whole number of frames, so rounding decides which frame ticks.",
    "Many ticks with one interval land on one frame.",
    "A value is read while nothing writes it.",
    "A BeginPlay reads a value that nothing has written yet.",
    "A timer is restarted so often, or slowed so much, that it never fires.",
    "A looping timer fires several times in every frame.",
    "A component ticks while it is inactive.",
    "A dependency moves a skeletal mesh out of its group, which costs it parallel animation.",
    "An instance index is out of range at its turn in a batch.",
    "A destroy_instances event never selects an instance."};
static_assert(!kRuleDescriptions.back().empty(), "each code needs a description");

// SARIF names a file by a URI, which is relative if the path is.
std::string uri_of(const std::string& file) {
    constexpr std::string_view kUnescaped =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~/";
    const fs::path path = path_from(file).lexically_normal();
    const std::string text = shown(path);
    std::string uri;
    if (path.is_absolute()) {
        uri = text.starts_with('/') ? "file://" : "file:///";
    }
    for (const char byte : text) {
        uri += kUnescaped.find(byte) != npos || (byte == ':' && path.is_absolute())
                   ? std::string(1, byte)
                   : fmt::format("%{:02X}", static_cast<unsigned char>(byte));
    }
    return uri;
}

// The fields that a result and a notification share.
Sarif sarif_entry(const Message& message, const std::vector<std::string>& notes) {
    std::string text = message.text;
    for (const std::string& note : notes) {
        text += "\nnote: " + note;
    }
    if (!message.help.empty()) {
        text += "\nhelp: " + message.help;
    }
    Sarif location;
    location["physicalLocation"]["artifactLocation"]["uri"] = uri_of(workspace_path(message.file));
    if (message.position) {
        location["physicalLocation"]["region"] = {{"startLine", message.position->line},
                                                  {"startColumn", message.position->column}};
    }
    Sarif entry;
    entry["level"] = message.severity == Severity::Error ? "error" : "warning";
    entry["message"]["text"] = text;
    entry["locations"].push_back(location);
    return entry;
}

Sarif sarif_driver() {
    Sarif driver{{"name", "ticksim"}, {"version", TICKSIM_VERSION}};
    for (const LintCode code : all_of_enum<LintCode>()) {
        Sarif rule;
        rule["id"] = word_for(code);
        rule["shortDescription"]["text"] = kRuleDescriptions.at(static_cast<std::size_t>(code));
        driver["rules"].push_back(rule);
    }
    return driver;
}

}  // namespace

std::string sarif_report(std::span<const LintedFile> files) {
    Sarif results = Sarif::array();
    Sarif notifications = Sarif::array();
    for (const LintedFile& file : files) {
        for (const Message& aside : file.asides) {
            notifications.push_back(sarif_entry(aside, {}));
        }
        for (const LocatedFinding& found : file.findings) {
            Message message = finding_as_message(found);
            message.text =
                found.finding.message + found.where.text;  // The code has a field of its own.
            Sarif result{{"ruleId", word_for(found.finding.code)},
                         {"ruleIndex", static_cast<int>(found.finding.code)}};
            result.update(sarif_entry(message, notes_of(found)));
            results.push_back(std::move(result));
        }
    }
    Sarif run;
    run["tool"]["driver"] = sarif_driver();
    run["invocations"].push_back(
        {{"executionSuccessful", std::ranges::all_of(files, &LintedFile::has_run)},
         {"toolExecutionNotifications", std::move(notifications)}});
    run["columnKind"] = "unicodeCodePoints";
    run["results"] = std::move(results);

    Sarif log{{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"}, {"version", "2.1.0"}};
    log["runs"].push_back(std::move(run));
    return log.dump(2, ' ', false, Sarif::error_handler_t::replace) + "\n";
}

}  // namespace ticksim::cli
