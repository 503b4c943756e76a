#include "sim/load/keys/schema.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "sim/base/text.hpp"
#include "sim/load/keys/keys.hpp"
#include "sim/model/scenario.hpp"

namespace ticksim {
namespace {

using Json = nlohmann::ordered_json;

std::string definition_name(Section section) {
    std::string name(word_for(section));
    std::ranges::replace(name, ' ', '_');
    return name;
}

Json any_of(const Json& first, const Json& second) {
    return {{"anyOf", Json::array({first, second})}};
}
Json of_type(std::string_view type) { return {{"type", type}}; }
Json text_like(std::string_view pattern) { return {{"type", "string"}, {"pattern", pattern}}; }

// The listed words are what an editor offers; the pattern lets their other spellings pass.
Json one_of(std::span<const std::string_view> words) {
    std::string spellings;
    for (const std::string_view word : words) {
        spellings += spellings.empty() ? "" : "|";
        for (const char c : ascii_lower(word)) {
            spellings +=
                c == '_' || c == '-'
                    ? ""
                    : std::string{'[', c, static_cast<char>(c - 'a' + 'A'), ']'} + "[-_ ]?";
        }
    }
    return any_of({{"enum", std::vector(words.begin(), words.end())}},
                  text_like(fmt::format("^(ETickingGroup::)?(TG_)?({})$", spellings)));
}

Json schema_of_item(const KeySpec& key) {
    Json mapping = {{"$ref", "#/definitions/" + definition_name(key.section)}};
    Json boolean =
        any_of(of_type("boolean"), one_of(Words<6>{"true", "false", "yes", "no", "on", "off"}));
    Json whole = any_of(of_type("integer"), text_like("^[-+]?[0-9]+(\\.0*)?$"));
    Json number = any_of(of_type("number"), text_like("^[-+]?[0-9.][-+0-9.,eEf/ ]*$"));
    switch (key.shape) {
        case Shape::Text:
            return {{"type", Json::array({"string", "number"})}};
        case Shape::Boolean:
            return boolean;
        case Shape::Whole:
            return whole;
        case Shape::Number:
            return number;
        case Shape::Time:
            return any_of(of_type("number"),
                          text_like("^[-+]?[0-9.][-+0-9.,eEf/ ]*(ms|s|secs?|seconds?)?$"));
        case Shape::Point:
            return any_of({{"type", "array"}, {"items", number}, {"minItems", 3}, {"maxItems", 3}},
                          text_like("X="));
        case Shape::Scalar:
            return {{"type", Json::array({"string", "number", "boolean"})}};
        case Shape::Mapping:
            return mapping;
        case Shape::MappingOrBoolean:
            return any_of(mapping, boolean);
        case Shape::MappingOrWhole:
            return any_of(mapping, whole);
        case Shape::Group:
            return one_of(std::span(kWords<TickGroup>).first(kWords<TickGroup>.size() - 1));
        case Shape::Step:
            return one_of(kWords<Step>);
        case Shape::Action:
            return one_of(kWords<Action>);
        case Shape::Removal:
            return one_of(kWords<Removal>);
        case Shape::Kind:
            return one_of(kWords<ComponentKind>);
        case Shape::PausedIntervals:
            return one_of(kWords<PausedIntervals>);
        case Shape::LintCode:
            return one_of(kWords<LintCode>);
        case Shape::Detail:
            break;
    }
    return one_of(kWords<Detail>);
}

Json schema_of(Section section) {
    Json properties = Json::object();
    Json required = Json::array();
    for (const KeySpec& key : keys_of(section)) {
        Json choices = Json::array({schema_of_item(key)});
        if (key.is_list) {
            choices.push_back(
                {{"type", Json::array({"array", "null"})}, {"items", choices.front()}});
        }
        const Json value = {{"description", key.description}, {"anyOf", choices}};
        properties[std::string(key.name)] = value;
        for (const std::string_view name : split(key.engine_names, ',')) {
            if (!name.empty()) {
                properties[std::string(name)] = value;
            }
        }
        if (key.is_required && key.engine_names.empty()) {
            required.push_back(key.name);
        }
    }
    return {{"type", "object"},
            {"properties", properties},
            {"patternProperties",
             {{"^(x-|<<$)", {{"description", "A merge, or a home for anchors."}}}}},
            {"additionalProperties", false},
            {"required", required}};
}

}  // namespace

std::string scenario_schema() {
    Json schema = {{"$schema", "http://json-schema.org/draft-07/schema#"},
                   {"title", "ticksim scenario"}};
    schema.update(schema_of(Section::Scenario));
    for (const Section section : all_of_enum<Section>()) {
        if (section != Section::Scenario) {
            schema["definitions"][definition_name(section)] = schema_of(section);
        }
    }
    return schema.dump(2) + "\n";
}

}  // namespace ticksim
