#include "sim/trace/luck.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

namespace ticksim {
namespace {

// What an event happened inside: a tick, the end of a life span, or with neither the frame's start.
// A BeginPlay or an EndPlay is part of whatever spawned or destroyed its actor.
struct Occasion {
    std::uint32_t ticks_before = 0;
    std::optional<ObjectId> life_span_of;
    std::optional<ObjectId> tick;
    std::optional<Step> step;

    auto operator<=>(const Occasion&) const = default;
};

Occasion occasion_of(const EventRecord& event, const Frame& frame) {
    if (event.life_span_of) {
        return {.life_span_of = event.life_span_of, .step = Step::Timers};
    }
    if (event.ticks_before == 0) {
        return {};
    }
    const TickRecord& tick = frame.ticks.at(event.ticks_before - 1);
    return {.ticks_before = event.ticks_before, .tick = tick.tick, .step = tick.step};
}

bool is_on_a_mesh(const EventRecord& event) {
    return spec_of(event.action).target == TargetKind::Mesh && event.target &&
           event.ignored != Ignored::NotAlive;
}

// The places in the new list of the paired items, in the order that the old list had them.
std::vector<std::uint32_t> in_old_order(const Pairing& pairing) {
    std::vector<std::uint32_t> places(pairing.old_place_of.size() + pairing.only_old.size(),
                                      kUnpaired);
    for (std::uint32_t place = 0; place < pairing.old_place_of.size(); ++place) {
        if (pairing.old_place_of[place] != kUnpaired) {
            places[pairing.old_place_of[place]] = place;
        }
    }
    std::erase(places, kUnpaired);
    return places;
}

// The old list in the new one's order. What only the old has comes last.
template <class Record>
std::vector<Record> in_new_order(const std::vector<Record>& old, const Pairing& pairing) {
    std::vector<Record> records;
    for (const std::vector<std::uint32_t>* places : {&pairing.old_place_of, &pairing.only_old}) {
        for (const std::uint32_t place : *places) {
            if (place != kUnpaired) {
                records.push_back(old[place]);
            }
        }
    }
    return records;
}

// Whether the run's events could have come in this order, given as their places.
bool could_come_in(std::span<const std::uint32_t> order, FrameView& view) {
    const Frame& frame = view.frame();
    std::set<Occasion> seen;
    std::vector<TickRecord> ticks;
    std::optional<Occasion> last;
    for (std::size_t at = 0; at < order.size(); ++at) {
        const Occasion occasion = occasion_of(frame.events[order[at]], frame);
        if (occasion == last) {
            if (order[at] < order[at - 1]) {
                return false;
            }
            continue;
        }
        // Nothing comes between the events of one tick, or ahead of those before the frame.
        if (!seen.insert(occasion).second || (last && !occasion.step)) {
            return false;
        }
        if (occasion.tick) {
            ticks.push_back({.tick = *occasion.tick});
        }
        last = occasion;
    }
    return view.guarantees().allows(ticks);
}

}  // namespace

std::vector<MeshRace> find_races(const Frame& frame) {
    std::vector<MeshRace> races;
    std::map<ObjectId, Occasion> last_hit;
    for (const EventRecord& event : frame.events) {
        if (is_on_a_mesh(event)) {
            const Occasion now = occasion_of(event, frame);
            const Occasion last = std::exchange(last_hit[*event.target], now);
            const bool is_one_timer = last.tick && last.tick == now.tick;
            if (last != now && last.step == now.step && !is_one_timer) {
                races.push_back({*event.target, last.tick, now.tick});
            }
        }
    }
    return races;
}

void LuckEraser::erase(RecordedFrame& golden, const RecordedFrame& now,
                       std::span<const TickRecord> ticks, FrameView& view) {
    if (*golden.ticks != *now.ticks) {
        const Pairing pairing =
            pair_up(*golden.ticks, *now.ticks, [](const TickRecord& tick) { return tick.tick; });
        std::vector<TickRecord> old_order;
        for (const std::uint32_t place : in_old_order(pairing)) {
            old_order.push_back(ticks[place]);
        }
        if (view.guarantees().allows(old_order)) {
            golden.ticks =
                std::make_shared<RecordedFrame::Ticks>(in_new_order(*golden.ticks, pairing));
        }
    }
    if (golden.events != now.events) {
        erase_in_events(golden, now, view);
    }
    // Cycles are found in the order that functions are visited, which is always luck.
    golden.cycles = in_new_order(golden.cycles,
                                 pair_up(golden.cycles, now.cycles, [](const CycleRecord& cycle) {
                                     return std::pair(cycle.tick, cycle.ignored);
                                 }));
    if (golden.removals != now.removals) {
        erase_in_removals(golden, now);
    }
}

void LuckEraser::erase_in_events(RecordedFrame& golden, const RecordedFrame& now, FrameView& view) {
    const Pairing pairing =
        pair_rows(rows_of(golden, RowKind::Event, names_), rows_of(now, RowKind::Event, names_));
    const std::vector<std::uint32_t> old_order = in_old_order(pairing);
    if (!pairing.is_complete() || !could_come_in(old_order, view)) {
        return;
    }
    golden.events = now.events;
    std::map<ObjectId, std::uint32_t> last_hit;
    for (const std::uint32_t place : old_order) {
        const EventRecord& event = now.events[place];
        if (is_on_a_mesh(event) && std::exchange(last_hit[*event.target], place) > place) {
            reordered_meshes_.insert(names_[*event.target]);
        }
    }
}

void LuckEraser::erase_in_removals(RecordedFrame& golden, const RecordedFrame& now) const {
    // Meshes do not affect each other, so the order between them changes no outcome. Of a reordered
    // mesh, what counts is which ids were meant and which went, in all of its batches together.
    const auto outcome_of = [this](const std::vector<RemovalRecord>& removals) {
        std::map<ObjectId, std::vector<RemovalRecord>> by_mesh;
        for (const RemovalRecord& removal : removals) {
            by_mesh[removal.mesh].push_back(removal);
        }
        for (auto& [mesh, batches] : by_mesh) {
            if (reordered_meshes_.contains(names_[mesh])) {
                RemovalRecord all;
                for (const RemovalRecord& batch : batches) {
                    std::ranges::copy(batch.intended, std::back_inserter(all.intended));
                    std::ranges::copy(batch.removed, std::back_inserter(all.removed));
                }
                std::ranges::sort(all.intended);
                std::ranges::sort(all.removed);
                batches = {all};
            }
        }
        return by_mesh;
    };
    if (outcome_of(golden.removals) == outcome_of(now.removals)) {
        golden.removals = now.removals;
    }
}

void LuckEraser::skip_unrecorded(FrameView& view) {
    for (const auto& [mesh, earlier, later] : find_races(view.frame())) {
        if (!earlier || !later || !view.guarantees().is_guaranteed(*earlier, *later)) {
            reordered_meshes_.insert(scenario_.names[mesh]);
        }
    }
}

void LuckEraser::erase(TraceRows& rows) const {
    for (TraceRow& row : rows) {
        if (row.kind == RowKind::Mesh && reordered_meshes_.contains(row.name)) {
            for (Fact& list : row.facts) {
                std::ranges::sort(list.ids);
            }
        }
    }
}

}  // namespace ticksim
