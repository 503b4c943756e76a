#include <nlohmann/json.hpp>

#include "cli/reports/reports.hpp"

namespace ticksim::cli {
namespace {

using Json = nlohmann::ordered_json;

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

}  // namespace

std::string json_report(std::span<const Outcome> outcomes) {
    Json results = Json::array();
    std::size_t failed = 0;
    for (const Outcome& outcome : outcomes) {
        failed += exit_for(outcome.status) == Exit::Success ? 0U : 1U;
        results.push_back({{"scenario", text_or_null(outcome.scenario)},
                           {"golden", outcome.golden},
                           {"status", word_for(outcome.status)},
                           {"differences", outcome.differences},
                           {"failed_expectations", json_of(outcome.failed_expectations)},
                           {"errors", json_of(outcome.errors)},
                           {"warnings", json_of(outcome.warnings)},
                           {"accept", text_or_null(outcome.accept_command)}});
    }
    const Json report = {{"format", "ticksim-check/1"},
                         {"total", outcomes.size()},
                         {"failed", failed},
                         {"results", results}};
    return report.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace ticksim::cli
