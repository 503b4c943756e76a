// Writes the file of classes, and compares a saved one with it.
#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <set>

#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"
#include "sim/game/cpp/scan.hpp"
#include "sim/load/keys/key_table.hpp"
#include "sim/load/values/numbers.hpp"
#include "sim/load/yaml/yaml_tree.hpp"
#include "sim/model/groups.hpp"
#include "sim/model/limits.hpp"

namespace ticksim::scan {
namespace {

constexpr std::string_view kClassesPreamble =
    R"(# Written by 'ticksim scan' from the game's C++, with its Blueprints. The next scan replaces it.
# To add reads, writes or anything else, include this file and extend its classes.
)";

// The kinds of note that are data, and their keys.
constexpr std::array<std::pair<NoteKind, std::string_view>, 2> kListedNotes{
    {{NoteKind::Unresolved, "unresolved"}, {NoteKind::Assumed, "assumed"}}};

bool is_key_of_notes(std::string_view key) { return key == "unresolved" || key == "assumed"; }

std::string notes_as_yaml(const std::vector<Note>& notes, std::string_view indent,
                          const ScannedProject& project) {
    std::string text;
    for (const auto& [kind, key] : kListedNotes) {
        std::string items;
        for (const Note& note : notes) {
            items += note.kind != kind
                         ? ""
                         : fmt::format("{}  - {{at: {}, what: {}}}\n", indent,
                                       yaml_scalar(printable(project.describe(note.source))),
                                       yaml_scalar(printable(note.text)));
        }
        text += items.empty() ? "" : fmt::format("{}{}:\n{}", indent, key, items);
    }
    for (const Note& note : notes) {
        if (note.kind == NoteKind::Warning || note.kind == NoteKind::EditorOnly) {
            text +=
                fmt::format("{}# {} ({}): {}\n", indent,
                            note.kind == NoteKind::Warning ? "Warning" : "Editor-only, left out",
                            printable(project.describe(note.source)), printable(note.text));
        }
    }
    return text;
}

std::vector<std::string> entries_of(const ScannedObject& object) {
    SettingValues values;
    for (const auto& [setting, value] : object.settings) {
        values[setting] = value.text;
    }
    std::vector<std::string> depends_on(object.depends_on.size());
    std::ranges::transform(object.depends_on, depends_on.begin(), &StatedValue::text);
    return as_yaml_entries(values, depends_on);
}

std::string class_as_yaml(const ScannedClass& scanned, const ScannedProject& project) {
    std::string text = fmt::format("  {}:  # {}\n", yaml_scalar(scanned.self.name),
                                   printable(project.short_paths.at(scanned.self.source.file)));
    for (const std::string& entry : entries_of(scanned.self)) {
        text += fmt::format("    {}\n", entry);
    }
    text += scanned.components.empty() ? "" : "    components:\n";
    for (const ScannedObject& component : scanned.components) {
        text += fmt::format("      - {{name: {}, {}}}\n", yaml_scalar(component.name),
                            listed(entries_of(component), npos));
    }
    return text + notes_as_yaml(scanned.notes, "    ", project);
}

// What a file says of a class, without its comments and layout: the values by component and key.
// The class's own keys have "" for a component. Only `depends_on` has several values, with the
// notes, and `components`, which holds the names of those that the class creates.
using ValuesByKey = std::map<std::pair<std::string, std::string>, std::vector<std::string>>;
using ValuesByClass = std::map<std::string, ValuesByKey>;  // With "" for what is in no class.

// By key: its place and its value.
using YamlEntries = std::map<std::string_view, std::pair<SourceOffset, YamlNode>>;

class ForeignKey : public ScenarioError {
    using ScenarioError::ScenarioError;
};

[[noreturn]] void refuse_key(std::string_view key, SourceOffset place) {
    throw ForeignKey(
        place, fmt::format("'ticksim scan' does not write {} here", in_quotes(key)),
        "the next scan would lose it; put it in another file, in a class that extends this one");
}

std::string scalar_text(const YamlNode& node) {
    if (node.kind != YamlNode::Kind::Scalar) {
        throw ScenarioError(node.place, "expected a single value here");
    }
    return std::string(node.text());
}

YamlEntries entries_in(const YamlNode& node) {
    if (node.kind != YamlNode::Kind::Mapping && node.kind != YamlNode::Kind::Empty) {
        throw ScenarioError(node.place, "expected keys and values here");
    }
    YamlEntries entries;
    const std::span<const YamlNode> children = node.children();
    for (std::size_t at = 0; at + 1 < children.size(); at += 2) {
        const YamlNode& key = children[at];
        if (!entries.try_emplace(key.text(), key.place, children[at + 1]).second) {
            throw ScenarioError(key.place, fmt::format("{} is given twice", in_quotes(key.text())));
        }
    }
    return entries;
}

// Empty if there is no such key.
YamlNode take_entry(YamlEntries& entries, std::string_view key) {
    const auto entry = entries.extract(key);
    return entry ? entry.mapped().second : YamlNode{};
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
        type == ValueType::Number ? parse_number(text, Units::Time).value : std::nullopt;
    return number && *number >= 0 && *number < 1e30 ? float_text(static_cast<float>(*number))
                                                    : std::string(text);
}

// Takes the notes out of `entries`. Where each is in the source does not count.
void add_notes(YamlEntries& entries, ValuesByKey& values) {
    for (const auto& [kind, key] : kListedNotes) {
        const YamlNode list = take_entry(entries, key);
        for (const YamlNode& item : list_items(list)) {
            YamlEntries note = entries_in(item);
            values[{"", std::string(key)}].emplace_back(take_entry(note, "what").text());
        }
    }
}

void add_values(const std::string& component, YamlEntries entries, ValuesByKey& values) {
    const YamlNode tick = take_entry(entries, "tick");
    std::map<std::string_view, YamlEntries> by_parent{
        {"timeline", entries_in(take_entry(entries, "timeline"))},
        {"tick", tick.kind == YamlNode::Kind::Scalar
                     ? YamlEntries{{"can_ever_tick", {tick.place, tick}}}
                     : entries_in(tick)}};
    by_parent[""] = std::move(entries);
    const YamlNode prerequisites = take_entry(by_parent["tick"], "depends_on");
    for (const YamlNode& item : list_items(prerequisites)) {
        values[{component, "depends_on"}].push_back(scalar_text(item));
    }
    for (const auto& [parent, of_parent] : by_parent) {
        for (const auto& [key, entry] : of_parent) {
            const std::optional<Setting> setting = from_word<Setting>(key);
            if (!setting || parent_key_of(*setting) != parent) {
                refuse_key(key, entry.first);
            }
            values[{component, std::string(key)}].push_back(
                normalized(scalar_text(entry.second), type_of(*setting)));
        }
    }
}

ValuesByClass values_in(const SourceText& file) {
    YamlTree tree(limits::kValues);
    const YamlNode root = tree.parse(file.file_at({}));
    YamlEntries entries = entries_in(root);
    ValuesByClass classes;
    add_notes(entries, classes[""]);
    for (const auto& [key, entry] : entries) {
        if (key != "classes" && key != "description" && !key.starts_with("x-")) {
            refuse_key(key, entry.first);
        }
    }
    if (!entries.contains("classes")) {
        throw ScenarioError(root.place, "this file has no 'classes'",
                            "--check takes the file that 'ticksim scan -o' wrote");
    }
    for (const auto& [name, definition] : entries_in(take_entry(entries, "classes"))) {
        ValuesByKey& values = classes[std::string(name)];
        entries = entries_in(definition.second);
        const YamlNode components = take_entry(entries, "components");
        add_notes(entries, values);
        add_values("", entries, values);
        std::set<std::string> parts;
        for (const YamlNode& component : list_items(components)) {
            entries = entries_in(component);
            const std::string part(take_entry(entries, "name").text());
            if (part.empty()) {
                throw ScenarioError(component.place, "this component has no 'name'");
            }
            if (!parts.insert(part).second) {
                throw ScenarioError(component.place, "this component is given twice");
            }
            add_values(part, entries, values);
            if (entries.contains("class")) {
                values[{"", "components"}].push_back(part);
            }
        }
    }
    return classes;
}

// "now ticks in PostPhysics", or "no longer depends on self.Boom".
std::string describe_value(std::string_view key, const std::string& value, bool is_new) {
    const std::optional<Setting> setting = from_word<Setting>(key);
    if (!setting) {
        return fmt::format("{} {} {}", is_new ? "now" : "no longer",
                           key == "components" ? "creates" : "depends on", value);
    }
    if (!is_new && setting != Setting::Remove) {
        return fmt::format("no longer sets {} to {}", key, value);
    }
    const SettingKey& phrase = key_of(*setting);
    const bool is_false = type_of(*setting) == ValueType::Boolean && (value == "false" || !is_new);
    return fmt::format(fmt::runtime(is_false ? phrase.if_false : phrase.holds), value);
}

// Each is a value, and what has become of it. Order counts, since that of components and of
// prerequisites decides the order of ticks that is left to luck.
std::vector<std::pair<std::string, std::string>> changes_of_key(
    std::string_view key, const std::vector<std::string>& before,
    const std::vector<std::string>& now) {
    std::vector<std::pair<std::string, std::string>> changes;
    std::multiset<std::string> gone(before.begin(), before.end());
    for (const std::string& value : now) {
        if (!gone.extract(value)) {
            changes.emplace_back(value, describe_value(key, value, true));
        }
    }
    if (from_word<Setting>(key) && !changes.empty()) {
        return changes;  // A setting's new value is all there is to say.
    }
    for (const std::string& value : gone) {
        changes.emplace_back(value, describe_value(key, value, false));
    }
    if (changes.empty() && before != now) {
        changes.emplace_back(
            now.front(),
            fmt::format("now {} in the order {}",
                        key == "components" ? "creates its components" : "adds its prerequisites",
                        listed(now)));
    }
    return changes;
}

// Where the C++ gives this value, or else declares the component, or else the class.
const SourceLine& line_behind(const ScannedClass& scanned, std::string_view component,
                              std::string_view key, const std::string& value) {
    const auto found = std::ranges::find(
        scanned.components, key == "components" ? value : component, &ScannedObject::name);
    if (found == scanned.components.end() && !component.empty()) {
        return scanned.self.source;
    }
    const ScannedObject& object = found == scanned.components.end() ? scanned.self : *found;
    if (const auto setting = from_word<Setting>(key);
        setting && object.settings.contains(*setting)) {
        return object.settings.at(*setting).source;
    }
    const auto prerequisite = std::ranges::find(object.depends_on, value, &StatedValue::text);
    return prerequisite == object.depends_on.end() ? object.source : prerequisite->source;
}

std::string without_spaces(std::string text) {
    std::erase(text, ' ');
    return text;
}

// `owner` is a class's name, or empty. Neither their order nor the code's layout counts.
void add_differences_in_notes(std::string_view owner, const std::vector<Note>& notes,
                              ValuesByKey& before, const ScannedProject& project,
                              std::vector<std::string>& lines) {
    const std::string in_class = owner.empty() ? "" : fmt::format(" in {}", owner);
    for (const auto& [kind, key] : kListedNotes) {
        std::multimap<std::string, std::string> gone;
        for (const std::string& text : before[{"", std::string(key)}]) {
            gone.emplace(without_spaces(text), text);
        }
        for (const Note& note : notes) {
            if (note.kind == kind && !gone.extract(without_spaces(printable(note.text)))) {
                lines.push_back(fmt::format("newly {}{}: {} ({})", key, in_class, note.text,
                                            project.describe(note.source)));
            }
        }
        for (const auto& entry : gone) {
            lines.push_back(fmt::format("no longer {}{}: {}", key, in_class, entry.second));
        }
    }
}

void add_differences(const ScannedClass& scanned, ValuesByKey before, ValuesByKey now,
                     const ScannedProject& project, std::vector<std::string>& lines) {
    add_differences_in_notes(scanned.self.name, scanned.notes, before, project, lines);
    for (const auto& entry : before) {
        now.try_emplace(entry.first);
    }
    for (const auto& [subject, values] : now) {
        const auto& [component, key] = subject;
        const auto has_class = [name = component](const ValuesByKey& side) {
            return side.contains({name, "class"}) && !side.at({name, "class"}).empty();
        };
        // Of a component that is new or gone, the line about the class's `components` says enough.
        if (is_key_of_notes(key) || (!component.empty() && has_class(before) != has_class(now))) {
            continue;
        }
        for (const auto& [value, change] : changes_of_key(key, before[subject], values)) {
            lines.push_back(fmt::format(
                "{}{}{} {} ({})", scanned.self.name, component.empty() ? "" : ".", component,
                change, project.describe(line_behind(scanned, component, key, value))));
        }
    }
}

}  // namespace

std::string write_classes(const ScannedProject& project) {
    std::string text =
        fmt::format("{}classes:{}\n", kClassesPreamble, project.classes.empty() ? " {}" : "");
    for (const ScannedClass& scanned : project.classes) {
        text += "\n" + class_as_yaml(scanned, project);
    }
    if (!project.notes.empty()) {
        text += "\n# Outside these classes:\n" + notes_as_yaml(project.notes, "", project);
    }
    return text;
}

std::vector<std::string> differences_from(const SourceText& saved_file,
                                          const ScannedProject& project) {
    ValuesByClass saved = values_in(saved_file);
    ValuesByClass fresh = values_in(SourceText(write_classes(project)));
    std::vector<std::string> lines;
    for (const ScannedClass& scanned : project.classes) {
        const std::string& name = scanned.self.name;
        const auto before = saved.extract(name);
        if (!before) {
            lines.push_back(
                fmt::format("{} is new ({})", name, project.describe(scanned.self.source)));
            continue;
        }
        add_differences(scanned, before.mapped(), fresh[name], project, lines);
    }
    add_differences_in_notes("", project.notes, saved[""], project, lines);
    saved.erase("");
    for (const auto& entry : saved) {
        lines.push_back(fmt::format("{} is no longer in the source", entry.first));
    }
    return lines;
}

std::optional<Diagnostic> find_added_key(const SourceText& saved_file) {
    try {
        values_in(saved_file);
    } catch (const ForeignKey& key) {
        return key.diagnostic();
    } catch (const ScenarioError&) {
        return std::nullopt;  // It is broken, as by a merge, and a new scan is the mend.
    }
    return std::nullopt;
}

std::vector<Note> notes_of(const ScannedProject& project, NoteKind kind) {
    std::vector<Note> notes;
    const auto is_wanted = [&](const Note& note) { return note.kind == kind; };
    for (const ScannedClass& scanned : project.classes) {
        std::ranges::copy_if(scanned.notes, std::back_inserter(notes), is_wanted);
    }
    std::ranges::copy_if(project.notes, std::back_inserter(notes), is_wanted);
    return notes;
}

std::string summarize(const ScannedProject& project) {
    const auto count = [&](NoteKind kind) { return notes_of(project, kind).size(); };
    return fmt::format("{} {} in {}: {} unresolved, {} assumed, {} editor-only left out, {}",
                       project.classes.size(), project.classes.size() == 1 ? "class" : "classes",
                       counted(project.short_paths.size(), "file"), count(NoteKind::Unresolved),
                       count(NoteKind::Assumed), count(NoteKind::EditorOnly),
                       counted(count(NoteKind::Warning), "warning"));
}

}  // namespace ticksim::scan
