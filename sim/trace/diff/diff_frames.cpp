#include "sim/trace/diff/diff_frames.hpp"

#include "sim/base/text.hpp"
#include "sim/model/instance_phrases.hpp"
#include "sim/model/phrases.hpp"
#include "sim/trace/diff/diff_ticks.hpp"
#include "sim/trace/diff_meshes.hpp"
#include "sim/trace/json_text.hpp"

namespace ticksim {
namespace {

// Calls `report(record, is_new)` for each record that only one of the two lists has.
template <class Record, class Report>
void for_each_unpaired(const std::vector<Record>& was, const std::vector<Record>& now,
                       const Pairing& pairing, Report report) {
    for (const std::uint32_t place : pairing.only_old) {
        report(was[place], false);
    }
    for (std::size_t place = 0; place < now.size(); ++place) {
        if (pairing.old_place_of[place] == kUnpaired) {
            report(now[place], true);
        }
    }
}

Pairing pair_events(const Frame& was, const Frame& now, const Names& names) {
    const auto spellings = [&](const Frame& frame) {
        std::vector<std::string> texts;
        texts.reserve(frame.events.size());
        for (const EventRecord& event : frame.events) {
            texts.push_back(json_of(event, names));
        }
        return texts;
    };
    return pair_up(spellings(was), spellings(now),
                   [](const std::string& text) { return std::string_view(text); });
}

// Whether the events inside each tick, and those outside any, are in their old order.
bool each_tick_keeps_its_order(const std::vector<EventRecord>& now, const Pairing& pairing) {
    std::map<std::optional<TickId>, std::uint32_t> last_old_place;
    for (std::size_t place = 0; place < now.size(); ++place) {
        const std::uint32_t old_place = pairing.old_place_of[place];
        if (std::exchange(last_old_place[now[place].by], old_place) > old_place) {
            return false;
        }
    }
    return true;
}

}  // namespace

void FrameDiffer::count(TraceSide side, const Frame& frame) {
    const auto index = static_cast<std::size_t>(side);
    while (tick_totals_.size() < names_.size()) {
        tick_totals_.add({});
    }
    for (const TickRecord& tick : frame.ticks) {
        ++tick_totals_[tick.tick].at(index);
    }
    for (const EventRecord& event : frame.events) {
        ++event_totals_[hash_text(json_of(event, names_))].counts.at(index);
    }
}

void FrameDiffer::add_totals() {
    for (Difference& difference : differences_.all()) {
        const DifferenceKey& topic = difference.topic;
        if (topic.change == Change::TickCount) {
            const auto [was, now] = tick_totals_[*topic.subject];
            difference.totals =
                fmt::format("{}: {}", names_[*topic.subject], describe_counts("tick", was, now));
        } else if (topic.change == Change::Event) {
            const EventTotals& totals = event_totals_.at(topic.record);
            difference.totals =
                fmt::format("{} happens {}", totals.label,
                            describe_counts("time", totals.counts[0], totals.counts[1]));
        }
    }
}

void FrameDiffer::report(const DifferenceKey& topic, std::string_view sentence) {
    differences_.add(topic, frame_, [&] { return std::string(sentence); });
}

// False if the lists are equal, or if either is only a digest, which it then compares itself.
template <class Record>
bool FrameDiffer::needs_items(std::string_view list, const std::vector<Record>& was,
                              const std::optional<Digest>& old_digest,
                              const std::vector<Record>& now,
                              const std::optional<Digest>& new_digest) {
    if (!old_digest && !new_digest) {
        return was != now;
    }
    const std::string difference = describe_digests(list, old_digest.value_or(digester_(was)),
                                                    new_digest.value_or(digester_(now)));
    if (!difference.empty()) {
        report({.change = Change::Digest, .variant = static_cast<std::size_t>(list.front())},
               difference);
    }
    return false;
}

void FrameDiffer::compare(const RecordedFrame& before, const RecordedFrame& after) {
    frame_ = after.frame.number;
    const Frame& was = before.frame;
    const Frame& now = after.frame;
    compare_clocks(was, now);
    // A pause changes nearly every tick, and that needs no telling one by one.
    const bool is_reordered =
        was.paused == now.paused &&
        needs_items("ticks", was.ticks, before.ticks, now.ticks, after.ticks) &&
        diff_ticks(was, now, names_, luck_, differences_);
    if (needs_items("events", was.events, before.events, now.events, after.events)) {
        compare_events(was, now, is_reordered);
    }
    if (needs_items("cycles", was.cycles, before.cycles, now.cycles, after.cycles)) {
        compare_cycles(was, now, is_reordered);
    }
    if (needs_items("removals", was.removals, before.removals, now.removals, after.removals)) {
        compare_removals(was, now);
    }
}

void FrameDiffer::compare_clocks(const Frame& was, const Frame& now) {
    if (was.paused != now.paused) {
        report({.change = Change::Pause, .variant = now.paused ? 1U : 0U},
               now.paused ? "the game is now paused" : "the game is no longer paused");
    }
    if (was.delta != now.delta) {
        report({.change = Change::Delta},
               fmt::format("delta is now {} (it was {})", now.delta, was.delta));
    }
    time_has_a_cause_ = time_has_a_cause_ || was.paused != now.paused || was.delta != now.delta;
    if (was.time != now.time && !time_has_a_cause_) {
        report({.change = Change::Time},
               fmt::format("the time is now {} (it was {})", now.time, was.time));
    }
}

void FrameDiffer::report_event(const EventRecord& event, bool is_new) {
    const std::uint64_t hash = hash_text(json_of(event, names_));
    EventTotals& totals = event_totals_[hash];
    const bool is_first = !totals.topic;
    if (is_first) {
        // Those that first came and those that first went get separate lines.
        const std::size_t variant =
            static_cast<std::size_t>(event.action) + (is_new ? kWords<Action>.size() : 0);
        totals.topic = {Change::Event, event.target, variant, hash};
        totals.label = fmt::format("the event '{}'{}", describe(event, names_),
                                   event.by ? " by " + names_[*event.by] : "");
    }
    Difference& difference = differences_.add(*totals.topic, frame_, [&] {
        return totals.label + (is_new ? " now happens" : " no longer happens");
    });
    for (const auto& [key, member] : kEventNames) {
        if (is_first && event.*member) {
            difference.others.push_back(*(event.*member));
        }
    }
}

void FrameDiffer::compare_events(const Frame& was, const Frame& now, bool ticks_are_reordered) {
    const Pairing pairing = pair_events(was, now, names_);
    for_each_unpaired(
        was.events, now.events, pairing,
        [this](const EventRecord& event, bool is_new) { report_event(event, is_new); });
    if (!pairing.is_complete()) {
        return;
    }
    // Without luck to judge, events that only followed their ticks are told with those ticks.
    const bool is_explained =
        luck_ != nullptr ? luck_->allows_event_order(pair_ticks(was, now), pairing)
                         : ticks_are_reordered && each_tick_keeps_its_order(now.events, pairing);
    if (!is_explained) {
        report({.change = Change::EventOrder}, "the same events now happen in another order");
    }
}

void FrameDiffer::compare_cycles(const Frame& was, const Frame& now, bool ticks_are_reordered) {
    const Pairing pairing = pair_up(was.cycles, now.cycles, [](const CycleRecord& cycle) {
        return std::pair(cycle.tick, cycle.ignored);
    });
    for_each_unpaired(
        was.cycles, now.cycles, pairing, [this](const CycleRecord& cycle, bool is_new) {
            differences_
                .add({is_new ? Change::CycleAdded : Change::CycleRemoved, cycle.tick}, frame_,
                     [&] {
                         return fmt::format("the dependency of {} on {} {} closes a cycle",
                                            names_[cycle.tick], names_[cycle.ignored],
                                            is_new ? "now" : "no longer");
                     })
                .others = {cycle.ignored};
        });
    // Cycles are found in the order that functions are visited, which is always luck.
    if (pairing.is_complete() && !ticks_are_reordered && luck_ == nullptr) {
        report({.change = Change::CycleOrder}, "the same cycles are now found in another order");
    }
}

// Where luck has reordered a mesh's requests, an instance's index is luck too. What is left to
// compare is which ids were meant and which went, in all of the frame's batches together.
std::vector<RemovalRecord> FrameDiffer::without_luck(
    const std::vector<RemovalRecord>& removals) const {
    std::vector<RemovalRecord> kept;
    std::map<TickId, RemovalRecord> merged;
    for (const RemovalRecord& removal : removals) {
        if (!luck_->has_reordered(names_[removal.mesh])) {
            kept.push_back(removal);
            continue;
        }
        RemovalRecord& all = merged[removal.mesh];
        all.mesh = removal.mesh;
        all.intended.insert(all.intended.end(), removal.intended.begin(), removal.intended.end());
        all.removed.insert(all.removed.end(), removal.removed.begin(), removal.removed.end());
    }
    for (auto& [mesh, all] : merged) {
        std::ranges::sort(all.intended);
        std::ranges::sort(all.removed);
        kept.push_back(std::move(all));
    }
    // Meshes do not affect each other, so the order between them changes no outcome.
    std::ranges::stable_sort(kept, {}, &RemovalRecord::mesh);
    return kept;
}

void FrameDiffer::compare_removals(const Frame& was, const Frame& now) {
    const auto mesh_of = [](const RemovalRecord& removal) { return removal.mesh; };
    const auto for_each_change = [&](const std::vector<RemovalRecord>& before,
                                     const std::vector<RemovalRecord>& after, auto tell) {
        const Pairing pairing = pair_up(before, after, mesh_of);
        for (std::size_t place = 0; place < after.size(); ++place) {
            const std::uint32_t old_place = pairing.old_place_of[place];
            if (old_place == kUnpaired || before[old_place] != after[place]) {
                tell(after[place].mesh, old_place == kUnpaired ? nullptr : &before[old_place],
                     &after[place]);
            }
        }
        for (const std::uint32_t place : pairing.only_old) {
            tell(before[place].mesh, &before[place], nullptr);
        }
    };
    std::set<TickId> beyond_luck;
    if (luck_ != nullptr) {
        for_each_change(without_luck(was.removals), without_luck(now.removals),
                        [&](TickId mesh, const RemovalRecord* /*before*/,
                            const RemovalRecord* /*after*/) { beyond_luck.insert(mesh); });
    }
    bool is_told = luck_ != nullptr;
    for_each_change(was.removals, now.removals,
                    [&](TickId mesh, const RemovalRecord* before, const RemovalRecord* after) {
                        if (luck_ != nullptr && !beyond_luck.contains(mesh)) {
                            return;
                        }
                        is_told = true;
                        differences_.add({Change::Removal, mesh}, frame_, [&] {
                            return fmt::format(
                                "{}: now {} (before, {})", names_[mesh],
                                after != nullptr ? describe(*after) : "nothing is removed",
                                before != nullptr ? describe(*before) : "nothing was removed");
                        });
                    });
    if (!is_told) {
        report({.change = Change::Removal}, "the same removals now come in another order");
    }
}

}  // namespace ticksim
