#include "sim/game/logs/import.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <yaml-cpp/emitter.h>

#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"
#include "sim/game/logs/engine_name.hpp"
#include "sim/model/ids.hpp"

namespace ticksim::enginelog {
namespace {

// An index into Dump::entries.
enum class EntryId : std::uint32_t {};

struct ImportedExtraTick {
    std::string name;
    EntryId entry{};
};

// An actor or a component.
struct ImportedObject {
    std::string name;
    std::string type;  // The engine's class, if the dump gives it.
    std::optional<EntryId> main_tick;
    std::vector<ImportedExtraTick> extras;
};

struct ImportedActor {
    ImportedObject self;
    std::string map;  // Empty for the actor that holds the free-text functions.
    std::vector<ImportedObject> components;
};

struct ImportedTickName {
    std::string reference;    // Such as Hero_0.Move.
    bool is_renamed = false;  // It is not spelt as in the engine, so a comment must give that name.
};

struct ImportedActors {
    std::vector<ImportedActor> actors;  // In the order in which the dump first names them.
    IdVector<EntryId, ImportedTickName> entries;
};

// Puts each entry under the actor or component that owns it.
class EntryGrouper {
public:
    explicit EntryGrouper(ImportedActors& imported) : imported_(imported) {}

    void add(const DumpEntry& entry) {
        const EngineName name = parse_engine_name(entry.name);
        const EntryId id = imported_.entries.add({.is_renamed = name.is_changed});
        ImportedObject& object = owner_of(name);
        object.type = name.type;
        if (name.extra.empty()) {
            object.main_tick = id;
        } else {
            object.extras.push_back({name.extra, id});
        }
    }

private:
    // An object has one main tick, so a second one of the same name makes a second object.
    ImportedObject& owner_of(const EngineName& name) {
        std::vector<ImportedActor>& actors = imported_.actors;
        const bool is_main = name.extra.empty();
        const bool of_actor = name.component.empty();
        auto [actor, is_new] = actor_at_.try_emplace(name.actor_path);
        if (is_new || (is_main && of_actor && actors[actor->second].self.main_tick)) {
            actor->second = actors.size();
            actors.push_back({.self = {.name = name.actor}, .map = name.map});
        }
        if (of_actor) {
            return actors[actor->second].self;
        }
        std::vector<ImportedObject>& components = actors[actor->second].components;
        auto [component, is_first] =
            component_at_.try_emplace({actor->second, name.component_path});
        if (is_first || (is_main && components[component->second].main_tick)) {
            component->second = components.size();
            components.push_back({.name = name.component});
        }
        return components[component->second];
    }

    ImportedActors& imported_;
    std::map<std::string_view, std::size_t> actor_at_;
    std::map<std::pair<std::size_t, std::string_view>, std::size_t> component_at_;
};

// Actors of one name in different maps all get their map, as in Door@Town and Door@Cellar, so that
// no name depends on which came first in the dump.
void add_maps_to_clashing(std::vector<ImportedActor>& actors) {
    std::map<std::string, std::set<std::string>> maps_of;
    for (const ImportedActor& actor : actors) {
        maps_of[ascii_lower(actor.self.name)].insert(ascii_lower(actor.map));
    }
    for (ImportedActor& actor : actors) {
        if (maps_of[ascii_lower(actor.self.name)].size() > 1 && !actor.map.empty()) {
            actor.self.name += kMapMark + actor.map;
        }
    }
}

void name_ticks(ImportedObject& object, const std::string& reference, ImportedActors& imported) {
    const auto give = [&](EntryId id, std::string name) {
        ImportedTickName& entry = imported.entries[id];
        entry.is_renamed =
            entry.is_renamed || name.find(kMapMark) != npos || name.find(kRepeatMark) != npos;
        entry.reference = std::move(name);
    };
    if (object.main_tick) {
        give(*object.main_tick, reference);
    }
    RepeatNumbers extras;
    for (ImportedExtraTick& extra : object.extras) {
        extras.make_distinct(extra.name);
        give(extra.entry, join_name(reference, {}, extra.name));
    }
}

// Sorts a dump's flat list into actors and components that have distinct names.
ImportedActors group_into_actors(const Dump& dump) {
    ImportedActors imported;
    EntryGrouper grouper(imported);
    for (const DumpEntry& entry : dump.entries) {
        grouper.add(entry);
    }
    add_maps_to_clashing(imported.actors);
    RepeatNumbers actors;
    for (ImportedActor& actor : imported.actors) {
        actors.make_distinct(actor.self.name);
        name_ticks(actor.self, actor.self.name, imported);
        RepeatNumbers components;
        for (ImportedObject& component : actor.components) {
            components.make_distinct(component.name);
            name_ticks(component, join_name(actor.self.name, component.name, {}), imported);
        }
    }
    return imported;
}

// One dump entry's prerequisites, looked up by name among the other entries.
struct ResolvedPrerequisites {
    std::vector<EntryId> found;
    std::vector<std::string> left_out;    // For each that was not found, its name and the reason.
    bool is_picked_among_equals = false;  // Several equal entries have a prerequisite's name.
};

// The entries that share a name, as the free-text tick functions of two meshes do. A prerequisite
// names its object, but an entry does not, so nothing tells which entry is meant. A wrong guess
// would invent a guarantee, so one is picked only if they are all alike.
struct SameNameEntries {
    std::vector<EntryId> entries;
    bool are_alike = true;
    std::map<std::string_view, std::size_t> number_of_object;

    // The same entry for the same object, and another for each other object while they last.
    EntryId pick_for(std::string_view object) {
        const auto number = number_of_object.try_emplace(object, number_of_object.size()).first;
        return entries[number->second % entries.size()];
    }
};

std::map<std::string_view, SameNameEntries> entries_by_name(const Dump& dump) {
    std::map<std::string_view, SameNameEntries> by_name;
    for (std::size_t at = 0; at < dump.entries.size(); ++at) {
        const DumpEntry& entry = dump.entries[at];
        SameNameEntries& same_name = by_name[entry.name];
        same_name.entries.push_back(id_at<EntryId>(at));
        const DumpEntry& first = dump.entries[index_of(same_name.entries.front())];
        same_name.are_alike = same_name.are_alike && entry.state == first.state &&
                              entry.group == first.group &&
                              entry.prerequisites == first.prerequisites;
    }
    return by_name;
}

IdVector<EntryId, ResolvedPrerequisites> resolve_prerequisites(const Dump& dump) {
    std::map<std::string_view, SameNameEntries> by_name = entries_by_name(dump);
    IdVector<EntryId, ResolvedPrerequisites> all;
    for (const DumpEntry& entry : dump.entries) {
        ResolvedPrerequisites resolved;
        for (const auto& [object, name] : entry.prerequisites) {
            const auto found = by_name.find(name);
            if (object.empty()) {
                resolved.left_out.emplace_back("an invalid prerequisite, whose object is gone");
            } else if (found == by_name.end()) {
                resolved.left_out.push_back(fmt::format("{}, which the dump does not list", name));
            } else if (!found->second.are_alike) {
                resolved.left_out.push_back(
                    fmt::format("{} of {}, which could be any of {} of that name", name, object,
                                found->second.entries.size()));
            } else {
                resolved.found.push_back(found->second.pick_for(object));
                resolved.is_picked_among_equals =
                    resolved.is_picked_among_equals || found->second.entries.size() > 1;
            }
        }
        all.add(std::move(resolved));
    }
    return all;
}

constexpr std::string_view kPreamble =
    R"(Imported from the engine's dumpticks. A dump cannot tell these, so add them where they matter:
  - interval, end_group, when_paused, high_priority, time_dilation, timers and events
  - the declared group: 'group' is where a tick last ran, after any move by a prerequisite,
    and PrePhysics if it never ran
  - the order of execution: actors stand in the order in which the dump first names them)";

// The smallest interval that six decimals can write. Less would become 0, which means every frame.
constexpr double kLeastInterval = 1e-6;

// YAML::Emitter would leave `true` or `12` bare, and they would not be read back as text.
bool needs_quotes(std::string_view name) {
    constexpr Words<8> kBooleans{"true", "false", "yes", "no", "on", "off", "y", "n"};
    const auto is_plain = [](char c) {
        return is_word_character(c) || c == '.' || c == kMapMark || c == kRepeatMark;
    };
    return is_digit(name.front()) || !std::ranges::all_of(name, is_plain) ||
           std::ranges::count(kBooleans, ascii_lower(name)) > 0;
}

class ScenarioWriter {
public:
    explicit ScenarioWriter(const Dump& dump)
        : dump_(dump),
          imported_(group_into_actors(dump)),
          prerequisites_(resolve_prerequisites(dump)) {}

    ImportResult write() {
        std::string preamble(kPreamble);
        for (const LogNote& warning : dump_.warnings) {
            preamble +=
                fmt::format("\nLine {} of the log: {}.", warning.line, printable(warning.text));
        }
        out_ << YAML::Comment(preamble) << YAML::BeginMap;
        out_ << "description"
             << fmt::format("{} from the dump on line {} of an engine log.",
                            counted(dump_.entries.size(), "tick function"), dump_.line);
        out_ << "frames" << 3;
        write_list("actors", imported_.actors,
                   [this](const ImportedActor& actor) { write_actor(actor); });
        out_ << YAML::EndMap;
        return {std::string(out_.c_str()) + "\n", warnings()};
    }

private:
    std::vector<LogNote> warnings() const {
        std::vector<LogNote> warnings = dump_.warnings;
        const auto warn = [&](RepeatedWarning repeated, std::string_view before,
                              std::string_view noun) {
            if (repeated.count > 0) {
                warnings.push_back({repeated.first,
                                    fmt::format("{}{}", before, counted(repeated.count, noun)),
                                    "a comment in the scenario marks each"});
            }
        };
        warn(intervals_, "a dump gives no intervals, so the time left stands in for that of ",
             "cooling tick");
        warn(groups_, "the dump does not show the group of ", "newly spawned tick");
        warn(left_out_, "the scenario leaves out ", "prerequisite");
        std::ranges::stable_sort(warnings, {}, &LogNote::line);
        return warnings;
    }

    void write_name(const std::string& name) {
        out_ << (needs_quotes(name) ? YAML::DoubleQuoted : YAML::Auto) << name;
    }

    // An empty list is left out.
    template <class Item, class Write>
    void write_list(const char* key, const std::vector<Item>& items, Write write_item) {
        if (!items.empty()) {
            out_ << key << YAML::BeginSeq;
            std::ranges::for_each(items, write_item);
            out_ << YAML::EndSeq;
        }
    }

    void write_actor(const ImportedActor& actor) {
        actor_ = actor.self.name;
        has_owner_ = !actor.map.empty();
        out_ << YAML::BeginMap;
        write_object(actor.self, TickGroup::PrePhysics);
        write_list("components", actor.components, [this](const ImportedObject& component) {
            out_ << YAML::BeginMap;
            write_object(component, TickGroup::DuringPhysics);
            out_ << YAML::EndMap;
        });
        out_ << YAML::EndMap;
    }

    void write_object(const ImportedObject& object, TickGroup usual) {
        out_ << "name";
        write_name(object.name);
        if (!has_owner_) {
            out_ << YAML::Comment("The tick functions that the engine lists without an owner.");
        } else if (!object.type.empty()) {
            out_ << YAML::Comment(printable(object.type));
        }
        if (object.main_tick) {
            out_ << "tick";
            write_tick(*object.main_tick, usual, {});
        } else if (dump_.is_partial && has_owner_) {
            // With no `tick` it could never tick, and `verify` would fail a log in which it does.
            out_ << "tick" << YAML::Flow << YAML::BeginMap << "start_enabled" << false
                 << YAML::EndMap << YAML::Comment("A guess: the dump does not list every tick.");
        }
        write_list("extra_ticks", object.extras, [this](const ImportedExtraTick& extra) {
            write_tick(extra.entry, TickGroup::PrePhysics, extra.name);
        });
    }

    // Only an extra tick has a `name`.
    void write_tick(EntryId id, TickGroup usual, const std::string& name) {
        const DumpEntry& entry = dump_.entries[index_of(id)];
        const std::vector<EntryId>& prerequisites = prerequisites_[id].found;
        const bool has_group = entry.group != usual && entry.group != TickGroup::NewlySpawned;
        if (name.empty() && !has_group && entry.state == DumpState::Enabled &&
            prerequisites.empty()) {
            out_ << true;
            write_comments(id);
            return;
        }
        out_ << YAML::Flow << YAML::BeginMap;
        if (!name.empty()) {
            out_ << "name";
            write_name(name);
        }
        if (has_group) {
            out_ << "group" << std::string(word_for(entry.group));
        }
        if (entry.state == DumpState::Disabled) {
            out_ << "start_enabled" << false;
        } else if (entry.state == DumpState::Cooling) {
            out_ << "interval" << decimal(std::max(entry.cooldown_left, kLeastInterval));
        }
        if (prerequisites.size() == 1) {
            out_ << "depends_on";
            write_reference(prerequisites.front());
        } else {
            write_list("depends_on", prerequisites, [this](EntryId one) { write_reference(one); });
        }
        out_ << YAML::EndMap;
        write_comments(id);
    }

    void write_reference(EntryId id) {
        const std::string& reference = imported_.entries[id].reference;
        const bool is_own = reference.substr(0, reference.find_first_of(".:")) == actor_;
        write_name(is_own ? "self" + reference.substr(actor_.size()) : reference);
    }

    void write_comments(EntryId id) {
        const DumpEntry& entry = dump_.entries[index_of(id)];
        std::string lines;
        const auto comment = [&lines](std::string_view text) {
            lines += (lines.empty() ? "" : "\n") + printable(text);
        };
        if (imported_.entries[id].is_renamed) {
            comment("In the engine: " + entry.name);
        }
        if (entry.state == DumpState::Cooling) {
            intervals_.add(entry.line);
            comment(
                "The interval is a guess: it is the time that was left, so the least it can be.");
        }
        if (entry.group == TickGroup::NewlySpawned) {
            groups_.add(entry.line);
            comment("The group is a guess: it had just joined, and ran in NewlySpawned.");
        }
        if (prerequisites_[id].is_picked_among_equals) {
            comment("It waits for one of several like ticks, and the dump does not say which.");
        }
        std::string left_out;
        for (const std::string& prerequisite : prerequisites_[id].left_out) {
            left_out_.add(entry.line);
            left_out += (left_out.empty() ? "" : "; ") + prerequisite;
        }
        if (!left_out.empty()) {
            comment(fmt::format("Left out of depends_on: {}.", left_out));
        }
        if (!lines.empty()) {
            out_ << YAML::Comment(lines);
        }
    }

    const Dump& dump_;
    ImportedActors imported_;
    IdVector<EntryId, ResolvedPrerequisites> prerequisites_;
    YAML::Emitter out_;
    std::string_view actor_;  // The one that is being written.
    bool has_owner_ = true;   // False while that is the actor of the free-text functions.
    RepeatedWarning intervals_;
    RepeatedWarning groups_;
    RepeatedWarning left_out_;
};

}  // namespace

ImportResult import_dump(const Dump& dump) { return ScenarioWriter(dump).write(); }

}  // namespace ticksim::enginelog
