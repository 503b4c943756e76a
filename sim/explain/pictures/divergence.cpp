#include "sim/explain/pictures/pictures.hpp"

#include <algorithm>
#include <span>

#include "sim/base/text.hpp"
#include "sim/load/values/numbers.hpp"
#include "sim/trace/golden.hpp"

namespace ticksim {
namespace {

using RowMark = SideBySide::Mark;

constexpr std::size_t kRowsOfContext = 8;
constexpr std::size_t kMostIdsBesideEachOther = 12;

struct AlignedPair {
    RowMark mark{};
    const TraceRow* golden = nullptr;
    const TraceRow* run = nullptr;
};

// Sets rows with one key beside each other, and marks as few as it can as moved.
std::vector<AlignedPair> align_rows(const TraceRows& golden, const TraceRows& run) {
    const Pairing pairing = pair_rows(golden, run);
    const std::vector<bool> is_in_step = kept_their_order(pairing.old_place_of);
    std::vector<AlignedPair> pairs;
    std::uint32_t next_old = 0;
    const auto catch_up = [&](std::size_t old_place) {
        for (; next_old < old_place; ++next_old) {
            const bool is_gone = std::ranges::binary_search(pairing.only_old, next_old);
            pairs.push_back({is_gone ? RowMark::Gone : RowMark::Moved, &golden[next_old]});
        }
    };
    for (std::size_t place = 0; place < run.size(); ++place) {
        const std::uint32_t old_place = pairing.old_place_of[place];
        const TraceRow& now = run[place];
        if (is_in_step[place]) {
            catch_up(old_place);
            const TraceRow& was = golden[next_old++];
            pairs.push_back(
                {was.facts == now.facts ? RowMark::Same : RowMark::Changed, &was, &now});
        } else {
            pairs.push_back(
                {old_place == kUnpaired ? RowMark::New : RowMark::Moved, nullptr, &now});
        }
    }
    catch_up(golden.size());
    return pairs;
}

// Empty if the fact is. Where a list is too long to show whole, it names the ids that `other`
// lacks.
std::string show_fact(const Fact& fact, const Fact& other) {
    std::string text = fact.text + listed(fact.names, fact.names.size());
    if (text.empty() && fact.digest && fact.digest->count > 0) {
        text = fmt::format("{} in all, digest {}", fact.digest->count, hex(fact.digest->hash, 16));
    } else if (text.empty() && !(fact.ids.empty() && other.ids.empty())) {
        text = fmt::format("[{}]", listed(fact.ids, kMostIdsBesideEachOther));
    }
    if (fact.ids.size() > kMostIdsBesideEachOther) {
        const std::vector<InstanceId> rest = only_in_first(fact.ids, other.ids);
        text += rest.empty() ? "" : "; only here: " + listed(rest);
    }
    const bool speaks_for_itself = fact.key == "group" || fact.key == "removal";
    return text.empty() || speaks_for_itself ? text : label_of(fact) + " " + text;
}

// `rows` is the list that `row` is in. A frame's ticks follow its first row, and so are numbered.
SideBySide::Cell cell_of(const TraceRow* row, const TraceRows& rows, const TraceRow* other) {
    if (row == nullptr) {
        return {};
    }
    SideBySide::Cell cell{
        .place = row->kind == RowKind::Tick ? std::to_string(row - rows.data()) : "",
        .subject = label_of(*row),
        .detail = row->kind == RowKind::Cycle ? "closes a cycle" : ""};
    for (const Fact& fact : row->facts) {
        const std::string text = show_fact(fact, other != nullptr ? (*other)[fact.key] : fact);
        cell.detail += (cell.detail.empty() || text.empty() ? "" : ", ") + text;
    }
    return cell;
}

// The frame by which two entries of a summary surely differ, if they tell one. Either may be null.
std::optional<FrameNumber> frame_of_difference(const TraceRow* was, const TraceRow* now) {
    const TraceRow none{};
    const TraceRow& one = was != nullptr ? *was : none;
    const TraceRow& other = now != nullptr ? *now : none;
    const auto lesser = [&](std::string_view key) {
        std::optional<FrameNumber> least;
        for (const TraceRow* row : {&one, &other}) {
            if (const auto frame = parse_whole_number((*row)[key].text).value) {
                least = std::min<FrameNumber>(*frame, least.value_or(*frame));
            }
        }
        return least;
    };
    const auto has_none_in_common = [&](std::string_view key) {
        const std::vector<std::string_view> words = split(one[key].text, ',');
        return !one[key].text.empty() && std::ranges::none_of(words, [&](std::string_view word) {
            return other[key].text.find(trimmed(word)) != npos;
        });
    };
    const bool has_one_dt = (one["dt"].text + other["dt"].text).find(' ') == npos;
    if (one["from"] != other["from"] || has_none_in_common("groups") ||
        (has_one_dt && one["dt"] != other["dt"])) {
        return lesser("from");
    }
    for (const std::string_view key : {"to", "frames"}) {
        if (one[key] != other[key] && lesser(key)) {
            return *lesser(key) + 1;
        }
    }
    return std::nullopt;
}

void read_rows_of_run(const TraceDiff& diff, SideBySide& sides) {
    for (const auto& [mark, was, now] : align_rows(diff.rows_of_run[0], diff.rows_of_run[1])) {
        const TraceRow& row = now != nullptr ? *now : *was;
        sides.is_summary = sides.is_summary || row.kind == RowKind::RunTotals;
        if (mark == RowMark::Same || mark == RowMark::Moved) {
            continue;
        }
        if (const std::optional<FrameNumber> frame = frame_of_difference(was, now)) {
            sides.frame = std::min(*frame, sides.frame.value_or(*frame));
        }
        for (const Fact& fact : row.facts) {
            if (mark == RowMark::Changed && !fact.digest && !(*was)[fact.key].digest) {
                const std::vector<InstanceId>& old_ids = (*was)[fact.key].ids;
                for (const auto& ids :
                     {only_in_first(fact.ids, old_ids), only_in_first(old_ids, fact.ids)}) {
                    for (const InstanceId id : std::span(ids).first(
                             std::min(ids.size(), PageBudget::kInstancesPerMesh))) {
                        sides.instances[row.name].insert(id);
                    }
                }
            }
        }
    }
}

}  // namespace

std::optional<SideBySide> first_divergence(const TraceDiff& diff) {
    if (diff.lines.empty()) {
        return std::nullopt;
    }
    const TraceRows before = diff.first_rows(TraceSide::Old);
    const TraceRows after = diff.first_rows(TraceSide::New);
    const std::vector<AlignedPair> pairs = align_rows(before, after);
    const auto is_near_a_difference = [&](std::size_t place) {
        const std::size_t first = place - std::min(place, kRowsOfContext);
        const std::size_t end = std::min(pairs.size(), place + kRowsOfContext + 1);
        return std::ranges::any_of(
            std::span(pairs).subspan(first, end - first),
            [](const AlignedPair& pair) { return pair.mark != RowMark::Same; });
    };
    std::vector<SideBySide::Row> rows;
    std::size_t place = 0;
    const auto skip = [&](std::size_t count, std::string_view noun) {
        rows.push_back({.mark = RowMark::Skipped, .golden = {.subject = counted(count, noun)}});
        place += count;
    };
    while (place < pairs.size()) {
        std::size_t far = 0;
        while (place + far < pairs.size() && !is_near_a_difference(place + far)) {
            ++far;
        }
        if (far > 0) {
            skip(far, "equal line");
        } else if (rows.size() >= PageBudget::kLinesSideBySide) {
            skip(pairs.size() - place, "more line");
        } else {
            const auto [mark, golden, run] = pairs[place++];
            rows.push_back({mark, cell_of(golden, before, run), cell_of(run, after, golden)});
        }
    }
    SideBySide sides{.frame = diff.frame, .rows = std::move(rows)};
    read_rows_of_run(diff, sides);
    return sides;
}

std::optional<SideBySide> first_divergence(const Scenario& scenario, ByteSource& golden,
                                           bool ignore_luck) {
    return first_divergence(diff_against(scenario, golden, ignore_luck));
}

}  // namespace ticksim
