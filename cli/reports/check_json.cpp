#include <nlohmann/json.hpp>

#include "cli/reports/check_report.hpp"

namespace ticksim::cli {
namespace {

using CheckJson = nlohmann::ordered_json;

CheckJson json_of(const std::vector<Message>& messages) {
    CheckJson list = CheckJson::array();
    for (const Message& message : messages) {
        CheckJson& json =
            list.emplace_back(CheckJson{{"file", message.file}, {"message", message.text}});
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

CheckJson text_or_null(const std::string& text) {
    return text.empty() ? CheckJson() : CheckJson(text);
}

}  // namespace

std::string json_report(std::span<const CheckResult> all, bool has_lint) {
    CheckJson results = CheckJson::array();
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
            CheckJson& findings = results.back()["findings"] = CheckJson::array();
            for (const LocatedFinding* found : findings_to_show({&result, 1})) {
                findings.push_back(CheckJson::parse(finding_as_json(*found)));
            }
        }
    }
    const CheckJson report = {{"format", "ticksim-check/1"},
                              {"total", all.size()},
                              {"failed", failed},
                              {"results", results}};
    return report.dump(2, ' ', false, CheckJson::error_handler_t::replace) + "\n";
}

}  // namespace ticksim::cli
