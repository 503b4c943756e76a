#include "sim/trace/rows.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "sim/base/text.hpp"
#include "sim/model/phrases.hpp"
#include "sim/trace/recorder.hpp"

namespace ticksim {
namespace {

TraceRow frame_row(const TickRecord& tick, const Names& names) {
    return {.kind = RowKind::Tick,
            .name = names[tick.tick],
            .facts = {{"group", std::string(word_for(tick.step))}, {"dt", decimal(tick.dt.value)}}};
}

TraceRow frame_row(const EventRecord& event, const Names& names) {
    return event_row(RowKind::Event, event, names);
}

TraceRow frame_row(const CycleRecord& cycle, const Names& names) {
    return {RowKind::Cycle, names[cycle.tick], names[cycle.ignored]};
}

// Its words leave out the end of a long list, which its digest does not.
TraceRow frame_row(const RemovalRecord& removal, const Names& names) {
    return {.kind = RowKind::Removal,
            .name = names[removal.mesh],
            .facts = {{.key = "removal",
                       .text = describe(removal),
                       .ids = removal.removed,
                       .digest = Digest{1, mix_lists(kHashStart, removal)}}}};
}

template <class Record>
TraceRows frame_rows(const std::vector<Record>& records, const Names& names) {
    TraceRows rows;
    rows.reserve(records.size());
    for (const Record& record : records) {
        rows.push_back(frame_row(record, names));
    }
    return rows;
}

TraceRows digest_rows(const RecordedFrame& frame) {
    TraceRows rows;
    for (std::size_t list = 0; list < kFrameLists.size(); ++list) {
        if (const std::optional<Digest>& digest = frame.digests.at(list)) {
            const std::string key(kFrameLists.at(list));
            rows.push_back({RowKind::Digest, "", key, {{.key = key, .digest = digest}}});
        }
    }
    return rows;
}

}  // namespace

const Fact& TraceRow::operator[](std::string_view key) const {
    static const Fact none;
    const auto found = std::ranges::find(facts, key, &Fact::key);
    return found == facts.end() ? none : *found;
}

bool RecordedFrame::is_same_as(const RecordedFrame& other) const {
    return time == other.time && delta == other.delta && paused == other.paused &&
           *ticks == *other.ticks && events == other.events && cycles == other.cycles &&
           removals == other.removals && digests == other.digests;
}

TraceRows rows_of(const RecordedFrame& frame, RowKind kind, const Names& names) {
    switch (kind) {
        case RowKind::Tick:
            return frame_rows(*frame.ticks, names);
        case RowKind::Event:
            return frame_rows(frame.events, names);
        case RowKind::Cycle:
            return frame_rows(frame.cycles, names);
        case RowKind::Removal:
            return frame_rows(frame.removals, names);
        case RowKind::Digest:
            return digest_rows(frame);
        default:
            return {{.kind = RowKind::Clock,
                     .rest = fmt::format("frame {}", frame.number),
                     .facts = {{"paused", std::string(true_or_false(frame.paused))},
                               {"delta", decimal(frame.delta.value)},
                               {"time", decimal(frame.time.value)}}}};
    }
}

TraceRow event_row(RowKind kind, const EventRecord& event, const Names& names) {
    return {.kind = kind,
            .name = event.target ? names[*event.target] : "",
            .rest = fmt::format("'{}'{}", describe(event, names),
                                event.by ? " by " + names[*event.by] : ""),
            .event = event};
}

TraceRow prerequisites_row(std::string dependant, std::set<std::string> prerequisites) {
    return {.kind = RowKind::Prerequisites,
            .name = std::move(dependant),
            .facts = {{.key = "prerequisites", .names = std::move(prerequisites)}}};
}

void match_digests(RecordedFrame& one, RecordedFrame& other, TickDigester& digester,
                   const Names& names) {
    for (const auto& [frame, model] : {std::pair(&one, &other), std::pair(&other, &one)}) {
        auto& [ticks, events, cycles, removals] = frame->digests;
        if (!ticks && model->digests[0]) {
            ticks = digester(*frame->ticks);
            frame->ticks = std::make_shared<RecordedFrame::Ticks>();
        }
        if (!events && model->digests[1]) {
            events = digest_of(std::exchange(frame->events, {}), names);
        }
        if (!cycles && model->digests[2]) {
            cycles = digest_of(std::exchange(frame->cycles, {}), names);
        }
        if (!removals && model->digests[3]) {
            removals = digest_of(std::exchange(frame->removals, {}), names);
        }
    }
}

void digest_meshes(TraceRows& rows) {
    for (TraceRow& row : rows) {
        for (Fact& list : row.facts) {
            if (row.kind == RowKind::Mesh && !list.digest) {
                list.digest = digest_of(std::exchange(list.ids, {}));
            }
        }
    }
}

Pairing pair_rows(const TraceRows& before, const TraceRows& after) {
    // The hash comes first, since names that begin alike are slow to compare.
    return pair_up(before, after, [](const TraceRow& row) {
        return std::tuple(hash_text(row.name), row.kind, std::string_view(row.name),
                          std::string_view(row.rest));
    });
}

// A longest increasing subsequence, by patience sorting.
std::vector<bool> kept_their_order(std::span<const std::uint32_t> old_place_of) {
    std::vector<std::uint32_t> ends;  // The last item of the best subsequence of each length.
    std::vector<std::uint32_t> previous(old_place_of.size(), kUnpaired);
    for (std::uint32_t place = 0; place < old_place_of.size(); ++place) {
        if (old_place_of[place] == kUnpaired) {
            continue;
        }
        const auto end =
            std::ranges::lower_bound(ends, old_place_of[place], {},
                                     [&](std::uint32_t other) { return old_place_of[other]; });
        previous[place] = end == ends.begin() ? kUnpaired : *(end - 1);
        (end == ends.end() ? ends.emplace_back() : *end) = place;
    }
    std::vector<bool> is_kept(old_place_of.size());
    for (std::uint32_t place = ends.empty() ? kUnpaired : ends.back(); place != kUnpaired;
         place = previous[place]) {
        is_kept[place] = true;
    }
    return is_kept;
}

namespace {

// ".Gun:Reload" of "Hero.Gun:Reload".
std::string_view part_in(std::string_view name) { return name.substr(owner_in(name).size()); }

}  // namespace

void Renames::note_name(TraceSide side, const std::string& name) {
    histories_.at(static_cast<std::size_t>(side)).try_emplace(name);
}

void Renames::note_row(TraceSide side, const TraceRow& row, FrameNumber frame) {
    if (row.kind != RowKind::Tick && row.kind != RowKind::TickTotals && row.kind != RowKind::Mesh) {
        return;
    }
    std::uint64_t hash = mix_hash(kHashStart, static_cast<std::uint64_t>(frame));
    for (const Fact& fact : row.facts) {
        hash = mix_hash(mix_hash(hash, hash_text(fact.text)),
                        fact.digest.value_or(digest_of(fact.ids)).hash);
    }
    histories_.at(static_cast<std::size_t>(side))[row.name] += hash;
}

Renames::Candidates Renames::only_in(TraceSide side) const {
    const auto index = static_cast<std::size_t>(side);
    Candidates found;
    for (const auto& [name, history] : histories_.at(index)) {
        if (history != 0 && !histories_.at(1 - index).contains(name)) {
            found.emplace_back(name, history);
        }
    }
    // Enemy_2 before Enemy_10, so that copies that are alike pair by their numbers.
    std::ranges::stable_sort(found, {}, [](const auto& one) { return owner_in(one.first).size(); });
    return found;
}

bool Renames::has_actor(TraceSide side, std::string_view actor) const {
    const Histories& names = histories_.at(static_cast<std::size_t>(side));
    return std::ranges::any_of(std::array{"", ".", ":"}, [&](const char* separator) {
        const auto next = names.lower_bound(std::string(actor) + separator);
        return next != names.end() && owner_in(next->first) == actor;
    });
}

void Renames::settle() {
    Candidates gone = only_in(TraceSide::Old);
    Candidates added = only_in(TraceSide::New);
    // First the actors that were renamed and kept their parts' names, then the reverse.
    for (const auto kept_half : {part_in, owner_in}) {
        const Pairing pairing = pair_up(gone, added, [&](const auto& candidate) {
            return std::pair(candidate.second, kept_half(candidate.first));
        });
        for (std::size_t place = 0; place < added.size(); ++place) {
            if (const std::uint32_t old = pairing.old_place_of[place]; old != kUnpaired) {
                add(gone[old].first, added[place].first);
                gone[old].second = added[place].second = 0;
            }
        }
        for (Candidates* left : {&gone, &added}) {
            std::erase_if(*left, [](const auto& candidate) { return candidate.second == 0; });
        }
    }
    histories_ = {};
}

void Renames::add(const std::string& before, const std::string& after) {
    const std::string old_actor(owner_in(before));
    const std::string new_actor(owner_in(after));
    if (has_actor(TraceSide::New, old_actor) || has_actor(TraceSide::Old, new_actor)) {
        parts_[before] = after;
        return;
    }
    actors_.try_emplace(old_actor, new_actor);
    families_.try_emplace(name_of_all_copies(old_actor), name_of_all_copies(new_actor));
}

std::string Renames::new_name(const std::string& name) const {
    if (const auto part = parts_.find(name); part != parts_.end()) {
        return part->second;
    }
    const std::string_view actor = owner_in(name);
    if (const auto renamed = actors_.find(actor); renamed != actors_.end()) {
        return renamed->second + std::string(part_in(name));
    }
    // "Enemy_*" and "Enemy_#" follow the copies, and in a summary a copy follows "Enemy_*".
    const std::string all = name_of_all_copies(std::string(actor));
    const auto family = families_.find(all);
    if (family == families_.end() || !all.ends_with('*') || !family->second.ends_with('*')) {
        return name;
    }
    return family->second.substr(0, family->second.size() - 1) + name.substr(all.size() - 1);
}

std::vector<std::pair<std::string, std::string>> Renames::describe() const {
    using NamePair = std::pair<std::string, std::string>;
    std::map<NamePair, std::vector<NamePair>> copies;
    const auto gather = [&](const auto& renames) {
        for (const auto& [before, after] : renames) {
            copies[{name_of_all_copies(before), name_of_all_copies(after)}].emplace_back(before,
                                                                                         after);
        }
    };
    gather(actors_);
    gather(parts_);
    std::vector<NamePair> lines;
    lines.reserve(copies.size());
    for (const auto& [all, each] : copies) {
        const auto& [before, after] = each.size() == 1 ? each.front() : all;
        lines.emplace_back(each.front().second,
                           before == after ? fmt::format("the copies {} have other numbers", before)
                                           : fmt::format("{} is now {}", before, after));
    }
    return lines;
}

}  // namespace ticksim
