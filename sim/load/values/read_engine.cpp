#include "sim/load/values/read_engine.hpp"

#include <algorithm>

#include "sim/base/text.hpp"

namespace ticksim {

std::string engine_version_text(EngineVersion version) {
    return fmt::format("{}.{}", version.major_number, version.minor_number);
}

Parsed<EngineVersion> parse_engine_version(std::string_view text) {
    const std::string plain = plain_ascii(text);
    text = plain;
    for (const std::string_view prefix : {"unreal", "engine", "ue", "_", "-", "v"}) {
        text = trimmed(text.substr(text.starts_with(prefix) ? prefix.size() : 0));
    }
    // The editor's About box adds a changelist and a branch: 5.6.1-44394996+++UE5+Release-5.6.
    const std::vector<std::string_view> parts =
        split(text.substr(0, text.find("+++") == npos ? npos : text.find('-')), '.');
    const auto is_number = [](std::string_view part) {
        return !part.empty() && part.size() <= 4 && part.find_first_not_of("0123456789") == npos;
    };
    if (parts.size() < 2 || parts.size() > 3 || !std::ranges::all_of(parts, is_number)) {
        return {.help = "write both of its numbers with a point between them, as in 5.6 or 4.27"};
    }
    const EngineVersion version{std::stoi(std::string(parts[0])), std::stoi(std::string(parts[1]))};
    if (version < kOldestEngine) {
        return {.help = fmt::format("the oldest version that ticksim models is {}",
                                    engine_version_text(kOldestEngine))};
    }
    return {.value = version};
}

std::optional<EngineVersion> read_engine_version(const Value& value) {
    const std::string wanted =
        fmt::format("an engine version, {} or later", engine_version_text(kOldestEngine));
    if (!value.is(YamlNode::Kind::Scalar)) {
        return value ? value.refuse(wanted) : std::optional<EngineVersion>();
    }
    auto [version, help] = parse_engine_version(*value.text());
    return version ? version : value.refuse(wanted, std::move(help));
}

EngineVersion read_engine(const Value& value) {
    const Document& document = value.document();
    const std::optional<EngineVersion>& option = document.options.engine;
    const EngineVersion version =
        option.value_or(read_engine_version(value).value_or(kDefaultEngine));
    if (version <= kNewestEngine) {
        return version;
    }
    const std::string text = engine_version_text(version);
    document.findings.add(
        {FindingCode::UnknownEngine,
         option ? document.source.add_option("--engine " + text) : value.place(),
         fmt::format("engine {} is taken as {}, the newest version that ticksim knows", text,
                     engine_version_text(kNewestEngine))});
    return kNewestEngine;
}

}  // namespace ticksim
