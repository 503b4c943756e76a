#include "sim/load/load.hpp"

#include <algorithm>
#include <cassert>

#include <nlohmann/json.hpp>

#include "sim/base/spelling.hpp"
#include "sim/base/text.hpp"
#include "sim/load/classes/builtin_classes.hpp"
#include "sim/load/keys/key_table.hpp"

namespace ticksim {
namespace {

using Json = nlohmann::ordered_json;

std::string definition_name(const Section& section) {
    std::string name(section.noun);
    std::ranges::replace(name, ' ', '_');
    return name;
}

Json any_of(const Json& first, const Json& second) {
    return {{"anyOf", Json::array({first, second})}};
}
Json of_type(std::string_view type) { return {{"type", type}}; }
Json text_like(std::string_view pattern) { return {{"type", "string"}, {"pattern", pattern}}; }

// The listed words are what an editor offers; the pattern lets their other spellings pass.
Json one_of(std::span<const std::string_view> words, std::span<const WordAlias> aliases = {}) {
    std::vector<std::string_view> offered(words.begin(), words.end());
    for (const WordAlias& alias : aliases) {
        offered.push_back(alias.alias);
    }
    std::string spellings;
    for (const std::string_view word : offered) {
        spellings += spellings.empty() ? "" : "|";
        for (const char c : fold_word(word)) {
            spellings += c >= 'a' && c <= 'z'
                             ? fmt::format("[{}{}][-_ ]?", c, static_cast<char>(c - 'a' + 'A'))
                             : fmt::format("[{}][-_ ]?", c);
        }
    }
    return any_of({{"enum", offered}},
                  text_like(fmt::format("^(ETickingGroup::)?(TG_)?({})$", spellings)));
}

constexpr std::string_view kNumberPattern = "^[-+]?[0-9.][-+0-9.,eEf/ ]*";
constexpr std::string_view kUnitPattern = "(ms|s|secs?|seconds?|mins?|minutes?)";

std::vector<std::string> builtin_class_names() {
    std::vector<std::string> names;
    for (const BuiltinClass& builtin : builtin_classes()) {
        names.push_back(builtin.name);
        names.push_back(builtin.prefixed_name());
    }
    return names;
}

// `root`, and each section that can stand under it.
std::vector<const Section*> sections_under(const Section& root) {
    std::vector<const Section*> sections{&root};
    for (std::size_t next = 0; next < sections.size(); ++next) {
        for (const KeySpec& key : sections[next]->keys) {
            if (key.section != nullptr && std::ranges::count(sections, key.section) == 0) {
                sections.push_back(key.section);
            }
        }
    }
    return sections;
}

Json schema_of_shape(const KeySpec& key) {
    Json boolean =
        any_of(of_type("boolean"), one_of(Words<6>{"true", "false", "yes", "no", "on", "off"}));
    Json whole = any_of(of_type("integer"), text_like("^[-+]?[0-9]+(\\.0*)?$"));
    Json number = any_of(of_type("number"), text_like(fmt::format("{}$", kNumberPattern)));
    switch (key.shape) {
        case ValueShape::Text:
            return {{"type", Json::array({"string", "number"})}};
        case ValueShape::Class:
            return any_of({{"enum", builtin_class_names()}}, of_type("string"));
        case ValueShape::Boolean:
            return boolean;
        case ValueShape::Whole:
            return whole;
        case ValueShape::Number:
            return number;
        case ValueShape::Time:
            return any_of(of_type("number"),
                          text_like(fmt::format("{}{}?$", kNumberPattern, kUnitPattern)));
        case ValueShape::FrameOrTime:
            return any_of(whole, text_like(fmt::format("{}{}$", kNumberPattern, kUnitPattern)));
        case ValueShape::Point:
            return any_of({{"type", "array"}, {"items", number}, {"minItems", 3}, {"maxItems", 3}},
                          text_like("X=|^ *[-+0-9.eEf]+([,; \t]+[-+0-9.eEf]+){2} *$"));
        case ValueShape::Scalar:
            return {{"type", Json::array({"string", "number", "boolean"})}};
        case ValueShape::Word:
            return one_of(key.words, key.word_aliases);
        case ValueShape::Mapping:
            break;
    }
    return of_type("object");
}

Json schema_of_item(const KeySpec& key) {
    if (key.section == nullptr) {
        return schema_of_shape(key);
    }
    Json item = {{"$ref", "#/definitions/" + definition_name(*key.section)}};
    if (key.shape != ValueShape::Mapping) {
        item = any_of(item, schema_of_shape(key));
    }
    if (key.is_by_name) {
        return {{"type", Json::array({"object", "null"})},
                {"additionalProperties", any_of(item, of_type("null"))}};
    }
    return item;
}

Json schema_of(const Section& section) {
    // A class may give what the actor leaves out.
    const bool can_inherit = std::ranges::count(sections_under(Section::Actor), &section) > 0;
    Json properties = Json::object();
    Json required = Json::array();
    for (const KeySpec& key : section.keys) {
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
        if (key.is_required && key.engine_names.empty() && (key.name == "name" || !can_inherit)) {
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
    // A file of classes for others to include has no length.
    for (const std::string_view key : {"frames", "duration", "classes", "include"}) {
        schema["anyOf"].push_back({{"required", Json::array({key})}});
    }
    for (const Section* section : sections_under(Section::Scenario)) {
        if (*section != Section::Scenario) {
            assert(!schema["definitions"].contains(definition_name(*section)));
            schema["definitions"][definition_name(*section)] = schema_of(*section);
        }
    }
    return schema.dump(2) + "\n";
}

}  // namespace ticksim
