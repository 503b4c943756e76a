#include "sim/trace/differences.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "sim/base/text.hpp"
#include "sim/model/phrases.hpp"
#include "sim/trace/recorder.hpp"

namespace ticksim {
namespace {

// What belongs to no frame has its own share, so that a busy run cannot crowd out a lost instance.
constexpr std::size_t kMostLinesOfFrames = 12;
constexpr std::size_t kMostLinesOfEnd = 12;

constexpr auto kFactLabels = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"from", "from frame"},
    {"to", "until frame"},
    {"most_in_a_frame", "most in a frame"},
    {"groups", "in"},
    {"waited_for", "waits for"},
    {"in_cycle_with", "in a cycle with"},
    {"prerequisites", "depends on"},
    {"copies", "copies that end alike"},
    {"paused_frames", "paused frames"},
});

std::string with_semicolon(const std::string& first, const std::string& second) {
    return first + (first.empty() || second.empty() ? "" : "; ") + second;
}

// "33 ticks, was 39".
std::string describe_counts(std::string_view noun, const OldAndNewCount& counts) {
    const auto [was, now] = counts;
    return was == now ? fmt::format("{} as before, but in other frames", counted(now, noun))
                      : fmt::format("{}, was {}", counted(now, noun), was);
}

// "24 ticks", of a summary's entry.
std::string count_in(const TraceRow& row) {
    const bool is_run = row.kind == RowKind::RunTotals;
    const std::string& count = row[is_run ? "frames" : "count"].text;
    const std::string_view noun = row.kind == RowKind::TickTotals ? "tick" : "time";
    return fmt::format("{} {}{}", count, is_run ? "frame" : noun, count == "1" ? "" : "s");
}

// "instance 4 no longer survives", "instances 1, 3 are now missed".
std::string describe_ids(const std::vector<InstanceId>& ids, std::string_view when, MeshList list) {
    if (ids.empty()) {
        return {};
    }
    const bool is_one = ids.size() == 1;
    if (list == MeshList::Survivors) {
        return fmt::format("{} {}{}", noun_and_list("instance", ids), when,
                           is_one ? " survives" : " survive");
    }
    return fmt::format("{}{}{} {}", noun_and_list("instance", ids), is_one ? " is " : " are ", when,
                       describe(list));
}

std::string describe_id_change(const Fact& was, const Fact& now, MeshList list) {
    std::string change =
        with_semicolon(describe_ids(only_in_first(was.ids, now.ids), "no longer", list),
                       describe_ids(only_in_first(now.ids, was.ids), "now", list));
    if (!change.empty()) {
        return change;
    }
    const auto [old_id, new_id] = std::ranges::mismatch(was.ids, now.ids);
    return fmt::format(
        "the same ids are {} in another order: instance {} now stands where instance {} did",
        describe(list), *new_id, *old_id);
}

// "no longer depends on Player; now depends on Pawn".
std::string describe_name_change(const Fact& was, const Fact& now) {
    const auto only_in = [](const Fact& one, const Fact& other, std::string_view when) {
        std::vector<std::string> names;
        std::ranges::set_difference(one.names, other.names, std::back_inserter(names));
        return names.empty() ? "" : fmt::format("{} {} {}", when, label_of(one), listed(names));
    };
    return with_semicolon(only_in(was, now, "no longer"), only_in(now, was, "now"));
}

// The two facts differ.
std::string describe_change(const Fact& was, const Fact& now) {
    if (now.key == "removal") {
        return fmt::format("now {} (before, {})", now.text, was.text);
    }
    if (was.digest || now.digest) {
        const std::uint64_t before = was.digest.value_or(digest_of(was.ids)).count;
        const std::uint64_t after = now.digest.value_or(digest_of(now.ids)).count;
        return before != after
                   ? fmt::format("the count of {} is now {} (it was {})", now.key, after, before)
                   : fmt::format("the digest of {} differs; only a fuller 'detail' can tell how",
                                 now.key);
    }
    if (was.ids != now.ids) {
        return describe_id_change(was, now, *from_word<MeshList>(now.key));
    }
    if (was.names != now.names) {
        return describe_name_change(was, now);
    }
    // A summary leaves these out where there is one, and any other key where there is none.
    const char* usual = now.key == "copies" || now.key == "most_in_a_frame" ? "1" : "none";
    return fmt::format("{} {}, was {}", label_of(now), now.text.empty() ? usual : now.text,
                       was.text.empty() ? usual : was.text);
}

// Whether the events inside each tick, and those outside any, are in their old order.
bool each_tick_keeps_its_order(const TraceRows& now, const Pairing& pairing) {
    std::map<std::optional<ObjectId>, std::uint32_t> last_old_place;
    for (std::size_t place = 0; place < now.size(); ++place) {
        const std::uint32_t old_place = pairing.old_place_of[place];
        if (now[place].event &&
            std::exchange(last_old_place[now[place].event->by], old_place) > old_place) {
            return false;
        }
    }
    return true;
}

}  // namespace

std::string label_of(const TraceRow& row) {
    switch (row.kind) {
        case RowKind::Event:
        case RowKind::EventTotals:
            return "the event " + row.rest;
        case RowKind::Cycle:
            return fmt::format("the dependency of {} on {}", row.name, row.rest);
        case RowKind::RunTotals:
            return "the run";
        default:
            return row.name + row.rest;
    }
}

std::string label_of(const Fact& fact) {
    if (const std::optional<MeshList> list = from_word<MeshList>(fact.key)) {
        return std::string(describe(*list));
    }
    const auto label =
        std::ranges::find_if(kFactLabels, [&](const auto& one) { return one.first == fact.key; });
    return label == kFactLabels.end() ? fact.key : std::string(label->second);
}

void Differences::add(const TraceRow& row, std::string_view aspect, const std::string& sentence) {
    const std::optional<Action> action =
        row.event ? std::optional(row.event->action) : std::nullopt;
    // A frame's number is no part of the topic.
    const std::string rest = row.kind == RowKind::Clock ? "" : row.rest;
    std::uint64_t topic = mix_hash(kHashStart, static_cast<std::uint64_t>(row.kind));
    for (const std::string_view part : {aspect, {row.name}, {rest}}) {
        topic = mix_hash(topic, hash_text(part));
    }
    const auto [entry, is_new] = places_.try_emplace(topic, all_.size());
    if (is_new) {
        all_.push_back(
            {{row.kind, std::string(aspect), action, row.name}, rest, sentence, frame_, frame_, 1});
    }
    count_again(entry->second);
    if (row.kind == RowKind::Tick && frame_ > 0) {
        of_last_ticks_.push_back(entry->second);
    }
}

void Differences::count_again(std::size_t place) {
    ++count_;
    all_[place].frames += std::exchange(all_[place].last_frame, frame_) != frame_ ? 1 : 0;
    const ChangedThing& thing = all_[place].thing;
    if (thing.kind == RowKind::Tick && (thing.aspect == "order" || thing.aspect == "group")) {
        ticks_moved_in_ = frame_;
    }
}

void Differences::repeat_ticks() {
    for (const std::size_t place : of_last_ticks_) {
        count_again(place);
    }
}

void Differences::add_lone_frame(bool is_new) {
    add({RowKind::Clock}, is_new ? "more" : "fewer",
        is_new ? "this frame is new" : "this frame is gone");
}

void Differences::add_rename(const std::string& name, const std::string& sentence) {
    add({RowKind::Tick, name, sentence}, "name", sentence);
}

void Differences::compare(const TraceRows& before, const TraceRows& after) {
    if (before.empty() && after.empty()) {
        return;
    }
    const RowKind kind = (before.empty() ? after : before).front().kind;
    const Pairing pairing = pair_rows(before, after);
    if (kind == RowKind::Clock) {
        compare_clocks(before.front(), after.front());
        return;
    }
    for (std::size_t place = 0; place < after.size(); ++place) {
        if (const std::uint32_t old_place = pairing.old_place_of[place]; old_place == kUnpaired) {
            add_lone_row(after[place], true);
        } else if (before[old_place].facts != after[place].facts) {
            compare_facts(before[old_place], after[place]);
        }
    }
    for (const std::uint32_t place : pairing.only_old) {
        add_lone_row(before[place], false);
    }
    if (frame_ > 0) {
        compare_order(after, pairing);
    }
}

void Differences::compare_clocks(const TraceRow& was, const TraceRow& now) {
    if (was["paused"] != now["paused"]) {
        const bool is_paused = now["paused"].text == "true";
        add(now, is_paused ? "paused" : "resumed",
            is_paused ? "the game is now paused" : "the game is no longer paused");
        time_has_a_cause_ = true;
    }
    deltas_ = {was["delta"].text, now["delta"].text};
    if (deltas_[0] != deltas_[1]) {
        add(now, "delta", fmt::format("delta is now {} (it was {})", deltas_[1], deltas_[0]));
        time_has_a_cause_ = true;
    }
    if (was["time"] != now["time"] && !time_has_a_cause_) {
        add(now, "time",
            fmt::format("the time is now {} (it was {})", now["time"].text, was["time"].text));
    }
}

void Differences::compare_ticks(const RecordedFrame::Ticks& before,
                                const RecordedFrame::Ticks& after, const Names& names) {
    of_last_ticks_.clear();
    Pairing pairing = pair_up(before, after, [](const TickRecord& tick) { return tick.tick; });
    // A timer can fire many times in a frame.
    std::unordered_map<ObjectId, OldAndNewCount> counts;
    for (std::size_t side = 0; side < 2 && !pairing.is_complete(); ++side) {
        for (const TickRecord& tick : side == 0 ? before : after) {
            ++counts[tick.tick].at(side);
        }
    }
    const auto add_count = [&](ObjectId tick) {
        const auto [was, now] = counts.at(tick);
        const char* alone = was == 0 ? " now ticks (it did not)" : " no longer ticks";
        add({RowKind::Tick, names[tick]}, "count",
            was == 0 || now == 0 ? names[tick] + alone
                                 : fmt::format("{} now ticks {} (it was {})", names[tick],
                                               counted(now, "time"), was));
    };
    std::array<Seconds, 2> last_dts{};
    std::array<std::string, 2> dts;  // Those, spelt. That is slow, and most ticks share theirs.
    for (std::size_t place = 0; place < after.size(); ++place) {
        const TickRecord& now = after[place];
        if (pairing.old_place_of[place] == kUnpaired) {
            add_count(now.tick);
            continue;
        }
        const TickRecord& was = before[pairing.old_place_of[place]];
        const std::string& name = names[now.tick];
        if (was.step != now.step) {
            add({RowKind::Tick, name}, "group",
                fmt::format("{} now ticks in {} (it was in {})", name, word_for(now.step),
                            word_for(was.step)));
            pairing.old_place_of[place] = kUnpaired;  // That says enough of its place.
        }
        if (was.dt != now.dt && last_dts != std::array{was.dt, now.dt}) {
            last_dts = {was.dt, now.dt};
            dts = {decimal(was.dt.value), decimal(now.dt.value)};
        }
        // A dt that only follows the frame's delta is told with the delta.
        if (was.dt != now.dt && dts[0] != dts[1] && dts != deltas_) {
            add({RowKind::Tick, name}, "dt",
                fmt::format("{} now has dt {} (it was {})", name, dts[1], dts[0]));
        }
    }
    for (const std::uint32_t place : pairing.only_old) {
        add_count(before[place].tick);
    }
    add_moved_ticks(after, pairing, names);
}

void Differences::add_moved_ticks(const RecordedFrame::Ticks& after, const Pairing& pairing,
                                  const Names& names) {
    const std::vector<std::uint32_t>& old_places = pairing.old_place_of;
    const std::vector<bool> unmoved = kept_their_order(old_places);
    std::size_t last_unmoved = 0;
    std::size_t next_unmoved = 0;
    for (std::size_t at = 0; at < after.size(); ++at) {
        last_unmoved = unmoved[at] ? at : last_unmoved;
        if (unmoved[at] || old_places[at] == kUnpaired) {
            continue;
        }
        while (next_unmoved < after.size() && (next_unmoved < at || !unmoved[next_unmoved])) {
            ++next_unmoved;
        }
        // Had it crossed neither of its unmoved neighbours, it would be unmoved itself.
        const bool is_earlier =
            next_unmoved < after.size() && old_places[next_unmoved] < old_places[at];
        const std::string& name = names[after[at].tick];
        add({RowKind::Tick, name}, "order",
            is_earlier ? fmt::format("{} now ticks before {} (it was after)", name,
                                     names[after[next_unmoved].tick])
                       : fmt::format("{} now ticks after {} (it was before)", name,
                                     names[after[last_unmoved].tick]));
    }
}

// Of events, cycles or removals. What only followed its tick is told with that tick.
void Differences::compare_order(const TraceRows& after, const Pairing& pairing) {
    if (!pairing.is_complete() || std::ranges::is_sorted(pairing.old_place_of) ||
        (ticks_moved_in_ == frame_ && each_tick_keeps_its_order(after, pairing))) {
        return;
    }
    const RowKind kind = after.front().kind;
    add({kind}, "order",
        fmt::format("the same {} now {} in another order",
                    kFrameLists.at(static_cast<std::size_t>(kind)),
                    kind == RowKind::Event ? "happen" : "come"));
}

// Each list of a mesh has a line of its own. The other changes of a row share one.
void Differences::compare_facts(const TraceRow& was, const TraceRow& now) {
    const std::string label = now.kind == RowKind::Digest ? "" : label_of(now) + ": ";
    const bool has_started_or_stopped = (was["count"].text == "0") != (now["count"].text == "0");
    const std::size_t count_before = count_;
    std::string aspect;
    std::string changes;
    for (const Fact& fact : now.facts) {
        const Fact& old = was[fact.key];
        if (old == fact || fact.key == "hash") {
            continue;
        }
        if (from_word<MeshList>(fact.key)) {
            add(now, fact.key, label + describe_change(old, fact));
            continue;
        }
        aspect = aspect.empty() ? fact.key : aspect;
        if (fact.key == "count" || fact.key == "frames") {
            changes = fmt::format("{}, was {}", count_in(now), old.text);
        } else if (!has_started_or_stopped) {
            changes = with_semicolon(changes, describe_change(old, fact));
        }
    }
    if (!changes.empty()) {
        add(now, aspect, label + changes);
    } else if (count_ == count_before) {
        add(now, "hash",
            label + "the same totals, but in other frames, of other copies or in another order");
    }
}

void Differences::add_lone_row(const TraceRow& row, bool is_new) {
    const std::string label = label_of(row);
    const std::string_view when = is_new ? "now" : "no longer";
    const std::string_view aspect = is_new ? "new" : "gone";
    switch (row.kind) {
        case RowKind::Event:
            add(row, "count", fmt::format("{} {} happens", label, when));
            break;
        case RowKind::Cycle:
            add(row, aspect, fmt::format("{} {} closes a cycle", label, when));
            break;
        case RowKind::Removal:
            add(row, "removal",
                is_new ? fmt::format("{}: now {} (before, nothing was removed)", label,
                                     row["removal"].text)
                       : fmt::format("{}: now nothing is removed (before, {})", label,
                                     row["removal"].text));
            break;
        case RowKind::Mesh:
            add(row, aspect, fmt::format("{}: this mesh is {}", label, aspect));
            break;
        case RowKind::Prerequisites:
            add(row, aspect,
                fmt::format("{}: {} depends on {}", label, when,
                            listed(row["prerequisites"].names)));
            break;
        default:
            add(row, aspect,
                fmt::format("{}: {} {}", label, is_new ? "new, with" : "gone; it had",
                            count_in(row)));
    }
}

std::string Differences::line_for(const Difference& difference, const CountsByName& totals) const {
    const ChangedThing& thing = difference.thing;
    if (difference.first_frame == 0) {
        return difference.sentence;
    }
    const std::string first = clock_.describe(difference.first_frame);
    if (difference.frames == 1) {
        return fmt::format("{}: {}", first, difference.sentence);
    }
    if (thing.aspect == "count" && thing.kind == RowKind::Tick) {
        return fmt::format("{}: {}; first differs in {}", thing.name,
                           describe_counts("tick", totals.at(thing.name)), first);
    }
    if (thing.aspect == "count") {
        return fmt::format("the event {} happens {}; first differs in {}", difference.rest,
                           describe_counts("time", totals.at(difference.rest)), first);
    }
    if (thing.aspect == "more" || thing.aspect == "fewer") {
        return fmt::format("the trace has {} {} frames, {}from {}", difference.frames, thing.aspect,
                           thing.aspect == "more" ? "" : "missing ", first);
    }
    return fmt::format("{}: {}, and likewise on {}", first, difference.sentence,
                       counted(difference.frames - 1, "later frame"));
}

void Differences::tell(const CountsByName& totals, std::vector<std::string>& lines,
                       std::vector<ChangedThing>& things) const {
    std::map<std::pair<ChangedThing, bool>, std::size_t> group_of;
    std::vector<std::vector<const Difference*>> groups;
    for (const Difference& difference : all_) {
        ChangedThing alike = difference.thing;
        alike.name = name_of_all_copies(alike.name);
        // The events of one action and one target share a line, whoever causes them. But one that
        // comes is not folded into one that goes.
        const bool goes = alike.action && difference.sentence.ends_with("no longer happens");
        const auto [entry, is_new] = group_of.try_emplace({alike, goes}, groups.size());
        (is_new ? groups.emplace_back() : groups[entry->second]).push_back(&difference);
    }
    std::size_t of_frames = 0;
    std::size_t of_end = 0;
    std::size_t untold = 0;
    for (const std::vector<const Difference*>& group : groups) {
        const Difference& first = *group.front();
        if (first.first_frame == 0 ? ++of_end > kMostLinesOfEnd
                                   : ++of_frames > kMostLinesOfFrames) {
            ++untold;
            continue;
        }
        std::string line = line_for(first, totals);
        if (group.size() > 1 && group[1]->thing.name == first.thing.name) {
            line += fmt::format("; and {} more like it", group.size() - 1);
        } else if (group.size() > 1) {
            line += "; much the same for " + group[1]->thing.name;
            line += group.size() > 2 ? fmt::format(" and {} more", group.size() - 2) : "";
        }
        lines.push_back(std::move(line));
        things.push_back(first.thing);
    }
    if (untold > 0) {
        lines.push_back(fmt::format("and {}", counted(untold, "more difference")));
    }
}

}  // namespace ticksim
