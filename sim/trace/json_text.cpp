#include "sim/trace/json_text.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "sim/base/text.hpp"

namespace ticksim {
namespace {

struct ValueJson {
    std::string operator()(std::monostate /*none*/) const { return {}; }
    std::string operator()(bool value) const { return std::string(true_or_false(value)); }
    std::string operator()(Seconds value) const { return fmt::format("{}", value); }
    std::string operator()(Dilation value) const { return fmt::format("{}", value); }
    std::string operator()(TickGroup value) const { return json_string(word_for(value)); }
};

}  // namespace

std::string json_string(std::string_view text) {
    if (std::ranges::all_of(text,
                            [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; })) {
        return fmt::format("\"{}\"", text);
    }
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::optional<std::string> parse_json_string(std::string_view literal) {
    const auto json = nlohmann::json::parse(literal, nullptr, false);
    return json.is_string() ? std::optional(json.get<std::string>()) : std::nullopt;
}

std::string json_heading(Detail detail) {
    std::string text = fmt::format("{{\n  \"format\": {},\n", json_string(kTraceFormat));
    if (detail != Detail::Full) {
        text += fmt::format("  \"detail\": {},\n", json_string(word_for(detail)));
    }
    return text;
}

std::string json_of(const EventRecord& event, const Names& names) {
    std::string json = R"({"do": )" + json_string(word_for(event.action));
    const auto add = [&](std::string_view key, const std::string& value) {
        if (!value.empty()) {
            json += fmt::format(", \"{}\": {}", key, value);
        }
    };
    for (const auto& [key, member] : kEventNames) {
        add(member == &EventRecord::depends_on ? spec_of(event.action).prerequisite.name : key,
            event.*member ? json_string(names[*(event.*member)]) : "");
    }
    add("value", std::visit(ValueJson{}, event.value));
    add("restart", event.restart ? "true" : "");
    add("count", event.count > 0 ? fmt::format("{}", event.count) : "");
    add("ignored", event.ignored ? json_string(word_for(*event.ignored)) : "");
    return json + "}";
}

std::string json_of(const CycleRecord& cycle, const Names& names) {
    return fmt::format(R"({{"tick": {}, "ignored": {}}})", json_string(names[cycle.tick]),
                       json_string(names[cycle.ignored]));
}

}  // namespace ticksim
