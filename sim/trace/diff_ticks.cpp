#include "sim/trace/diff_ticks.hpp"

#include "sim/base/text.hpp"
#include "sim/trace/pairing.hpp"

namespace ticksim {
namespace {

// A tick that both frames have in the same group, in the new order.
struct Shared {
    TickId tick{};
    std::uint32_t old_place = 0;
};

// Marks the most ticks that kept their order among themselves, so that the fewest count as moved.
std::vector<bool> longest_unmoved(const std::vector<Shared>& ticks) {
    std::vector<std::uint32_t> tails;  // The last tick of the best run of each length.
    std::vector<std::uint32_t> previous(ticks.size());
    for (std::uint32_t at = 0; at < ticks.size(); ++at) {
        const auto tail =
            std::ranges::lower_bound(tails, ticks[at].old_place, {},
                                     [&](std::uint32_t other) { return ticks[other].old_place; });
        previous[at] = tail == tails.begin() ? kUnpaired : *std::prev(tail);
        (tail == tails.end() ? tails.emplace_back() : *tail) = at;
    }
    std::vector<bool> unmoved(ticks.size());
    for (auto at = tails.back(); at != kUnpaired; at = previous[at]) {
        unmoved[at] = true;
    }
    return unmoved;
}

void report_moves(const std::vector<Shared>& ticks, FrameNumber frame, const Names& names,
                  Findings& findings) {
    const std::vector<bool> unmoved = longest_unmoved(ticks);
    std::size_t last_unmoved = 0;
    std::size_t next_unmoved = 0;
    for (std::size_t at = 0; at < ticks.size(); ++at) {
        if (unmoved[at]) {
            last_unmoved = at;
            continue;
        }
        while (next_unmoved < ticks.size() && (next_unmoved < at || !unmoved[next_unmoved])) {
            ++next_unmoved;
        }
        // Had it crossed neither of its unmoved neighbours, it would be unmoved itself.
        const bool is_earlier =
            next_unmoved < ticks.size() && ticks[next_unmoved].old_place < ticks[at].old_place;
        findings.add({Change::Order, ticks[at].tick}, frame, [&] {
            return fmt::format("{} now ticks {}{}{}", names[ticks[at].tick],
                               is_earlier ? "before " : "after ",
                               names[ticks[is_earlier ? next_unmoved : last_unmoved].tick],
                               is_earlier ? " (it was after)" : " (it was before)");
        });
    }
}

}  // namespace

bool diff_ticks(const Frame& before, const Frame& after, const Names& names,
                const LuckTest& is_luck, Findings& findings) {
    const FrameNumber frame = after.number;
    const Pairing pairing =
        pair_up(before.ticks, after.ticks, [](const TickRecord& tick) { return tick.tick; });
    const auto count_in = [](const Frame& either, TickId tick) {
        return std::ranges::count(either.ticks, tick, &TickRecord::tick);
    };
    const auto report_count = [&](Change change, const TickRecord& tick, std::string_view plainly) {
        findings.add({change, tick.tick}, frame, [&] {
            const bool is_plain = tick.step != Step::Timers || count_in(before, tick.tick) == 0 ||
                                  count_in(after, tick.tick) == 0;
            return fmt::format("{}{}", names[tick.tick],
                               is_plain ? std::string(plainly)
                                        : fmt::format(" now ticks {} (it was {})",
                                                      counted(count_in(after, tick.tick), "time"),
                                                      count_in(before, tick.tick)));
        });
    };

    std::vector<Shared> shared;
    for (std::size_t place = 0; place < after.ticks.size(); ++place) {
        const TickRecord& tick = after.ticks[place];
        if (pairing.old_place_of[place] == kUnpaired) {
            report_count(Change::TickAdded, tick, " now ticks (it did not)");
            continue;
        }
        const TickRecord& old = before.ticks[pairing.old_place_of[place]];
        if (tick.step == old.step) {
            shared.push_back({tick.tick, pairing.old_place_of[place]});
        } else {
            findings.add({Change::Group, tick.tick}, frame, [&] {
                return fmt::format("{} now ticks in {} (it was in {})", names[tick.tick],
                                   word_for(tick.step), word_for(old.step));
            });
        }
        // A dt that only follows the frame's delta is told with the delta.
        if (tick.dt != old.dt && (tick.dt != after.delta || old.dt != before.delta)) {
            findings.add({Change::Dt, tick.tick}, frame, [&] {
                return fmt::format("{} now has dt {} (it was {})", names[tick.tick], tick.dt,
                                   old.dt);
            });
        }
    }
    for (const std::uint32_t place : pairing.only_old) {
        report_count(Change::TickRemoved, before.ticks[place], " no longer ticks");
    }
    const bool is_reordered = !std::ranges::is_sorted(shared, {}, &Shared::old_place);
    if (is_reordered && !(is_luck && is_luck(before))) {
        report_moves(shared, frame, names, findings);
    }
    return is_reordered;
}

}  // namespace ticksim
