#include "sim/game/logs/import.hpp"

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"
#include "sim/game/logs/dump_prerequisites.hpp"

namespace ticksim::enginelog {
namespace {

constexpr std::string_view kPreamble =
    R"(# Imported from the engine's dumpticks. A dump cannot tell these, so add them where they matter:
#   - interval, end_group, when_paused, high_priority, time_dilation, timers and events
#   - the declared group: 'group' is where a tick last ran, after any move by a prerequisite,
#     and PrePhysics if it never ran
#   - the order of execution: actors stand in the order in which the dump first names them
)";

// The smallest interval that six decimals can write. Less would become 0, which means every frame.
constexpr double kLeastInterval = 1e-6;

// One warning for all the entries that have something in common, at the first of them.
struct RepeatedWarning {
    LineNumber first = 0;
    std::size_t count = 0;

    void add(LineNumber line) { first = count++ == 0 ? line : first; }
};

class ScenarioWriter {
public:
    explicit ScenarioWriter(const Dump& dump)
        : dump_(dump),
          imported_(group_into_actors(dump)),
          prerequisites_(resolve_prerequisites(dump)) {}

    ImportResult write() {
        text_ = kPreamble;
        for (const LogNote& warning : dump_.warnings) {
            comment("", fmt::format("Line {} of the log: {}.", warning.line, warning.text));
        }
        text_ +=
            fmt::format("description: {} from the dump on line {} of an engine log.\nframes: 3\n{}",
                        counted(dump_.entries.size(), "tick function"), dump_.line,
                        imported_.actors.empty() ? "" : "actors:\n");
        for (const ImportedActor& actor : imported_.actors) {
            write_actor(actor);
        }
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
        return {std::move(text_), std::move(warnings)};
    }

private:
    void comment(std::string_view indent, std::string_view text) {
        text_ += fmt::format("{}# {}\n", indent, printable(text));
    }

    void write_actor(const ImportedActor& actor) {
        actor_ = actor.self.name;
        if (actor.map.empty()) {
            comment("  ", "The tick functions that the engine lists without an owner.");
        }
        write_object(actor.self, "  ", TickGroup::PrePhysics);
        text_ += actor.components.empty() ? "" : "    components:\n";
        for (const ImportedObject& component : actor.components) {
            write_object(component, "      ", TickGroup::DuringPhysics);
        }
    }

    void write_object(const ImportedObject& object, const std::string& indent, TickGroup usual) {
        text_ += fmt::format("{}- name: {}{}{}\n", indent, yaml_scalar(object.name),
                             object.type.empty() ? "" : "  # ", printable(object.type));
        if (object.main_tick) {
            write_comments(*object.main_tick, indent + "  ");
            const std::vector<std::string> settings = settings_of(*object.main_tick, usual);
            text_ +=
                fmt::format("{}  tick: {}\n", indent,
                            settings.empty() ? "true" : fmt::format("{{{}}}", listed(settings)));
        }
        text_ += object.extras.empty() ? "" : indent + "  extra_ticks:\n";
        for (const ImportedExtraTick& extra : object.extras) {
            write_comments(extra.entry, indent + "    ");
            std::vector<std::string> settings = settings_of(extra.entry, TickGroup::PrePhysics);
            settings.insert(settings.begin(), "name: " + yaml_scalar(extra.name));
            text_ += fmt::format("{}    - {{{}}}\n", indent, listed(settings));
        }
    }

    void write_comments(EntryId id, std::string_view indent) {
        const DumpEntry& entry = dump_.entries[index_of(id)];
        if (imported_.entries[id].is_renamed) {
            comment(indent, "In the engine: " + entry.name);
        }
        if (entry.state == DumpState::Cooling) {
            intervals_.add(entry.line);
            comment(
                indent,
                "The interval is a guess: it is the time that was left, so the least it can be.");
        }
        if (entry.group == TickGroup::NewlySpawned) {
            groups_.add(entry.line);
            comment(indent, "The group is a guess: it had just joined, and ran in NewlySpawned.");
        }
        if (prerequisites_[id].is_picked_among_equals) {
            comment(indent,
                    "It waits for one of several like ticks, and the dump does not say which.");
        }
        for (const std::string& prerequisite : prerequisites_[id].left_out) {
            left_out_.add(entry.line);
            comment(indent, fmt::format("Left out of depends_on: {}.", prerequisite));
        }
    }

    std::vector<std::string> settings_of(EntryId id, TickGroup usual) const {
        const DumpEntry& entry = dump_.entries[index_of(id)];
        std::vector<std::string> settings;
        if (entry.group != usual && entry.group != TickGroup::NewlySpawned) {
            settings.push_back(fmt::format("group: {}", word_for(entry.group)));
        }
        if (entry.state == DumpState::Disabled) {
            settings.emplace_back("start_enabled: false");
        } else if (entry.state == DumpState::Cooling) {
            settings.push_back("interval: " +
                               decimal(std::max(entry.cooldown_left, kLeastInterval)));
        }
        std::vector<std::string> references;
        for (const EntryId prerequisite : prerequisites_[id].found) {
            references.push_back(reference_to(prerequisite));
        }
        if (!references.empty()) {
            const std::string list = listed(references, references.size());
            settings.push_back("depends_on: " + (references.size() == 1 ? list : "[" + list + "]"));
        }
        return settings;
    }

    std::string reference_to(EntryId id) const {
        const std::string& reference = imported_.entries[id].reference;
        const bool is_own = reference.substr(0, reference.find_first_of(".:")) == actor_;
        return yaml_scalar(is_own ? "self" + reference.substr(actor_.size()) : reference);
    }

    const Dump& dump_;
    ImportedActors imported_;
    IdVector<EntryId, ResolvedPrerequisites> prerequisites_;
    std::string text_;
    std::string_view actor_;
    RepeatedWarning intervals_;
    RepeatedWarning groups_;
    RepeatedWarning left_out_;
};

}  // namespace

ImportResult import_dump(const Dump& dump) { return ScenarioWriter(dump).write(); }

}  // namespace ticksim::enginelog
