// Every report that is JSON.
#include <algorithm>
#include <set>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "cli/reports/reports.hpp"
#include "cli/system/files.hpp"
#include "sim/base/text.hpp"
#include "sim/explain/compare.hpp"
#include "sim/model/phrases.hpp"

namespace ticksim::cli {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kOnOneLine = -1;

std::string json_text(const Json& json, int indent = 2) {
    // A file's name need not be UTF-8.
    return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

Json json_of(const std::vector<Message>& messages) {
    Json list = Json::array();
    for (const Message& message : messages) {
        Json& json = list.emplace_back(Json{{"file", message.file}, {"message", message.text}});
        if (message.position) {
            json["line"] = message.position->line;
            json["column"] = message.position->column;
        }
        if (!message.help.empty()) {
            json["help"] = message.help;
        }
    }
    return list;
}

Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json finding_as_json(const LocatedFinding& found) {
    const Finding& finding = found.finding;
    const Position position = found.where.position.value_or(Position{});
    Json ranges = Json::array();
    for (const FrameRange range : finding.frames.ranges()) {
        ranges.push_back({{"from", range.from}, {"to", range.to}});
    }
    Json object{{"code", word_for(finding.code)},
                {"severity", found.is_error() ? "error" : "warning"},
                {"file", found.where.file},
                {"line", position.line},
                {"column", position.column},
                {"message", found.text()},
                {"help", finding.help},
                {"notes", finding.notes},
                {"names", finding.names},
                {"count", std::max<std::size_t>(finding.subject_count, 1)},
                {"frames", ranges},
                {"frame_count", finding.frames.count()},
                {"intermittent", finding.is_intermittent},
                {"expected", finding.is_expected}};
    if (!found.variants.empty()) {
        object["variants"] = found.variants;
    }
    return object;
}

Json result_json(const ChoiceResult& result, bool has_settings) {
    Json json{{"removal", word_for(result.choice.removal)}};
    if (has_settings) {
        json["dedupe"] = result.choice.dedupe;
        json["remove_at_swap"] = result.choice.remove_at_swap;
        json["game_table"] = nullptr;
        if (result.choice.game_table) {
            json["game_table"] = word_for(*result.choice.game_table);
        }
    }
    json["right"] = result.is_right;
    json["safe"] = result.is_safe;
    json["in_engine"] = result.is_in_engine;
    json["entries"] = result.submitted();
    for (const MeshList list : all_of_enum<MeshList>()) {
        if (list != MeshList::WrongGameData || result.choice.game_table) {
            json[std::string(word_for(list))] = result.count(list);
        }
    }
    json["most_hidden"] = result.most_hidden;
    json["moved"] = result.cost.moved;
    json["compared"] = result.cost.compared;
    json["out_of_range"] = result.out_of_range.count;
    json["fatal"] = result.out_of_range.is_fatal;
    return json;
}

}  // namespace

std::string json_report(std::span<const CheckResult> all, bool has_lint) {
    Json results = Json::array();
    std::size_t failed = 0;
    for (const CheckResult& result : all) {
        failed += exit_for(result.status) == Exit::Success ? 0U : 1U;
        std::vector<Message> warnings = result.golden_notes;
        for (const LocatedFinding& found : result.findings) {
            if (!found.is_error()) {
                warnings.push_back(finding_as_message(found));
            }
        }
        results.push_back({{"scenario", text_or_null(result.scenario)},
                           {"golden", text_or_null(result.golden)},
                           {"status", word_for(result.status)},
                           {"differences", result.differences},
                           {"failed_expectations", json_of(result.failed_expectations)},
                           {"errors", json_of(result.errors)},
                           {"warnings", json_of(warnings)},
                           {"accept", text_or_null(result.accept_command)}});
        if (!result.variant.empty()) {
            results.back()["variant"] = result.variant;
        }
        if (has_lint) {
            Json& findings = results.back()["findings"] = Json::array();
            for (const LocatedFinding* found : findings_to_show({&result, 1})) {
                findings.push_back(finding_as_json(*found));
            }
        }
    }
    const Json report = {{"format", "ticksim-check/1"},
                         {"total", all.size()},
                         {"failed", failed},
                         {"results", results}};
    return json_text(report) + "\n";
}

std::string findings_json(std::span<const LocatedFinding* const> findings) {
    std::vector<std::string> lines;
    lines.reserve(findings.size());
    for (const LocatedFinding* found : findings) {
        lines.push_back(json_text(finding_as_json(*found), kOnOneLine));
    }
    return lines.empty() ? "[]\n" : fmt::format("[\n  {}\n]\n", fmt::join(lines, ",\n  "));
}

std::string comparison_json(const std::vector<MeshComparison>& meshes) {
    Json report{{"format", "ticksim-compare/1"}, {"meshes", Json::array()}};
    for (const MeshComparison& mesh : meshes) {
        Json json{{"mesh", mesh.mesh},
                  {"declared", word_for(mesh.written.removal)},
                  {"kinds_of_play", Json::array()},
                  {"strategies", Json::array()},
                  {"alternatives", Json::array()},
                  {"nothing_removed", !mesh.recommended},
                  {"recommendation", nullptr}};
        for (const PlayKind kind : all_of_enum<PlayKind>()) {
            if (mesh.kinds_of_play.has(kind)) {
                json["kinds_of_play"].push_back(word_for(kind));
            }
        }
        for (const ChoiceResult& result : mesh.strategies) {
            Json strategy = result_json(result, false);
            for (const PlayKind kind : all_of_enum<PlayKind>()) {
                strategy["under"][std::string(word_for(kind))] =
                    word_for(mesh.safety.at({result.choice.removal, kind}));
            }
            json["strategies"].push_back(std::move(strategy));
        }
        for (const ChoiceResult& result : mesh.alternatives) {
            json["alternatives"].push_back(result_json(result, true));
        }
        if (mesh.recommended) {
            json["recommendation"] = result_json(*mesh.recommended, true);
            json["recommendation"]["lines"] =
                lines_to_paste(mesh.recommended->choice, mesh.written);
        }
        report["meshes"].push_back(std::move(json));
    }
    return json_text(report) + "\n";
}

namespace {

// SARIF names a file by a URI, which is relative if the path is.
std::string uri_of(const std::string& file) {
    constexpr std::string_view kUnescaped =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~/";
    const fs::path path = normalised(path_from(file));
    const std::string text = shown(path);
    std::string uri;
    if (is_network_path(path)) {
        uri = "file:";
    } else if (path.is_absolute()) {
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
Json sarif_entry(const Message& message, const std::vector<std::string>& notes) {
    std::string text = message.text;
    for (const std::string& note : notes) {
        text += "\nnote: " + note;
    }
    if (!message.help.empty()) {
        text += "\nhelp: " + message.help;
    }
    Json location;
    location["physicalLocation"]["artifactLocation"]["uri"] = uri_of(workspace_path(message.file));
    if (message.position) {
        // To the end of the word that stands there.
        const std::string word =
            message.line_from.substr(0, message.line_from.find_first_of(" ,:]}", 1));
        const auto is_first_byte = [](char byte) { return (byte & 0xC0) != 0x80; };
        const auto length = std::max<std::ptrdiff_t>(std::ranges::count_if(word, is_first_byte), 1);
        const auto [line, column] = *message.position;
        location["physicalLocation"]["region"] = {
            {"startLine", line},
            {"startColumn", column},
            {"endLine", line},
            {"endColumn", column + static_cast<std::size_t>(length)}};
    }
    Json entry;
    entry["level"] = message.severity == Severity::Error ? "error" : "warning";
    // A single brace would start a placeholder.
    entry["message"]["text"] = escaped(text, std::array{Escape{'{', "{{"}, Escape{'}', "}}"}});
    entry["locations"].push_back(location);
    return entry;
}

Json sarif_driver() {
    Json driver{{"name", "ticksim"}, {"version", TICKSIM_VERSION}};
    for (const FindingCode code : all_of_enum<FindingCode>()) {
        Json rule;
        rule["id"] = word_for(code);
        rule["shortDescription"]["text"] = kind_of(code).description;
        rule["fullDescription"]["text"] = kind_of(code).description;
        rule["help"]["text"] = fmt::format(
            "Each result says how to mend it. To accept one that is meant, add an entry with "
            "'code: "
            "{}' to the scenario's 'allow'.",
            word_for(code));
        driver["rules"].push_back(rule);
    }
    return driver;
}

}  // namespace

std::string sarif_report(std::span<const CheckResult> results) {
    Json entries = Json::array();
    Json notifications = Json::array();
    std::set<std::string> said;
    for (const CheckResult& result : results) {
        for (const Message& error : result.errors) {
            if (said.insert(headline(error, {})).second) {
                notifications.push_back(sarif_entry(error, {}));
            }
        }
        for (const LocatedFinding* found : findings_to_show({&result, 1})) {
            Message message = finding_as_message(*found);
            message.text = found->text();  // The code has its own field.
            Json entry{{"ruleId", word_for(found->finding.code)},
                       {"ruleIndex", static_cast<int>(found->finding.code)}};
            entry.update(sarif_entry(message, notes_of(*found)));
            entries.push_back(std::move(entry));
        }
    }
    Json run;
    run["tool"]["driver"] = sarif_driver();
    run["invocations"].push_back({{"executionSuccessful", worst_exit(results) != Exit::Trouble},
                                  {"toolExecutionNotifications", std::move(notifications)}});
    run["columnKind"] = "unicodeCodePoints";
    run["results"] = std::move(entries);

    Json log{{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"}, {"version", "2.1.0"}};
    log["runs"].push_back(std::move(run));
    return json_text(log) + "\n";
}

}  // namespace ticksim::cli
