#include "sim/tools/pictures/alignment.hpp"

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/trace/pairing.hpp"

namespace ticksim {
namespace {

using RowMark = SideBySide::Mark;

constexpr std::size_t kRowsOfContext = 8;
constexpr std::size_t kMostAlignedRows = 1'000;

struct AlignedPair {
    RowMark mark{};
    const ComparedLine* golden = nullptr;
    const ComparedLine* run = nullptr;
};

std::vector<AlignedPair> pair_lines(const std::vector<ComparedLine>& golden,
                                    const std::vector<ComparedLine>& run) {
    const Pairing pairing = pair_up(
        golden, run, [](const ComparedLine& line) { return std::string_view(line.cell.subject); });
    const std::vector<bool> is_in_step = kept_their_order(pairing.old_place_of);
    std::vector<bool> is_gone(golden.size());
    for (const std::uint32_t place : pairing.only_old) {
        is_gone[place] = true;
    }
    std::vector<AlignedPair> pairs;
    std::size_t next_old = 0;
    const auto catch_up = [&](std::size_t old_place) {
        for (; next_old < old_place; ++next_old) {
            pairs.push_back(
                {is_gone[next_old] ? RowMark::Gone : RowMark::Moved, &golden[next_old]});
        }
    };
    for (std::size_t place = 0; place < run.size(); ++place) {
        const std::uint32_t old_place = pairing.old_place_of[place];
        const ComparedLine& now = run[place];
        if (is_in_step[place]) {
            catch_up(old_place);
            const ComparedLine& was = golden[next_old++];
            const bool is_same = was.cell.detail == now.cell.detail && was.unseen == now.unseen;
            pairs.push_back({is_same ? RowMark::Same : RowMark::Changed, &was, &now});
        } else {
            pairs.push_back(
                {old_place == kUnpaired ? RowMark::New : RowMark::Moved, nullptr, &now});
        }
    }
    catch_up(golden.size());
    return pairs;
}

}  // namespace

std::vector<SideBySide::Row> align(const std::vector<ComparedLine>& golden,
                                   const std::vector<ComparedLine>& run) {
    const std::vector<AlignedPair> pairs = pair_lines(golden, run);
    const auto is_near_a_difference = [&](std::size_t place) {
        const std::size_t first = place - std::min(place, kRowsOfContext);
        const std::size_t end = std::min(pairs.size(), place + kRowsOfContext + 1);
        return std::ranges::any_of(
            std::span(pairs).subspan(first, end - first),
            [](const AlignedPair& pair) { return pair.mark != RowMark::Same; });
    };
    const auto cell_of = [](const ComparedLine* line) {
        return line != nullptr ? line->cell : SideBySide::Cell{};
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
        } else if (rows.size() >= kMostAlignedRows) {
            skip(pairs.size() - place, "more line");
        } else {
            const AlignedPair& pair = pairs[place++];
            rows.push_back({pair.mark, cell_of(pair.golden), cell_of(pair.run)});
        }
    }
    return rows;
}

}  // namespace ticksim
