#include "sim/trace/diff.hpp"

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

namespace ticksim {
namespace {

// Renames are found from the first frames that differ, up to so many ticks, events and ids.
constexpr std::size_t kMostRecordsHeld = 1'000'000;

constexpr std::array kKindsInAFrame{RowKind::Clock, RowKind::Tick,    RowKind::Event,
                                    RowKind::Cycle, RowKind::Removal, RowKind::Digest};

std::size_t records_in(const RecordedFrame& frame) {
    std::size_t records = 1 + frame.ticks->size() + frame.events.size() + frame.cycles.size();
    for (const RemovalRecord& removal : frame.removals) {
        records += 1 + removal.indices.size() + removal.intended.size() + removal.removed.size();
    }
    return records;
}

// A summary of the older format says what each tick waited for, and one of the newer has only the
// prerequisites. So a wait counts as kept if it is still among those.
void assume_waits(const TraceRows& older, TraceRows& newer) {
    std::map<std::string, std::set<std::string>> prerequisites;
    for (const TraceRow& row : newer) {
        for (const std::string& name : row["prerequisites"].names) {
            prerequisites[name_of_all_copies(row.name)].insert(name_of_all_copies(name));
        }
    }
    const Pairing pairing = pair_rows(older, newer);
    for (std::size_t place = 0; place < newer.size(); ++place) {
        const std::set<std::string>& kept = prerequisites[name_of_all_copies(newer[place].name)];
        for (Fact& fact : newer[place].facts) {
            if ((fact.key == "waited_for" || fact.key == "in_cycle_with") &&
                pairing.old_place_of[place] != kUnpaired) {
                fact = older[pairing.old_place_of[place]][fact.key];
                std::erase_if(fact.names, [&](const std::string& wait) {
                    const std::string name = wait.substr(0, wait.rfind(" ("));  // "Tank_* (3)".
                    return !kept.contains(name_of_all_copies(wait)) && !kept.contains(name);
                });
            }
        }
    }
}

// Leaves out the facts that the older format does not hold.
void drop_newer_facts(TraceRows& rows) {
    constexpr Words<4> kNewer{"hash", "most_in_a_frame", "removed", "pauses"};
    for (TraceRow& row : rows) {
        std::erase_if(row.facts,
                      [&](const Fact& fact) { return std::ranges::count(kNewer, fact.key) > 0; });
    }
}

}  // namespace

TraceRows TraceDiff::first_rows(TraceSide side) const {
    const auto index = static_cast<std::size_t>(side);
    TraceRows rows = frame ? TraceRows{} : rows_of_run.at(index);
    for (const RowKind kind : kKindsInAFrame) {
        if (frames.at(index)) {
            std::ranges::move(rows_of(*frames.at(index), kind, names), std::back_inserter(rows));
        }
    }
    return rows;
}

TraceComparison::TraceComparison(NameTable& names, const Scenario* scenario)
    : table_(names),
      names_(names.names()),
      scenario_(scenario),
      digester_(names_),
      differences_(scenario != nullptr ? scenario->clock : frames_only_) {}

void TraceComparison::add(std::optional<RecordedFrame> was, std::optional<RecordedFrame> now) {
    if (was && now) {
        match_digests(*was, *now, digester_, names_);
    }
    FramePair frames{std::move(was), std::move(now)};
    while (tick_totals_.size() < names_.size()) {
        tick_totals_.add({});
    }
    for (std::size_t side = 0; side < 2; ++side) {
        if (const std::optional<RecordedFrame>& frame = frames.at(side)) {
            for (const TickRecord& tick : *frame->ticks) {
                ++tick_totals_[tick.tick].at(side);
            }
        }
    }
    if (frames[0] && frames[1] && frames[0]->is_same_as(*frames[1])) {
        for (const TraceRow& event : rows_of(*frames[1], RowKind::Event, names_)) {
            OldAndNewCount& counts = event_totals_[event.rest];
            counts = {counts[0] + 1, counts[1] + 1};
        }
    } else if (renames_are_settled_) {
        compare(frames);
    } else {
        for (const std::optional<RecordedFrame>& frame : frames) {
            records_held_ += frame ? records_in(*frame) : 0;
        }
        held_.push_back(std::move(frames));
        if (records_held_ > kMostRecordsHeld) {
            settle_renames();
        }
    }
}

// Finds the renames, and then compares the frames that waited for them.
void TraceComparison::settle_renames() {
    for (const TraceSide side : {TraceSide::Old, TraceSide::New}) {
        const auto index = static_cast<std::size_t>(side);
        const bool has_a_name_of_its_own =
            std::ranges::any_of(tick_totals_, [&](const OldAndNewCount& count) {
                return count.at(index) > 0 && count.at(1 - index) == 0;
            });
        // Only frames that both have count, so that a rename is found in a run that has grown.
        for (const FramePair& frames : held_) {
            if (has_a_name_of_its_own && frames[0] && frames[1]) {
                for (const TraceRow& row : rows_of(*frames.at(index), RowKind::Tick, names_)) {
                    renames_.note_row(side, row, frames[0]->number);
                }
            }
        }
    }
    for (const ObjectId name : tick_totals_.ids()) {
        for (const TraceSide side : {TraceSide::Old, TraceSide::New}) {
            if (renames_.may_find_any() &&
                tick_totals_[name].at(static_cast<std::size_t>(side)) > 0) {
                renames_.note_name(side, names_[name]);
            }
        }
    }
    if (scenario_ != nullptr && renames_.may_find_any()) {
        for (const std::string& name : scenario_->names) {
            renames_.note_name(TraceSide::New, name);
        }
    }
    renames_.settle();
    renames_are_settled_ = true;
    for (const auto& [name, sentence] : renames_.describe()) {
        differences_.add_rename(name, sentence);
    }
    for (const FramePair& frames : std::exchange(held_, {})) {
        compare(frames);
    }
}

const Names& TraceComparison::names_of(std::size_t side) {
    while (old_names_.size() < names_.size()) {
        old_names_.add(renames_.new_name(names_[old_names_.next_id()]));
    }
    return side == 0 ? old_names_ : names_;
}

void TraceComparison::compare(const FramePair& frames) {
    const FrameNumber number = (frames[0] ? frames[0] : frames[1])->number;
    differences_.start_frame(number);
    if (frames[0] && frames[1]) {
        compare_shared(*frames[0], *frames[1]);
    } else {
        differences_.add_lone_frame(frames[1].has_value());
    }
    if (!diff_.frame && differences_.count() > 0) {
        diff_.frame = number;
        diff_.frames = frames;
        diff_.names = names_;
    }
    for (std::size_t side = 0; side < 2; ++side) {
        if (const std::optional<RecordedFrame>& frame = frames.at(side)) {
            for (const TraceRow& event : rows_of(*frame, RowKind::Event, names_of(side))) {
                ++event_totals_[event.rest].at(side);
            }
        }
    }
}

void TraceComparison::compare_shared(const RecordedFrame& was, const RecordedFrame& now) {
    for (const RowKind kind : kKindsInAFrame) {
        if (kind != RowKind::Tick) {
            differences_.compare(rows_of(was, kind, names_of(0)), rows_of(now, kind, names_));
        } else if (was.paused == now.paused && *was.ticks != *now.ticks) {
            // A pause changes nearly every tick, and that needs no telling one by one.
            compare_ticks(was, now);
        }
    }
}

void TraceComparison::compare_ticks(const RecordedFrame& was, const RecordedFrame& now) {
    const auto is_like = [](const std::optional<RecordedFrame>& last, const RecordedFrame& frame) {
        return last && last->delta == frame.delta && *last->ticks == *frame.ticks;
    };
    if (is_like(last_ticks_[0], was) && is_like(last_ticks_[1], now)) {
        differences_.repeat_ticks();
        return;
    }
    last_ticks_ = {RecordedFrame{.delta = was.delta, .ticks = was.ticks},
                   RecordedFrame{.delta = now.delta, .ticks = now.ticks}};
    RecordedFrame::Ticks renamed = *was.ticks;
    const Names& old_names = names_of(0);
    for (TickRecord& tick : renamed) {
        if (old_names[tick.tick] != names_[tick.tick]) {
            tick.tick = table_.id_of(old_names[tick.tick]);
        }
    }
    differences_.compare_ticks(renamed, *now.ticks, names_);
}

void TraceComparison::rename(TraceRow& row) {
    row.name = renames_.new_name(row.name);
    if (row.event) {
        row.rest = event_row(row.kind, *row.event, names_of(0)).rest;
    }
    for (Fact& fact : row.facts) {
        for (const std::string& name : std::exchange(fact.names, {})) {
            fact.names.insert(renames_.new_name(name));
        }
    }
}

CountsByName TraceComparison::totals() {
    CountsByName totals = std::move(event_totals_);
    for (const ObjectId name : tick_totals_.ids()) {
        for (std::size_t side = 0; side < 2; ++side) {
            totals[names_of(side)[name]].at(side) += tick_totals_[name].at(side);
        }
    }
    return totals;
}

TraceDiff TraceComparison::finish(RecordedTrace before, RecordedTrace after) {
    if (before.detail == Detail::Digest || after.detail == Detail::Digest) {
        digest_meshes(before.rows);
        digest_meshes(after.rows);
    }
    if (before.is_older_format || after.is_older_format) {
        drop_newer_facts(before.rows);
        drop_newer_facts(after.rows);
    }
    if (!renames_are_settled_) {
        for (const TraceRow& row : before.rows) {
            renames_.note_row(TraceSide::Old, row, 0);
        }
        for (const TraceRow& row : after.rows) {
            renames_.note_row(TraceSide::New, row, 0);
        }
        settle_renames();
    }
    TraceRows renamed = before.rows;
    for (TraceRow& row : renamed) {
        rename(row);
    }
    if (before.is_older_format != after.is_older_format) {
        TraceRows& newer = before.is_older_format ? after.rows : renamed;
        assume_waits(before.is_older_format ? renamed : after.rows, newer);
        std::erase_if(newer,
                      [](const TraceRow& row) { return row.kind == RowKind::Prerequisites; });
    }
    differences_.start_frame(0);
    differences_.compare(renamed, after.rows);
    if (differences_.count() > 0) {
        diff_.rows_of_run = {std::move(before.rows), std::move(after.rows)};
        differences_.tell(totals(), diff_.lines, diff_.things);
    }
    diff_.detail_differs = before.detail != after.detail;
    diff_.is_older_format = before.is_older_format;
    return std::move(diff_);
}

TraceDiff diff_traces(ByteSource& before, ByteSource& after) {
    NameTable names;
    RecordedTrace new_trace = read_trace(after, names);
    TraceComparison comparison(names, nullptr);
    auto next = new_trace.frames.begin();
    const auto take_up_to = [&](FrameNumber number) -> std::optional<RecordedFrame> {
        for (; next != new_trace.frames.end() && next->number < number; ++next) {
            comparison.add(std::nullopt, std::move(*next));
        }
        if (next != new_trace.frames.end() && next->number == number) {
            return std::move(*next++);
        }
        return std::nullopt;
    };
    RecordedTrace old_trace = read_trace(before, names, [&](RecordedFrame was) {
        std::optional<RecordedFrame> now = take_up_to(was.number);
        comparison.add(std::move(was), std::move(now));
    });
    if ((old_trace.detail == Detail::Summary) != (new_trace.detail == Detail::Summary)) {
        throw SummaryMismatch(old_trace.detail == Detail::Summary ? before : after);
    }
    take_up_to(kLastPossibleFrame + 1);
    return comparison.finish(std::move(old_trace), std::move(new_trace));
}

}  // namespace ticksim
