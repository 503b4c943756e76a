#include "sim/game/cpp/yaml/read_classes.hpp"

#include <set>

#include "sim/base/text.hpp"
#include "sim/game/cpp/constant.hpp"
#include "sim/load/keys/words.hpp"
#include "sim/load/values/numbers.hpp"
#include "sim/load/yaml/yaml_tree.hpp"
#include "sim/model/limits.hpp"
#include "sim/model/vocabulary.hpp"

namespace ticksim::scan {
namespace {

struct KeyAndValue {
    std::string_view key;
    SourceOffset place{};
    YamlNode value;
};

[[noreturn]] void refuse_key(const KeyAndValue& entry) {
    throw ScenarioError(
        entry.place, fmt::format("'ticksim scan' does not write {} here", in_quotes(entry.key)),
        "the next scan would lose it; put it in another file, in a class that extends this one");
}

std::string_view scalar_text(const YamlNode& node) {
    if (node.kind != YamlNode::Kind::Scalar) {
        throw ScenarioError(node.place, "expected a single value here");
    }
    return node.text();
}

std::vector<KeyAndValue> keys_and_values(const YamlNode& node) {
    if (node.kind == YamlNode::Kind::Empty) {
        return {};
    }
    if (node.kind != YamlNode::Kind::Mapping) {
        throw ScenarioError(node.place, "expected keys and values here");
    }
    std::vector<KeyAndValue> entries;
    std::set<std::string_view> keys;
    const std::span<const YamlNode> children = node.children();
    for (std::size_t at = 0; at + 1 < children.size(); at += 2) {
        const KeyAndValue entry{scalar_text(children[at]), children[at].place, children[at + 1]};
        if (!keys.insert(entry.key).second) {
            throw ScenarioError(entry.place,
                                fmt::format("{} is given twice", in_quotes(entry.key)));
        }
        entries.push_back(entry);
    }
    return entries;
}

std::span<const YamlNode> list_items(const YamlNode& node) {
    if (node.kind == YamlNode::Kind::List) {
        return node.children();
    }
    return {&node, node.kind == YamlNode::Kind::Empty ? 0U : 1U};
}

// In the spelling that `scan` gives it. One that makes no sense stays, and so is a difference.
std::string normalized(std::string_view text, ValueType type) {
    if (const auto truth = type == ValueType::Boolean ? find_boolean(text) : std::nullopt) {
        return std::string(true_or_false(*truth));
    }
    if (const auto group =
            type == ValueType::Group ? find_word(kWords<TickGroup>, text) : std::nullopt) {
        return std::string(kWords<TickGroup>.at(*group));
    }
    const std::optional<double> number =
        type == ValueType::Number ? parse_number(text, Quantity::Time).value : std::nullopt;
    return number && *number >= 0 && *number < 1e30 ? float_text(static_cast<float>(*number))
                                                    : std::string(text);
}

void read_setting(const KeyAndValue& entry, bool is_under_tick, ScannedObject& object) {
    const std::optional<Setting> setting = from_word<Setting>(entry.key);
    if (!setting || is_tick_setting(*setting) != is_under_tick) {
        refuse_key(entry);
    }
    object.settings[*setting].text = normalized(scalar_text(entry.value), type_of(*setting));
}

void read_entry(const KeyAndValue& entry, ScannedObject& object) {
    if (entry.key != "tick") {
        read_setting(entry, false, object);
    } else if (entry.value.kind == YamlNode::Kind::Scalar) {
        read_setting({word_for(Setting::CanEverTick), entry.place, entry.value}, true, object);
    } else {
        for (const KeyAndValue& of_tick : keys_and_values(entry.value)) {
            if (of_tick.key != "depends_on") {
                read_setting(of_tick, true, object);
                continue;
            }
            for (const YamlNode& item : list_items(of_tick.value)) {
                object.depends_on.push_back({std::string(scalar_text(item))});
            }
        }
    }
}

ScannedObject read_saved_component(const YamlNode& node) {
    ScannedObject component;
    for (const KeyAndValue& entry : keys_and_values(node)) {
        if (entry.key == "name") {
            component.name = scalar_text(entry.value);
        } else {
            read_entry(entry, component);
        }
    }
    if (component.name.empty()) {
        throw ScenarioError(node.place, "this component has no 'name'");
    }
    return component;
}

ScannedClass read_saved_class(const KeyAndValue& definition) {
    ScannedClass result{.self = {.name = std::string(definition.key)}};
    std::set<std::string> names;
    for (const KeyAndValue& entry : keys_and_values(definition.value)) {
        if (entry.key != "components") {
            read_entry(entry, result.self);
            continue;
        }
        for (const YamlNode& item : list_items(entry.value)) {
            result.components.push_back(read_saved_component(item));
            if (!names.insert(result.components.back().name).second) {
                throw ScenarioError(item.place, "this component is given twice");
            }
        }
    }
    return result;
}

}  // namespace

std::vector<ScannedClass> read_classes(const SourceText& file) {
    YamlTree tree(limits::kValues);
    const YamlNode root = tree.parse(file.file_at({}));
    std::optional<YamlNode> classes;
    for (const KeyAndValue& entry : keys_and_values(root)) {
        if (entry.key == "classes") {
            classes = entry.value;
        } else if (entry.key != "description" && !entry.key.starts_with("x-")) {
            refuse_key(entry);
        }
    }
    if (!classes) {
        throw ScenarioError(root.place, "this file has no 'classes'",
                            "--check takes the file that 'ticksim scan -o' wrote");
    }
    std::vector<ScannedClass> result;
    for (const KeyAndValue& entry : keys_and_values(*classes)) {
        result.push_back(read_saved_class(entry));
    }
    return result;
}

}  // namespace ticksim::scan
