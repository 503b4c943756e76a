#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "cli/reports/check_report.hpp"
#include "cli/reports/github.hpp"
#include "cli/system/files.hpp"
#include "sim/base/text.hpp"

namespace ticksim::cli {
namespace {

using Sarif = nlohmann::ordered_json;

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
    for (const FindingCode code : all_of_enum<FindingCode>()) {
        Sarif rule;
        rule["id"] = word_for(code);
        rule["shortDescription"]["text"] = kind_of(code).description;
        driver["rules"].push_back(rule);
    }
    return driver;
}

}  // namespace

std::string sarif_report(std::span<const CheckResult> results) {
    Sarif entries = Sarif::array();
    Sarif notifications = Sarif::array();
    std::set<std::string> said;
    for (const CheckResult& result : results) {
        for (const Message& error : result.errors) {
            if (said.insert(headline(error, {})).second) {
                notifications.push_back(sarif_entry(error, {}));
            }
        }
        for (const LocatedFinding* found : findings_to_show({&result, 1})) {
            Message message = finding_as_message(*found);
            message.text =
                found->finding.message + found->where.text;  // The code has its own field.
            Sarif entry{{"ruleId", word_for(found->finding.code)},
                        {"ruleIndex", static_cast<int>(found->finding.code)}};
            entry.update(sarif_entry(message, notes_of(*found)));
            entries.push_back(std::move(entry));
        }
    }
    Sarif run;
    run["tool"]["driver"] = sarif_driver();
    run["invocations"].push_back({{"executionSuccessful", worst_exit(results) != Exit::Trouble},
                                  {"toolExecutionNotifications", std::move(notifications)}});
    run["columnKind"] = "unicodeCodePoints";
    run["results"] = std::move(entries);

    Sarif log{{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"}, {"version", "2.1.0"}};
    log["runs"].push_back(std::move(run));
    return log.dump(2, ' ', false, Sarif::error_handler_t::replace) + "\n";
}

}  // namespace ticksim::cli
