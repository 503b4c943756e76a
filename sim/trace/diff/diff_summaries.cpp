#include "sim/trace/diff/diff_summaries.hpp"

#include <algorithm>
#include <tuple>

#include "sim/base/text.hpp"
#include "sim/model/phrases.hpp"
#include "sim/trace/diff/renames.hpp"
#include "sim/trace/diff_meshes.hpp"
#include "sim/trace/json_text.hpp"
#include "sim/trace/pairing.hpp"

namespace ticksim {
namespace {

void note_names(RenameFinder& finder, TraceSide side, const Summary& summary) {
    for (const TickSummary& tick : summary.ticks) {
        finder.note(
            side, tick.name,
            hash_text(fmt::format("{} {} {} {} {}", tick.ticks.count, tick.ticks.first,
                                  tick.ticks.last, tick.groups.to_string(), describe_dt(tick))));
    }
    for (const EventSummary& event : summary.events) {
        const std::uint64_t deed = mix_hash(hash_without_names(event.event), event.times.count);
        if (event.event.target) {
            finder.note(side, *event.event.target, deed, false);
        }
        for (const TickId by : event.by) {
            finder.note(side, by, deed, false);
        }
    }
    for (const MeshSummary& mesh : summary.meshes) {
        finder.note_mesh(side, {mesh.state});
    }
}

void apply_renames(const std::map<TickId, TickId>& renames, Summary& summary) {
    const auto new_name = [&](TickId name) {
        const auto renamed = renames.find(name);
        return renamed == renames.end() ? name : renamed->second;
    };
    for (TickSummary& tick : summary.ticks) {
        tick.name = new_name(tick.name);
        for (PrerequisiteCounts* counts : {&tick.waited_for, &tick.in_cycle_with}) {
            for (const auto& [name, copies] : std::exchange(*counts, {})) {
                (*counts)[new_name(name)] = copies;
            }
        }
    }
    for (EventSummary& event : summary.events) {
        for (const auto& [key, member] : kEventNames) {
            if (event.event.*member) {
                event.event.*member = new_name(*(event.event.*member));
            }
        }
        for (const TickId by : std::exchange(event.by, {})) {
            event.by.insert(new_name(by));
        }
    }
    for (MeshSummary& mesh : summary.meshes) {
        mesh.state.mesh = new_name(mesh.state.mesh);
    }
}

// The ways in which one entry changed, joined into a line: "33 ticks, was 39; dt 0.31, was 0.26".
struct EntryChanges {
    std::string text;

    void add(const std::string& change) { text += (text.empty() ? "" : "; ") + change; }

    template <class Value>
    void compare(std::string_view label, const Value& before, const Value& after) {
        if (before != after) {
            add(fmt::format("{} {}, was {}", label, after, before));
        }
    }

    void compare(std::string_view noun, const Occurrences& before, const Occurrences& after,
                 const FrameClock& clock) {
        if (before.count != after.count) {
            add(describe_counts(noun, before.count, after.count));
        }
        // What ticks in just one of the two has no frames in the other to compare with.
        if ((before.count == 0) != (after.count == 0)) {
            return;
        }
        for (const auto& [label, was, now] : {std::tuple("from", before.first, after.first),
                                              std::tuple("until", before.last, after.last)}) {
            if (was != now) {
                add(fmt::format("{} {}, was frame {}", label,
                                clock.describe(std::clamp(now, FrameNumber{1}, kLastPossibleFrame)),
                                was));
            }
        }
    }

    // Both lists are sorted.
    void compare_sets(std::string_view verb, const std::vector<std::string>& before,
                      const std::vector<std::string>& after) {
        for (const bool is_gain : {false, true}) {
            std::vector<std::string> changed;
            std::ranges::set_difference(is_gain ? after : before, is_gain ? before : after,
                                        std::back_inserter(changed));
            if (!changed.empty()) {
                add(fmt::format("{} {} {}", is_gain ? "now" : "no longer", verb, listed(changed)));
            }
        }
    }
};

class SummaryDiffer {
public:
    SummaryDiffer(const Names& names, DifferenceLog& differences)
        : names_(names), differences_(differences) {}

    void compare(const Summary& before, const Summary& after) {
        EntryChanges run;
        if (before.frames != after.frames) {
            run.add(describe_counts("frame", static_cast<std::uint64_t>(before.frames),
                                    static_cast<std::uint64_t>(after.frames)));
        }
        run.compare("paused frames", before.paused_frames, after.paused_frames);
        run.compare("game time at the end", before.time, after.time);
        report({Change::Time}, "the run", run);
        compare_entries(before.ticks, after.ticks,
                        [](const TickSummary& tick) { return tick.name; });
        compare_entries(before.events, after.events,
                        [this](const EventSummary& event) { return json_of(event.event, names_); });
        compare_meshes(before.meshes, after.meshes);
    }

private:
    void report(DifferenceKey topic, std::string_view label, const EntryChanges& changes) {
        if (!changes.text.empty()) {
            topic.record = differences_.all().size();
            differences_.add(topic, 0, [&] { return fmt::format("{}: {}", label, changes.text); });
        }
    }

    template <class Entry, class KeyOf>
    void compare_entries(const std::vector<Entry>& before, const std::vector<Entry>& after,
                         KeyOf key_of) {
        const Pairing pairing = pair_up(before, after, key_of);
        for (std::size_t place = 0; place < after.size(); ++place) {
            const std::uint32_t old_place = pairing.old_place_of[place];
            if (old_place == kUnpaired) {
                report_unpaired(after[place], true);
            } else {
                compare_entry(before[old_place], after[place]);
            }
        }
        for (const std::uint32_t place : pairing.only_old) {
            report_unpaired(before[place], false);
        }
    }

    static std::string new_or_gone(bool is_new, const std::string& count) {
        return is_new ? "new, with " + count : "gone; it had " + count;
    }

    void report_unpaired(const TickSummary& tick, bool is_new) {
        report({Change::TickCount, tick.name, is_new ? 1U : 2U}, names_[tick.name],
               {new_or_gone(is_new, counted(tick.ticks.count, "tick"))});
    }

    void compare_entry(const TickSummary& was, const TickSummary& now) {
        EntryChanges changes;
        changes.compare("tick", was.ticks, now.ticks, differences_.clock());
        const bool is_of_count = !changes.text.empty();
        if ((was.ticks.count == 0) == (now.ticks.count == 0)) {
            changes.compare("in", listed(groups_of(was), was.groups.size()),
                            listed(groups_of(now), now.groups.size()));
            changes.compare("dt", describe_dt(was), describe_dt(now));
        }
        changes.compare_sets("waits for", describe(was.waited_for, names_),
                             describe(now.waited_for, names_));
        changes.compare_sets("in a cycle with", describe(was.in_cycle_with, names_),
                             describe(now.in_cycle_with, names_));
        report({is_of_count ? Change::TickCount : Change::Order, now.name}, names_[now.name],
               changes);
    }

    void report_event(const EventRecord& event, bool is_new, const EntryChanges& changes) {
        report({Change::Event, event.target,
                static_cast<std::size_t>(event.action) + (is_new ? kWords<Action>.size() : 0)},
               fmt::format("the event '{}'", describe(event, names_)), changes);
    }

    void report_unpaired(const EventSummary& event, bool is_new) {
        const std::string times = counted(event.times.count, "time");
        report_event(event.event, is_new,
                     {is_new ? "now happens " + times : "no longer happens; it did " + times});
    }

    void compare_entry(const EventSummary& was, const EventSummary& now) {
        EntryChanges changes;
        changes.compare("time", was.times, now.times, differences_.clock());
        changes.compare("ignored", was.ignored, now.ignored);
        changes.compare_sets("by", sorted_names(was.by, names_), sorted_names(now.by, names_));
        report_event(now.event, false, changes);
    }

    void compare_meshes(const std::vector<MeshSummary>& before,
                        const std::vector<MeshSummary>& after) {
        const auto states_of = [](const std::vector<MeshSummary>& meshes) {
            std::vector<RecordedMesh> states;
            states.reserve(meshes.size());
            for (const MeshSummary& mesh : meshes) {
                states.push_back({mesh.state});
            }
            return states;
        };
        diff_meshes(states_of(before), states_of(after), names_, differences_);
        const Pairing pairing =
            pair_up(before, after, [](const MeshSummary& mesh) { return mesh.state.mesh; });
        for (const std::uint32_t place : in_old_order(pairing)) {
            EntryChanges changes;
            changes.compare("copies that end alike", before[pairing.old_place_of[place]].copies,
                            after[place].copies);
            const TickId mesh = after[place].state.mesh;
            report({Change::Removal, mesh}, names_[mesh], changes);
        }
    }

    const Names& names_;
    DifferenceLog& differences_;
};

}  // namespace

void diff_summaries(Summary before, const Summary& after, const Names& names,
                    DifferenceLog& differences) {
    RenameFinder finder(names);
    note_names(finder, TraceSide::Old, before);
    note_names(finder, TraceSide::New, after);
    const std::map<TickId, TickId> renames = finder.find();
    for (const Difference& rename : finder.describe(renames)) {
        differences.add(rename.topic, 0, [&] { return rename.sentence; });
    }
    apply_renames(renames, before);
    SummaryDiffer(names, differences).compare(before, after);
}

}  // namespace ticksim
