#include "sim/trace/diff/diff_ticks.hpp"

#include "sim/base/text.hpp"

namespace ticksim {
namespace {

// The ticks that both frames have in the same group, in the new order.
struct SharedTicks {
    std::vector<TickId> ticks;
    std::vector<std::uint32_t> old_places;
};

void report_moves(const SharedTicks& shared, FrameNumber frame, const Names& names,
                  DifferenceLog& differences) {
    const auto& ticks = shared.ticks;
    const std::vector<bool> unmoved = kept_their_order(shared.old_places);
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
            next_unmoved < ticks.size() && shared.old_places[next_unmoved] < shared.old_places[at];
        differences.add({Change::Order, ticks[at]}, frame, [&] {
            return is_earlier ? fmt::format("{} now ticks before {} (it was after)",
                                            names[ticks[at]], names[ticks[next_unmoved]])
                              : fmt::format("{} now ticks after {} (it was before)",
                                            names[ticks[at]], names[ticks[last_unmoved]]);
        });
    }
}

// Says how often something ticks in each of two frames. A timer can fire many times in one.
class TicksInFrame {
public:
    TicksInFrame(const Frame& before, const Frame& after) : before_(before), after_(after) {}

    std::string describe(TickId tick, const Names& names) {
        if (counts_.empty()) {
            for (const TickRecord& record : before_.ticks) {
                ++counts_[record.tick].first;
            }
            for (const TickRecord& record : after_.ticks) {
                ++counts_[record.tick].second;
            }
        }
        const auto [was, now] = counts_.at(tick);
        if (was == 0 || now == 0) {
            return names[tick] + (was == 0 ? " now ticks (it did not)" : " no longer ticks");
        }
        return fmt::format("{} now ticks {} (it was {})", names[tick], counted(now, "time"), was);
    }

private:
    const Frame& before_;
    const Frame& after_;
    std::map<TickId, std::pair<std::size_t, std::size_t>> counts_;  // Made when first needed.
};

}  // namespace

Pairing pair_ticks(const Frame& before, const Frame& after) {
    return pair_up(before.ticks, after.ticks, [](const TickRecord& tick) { return tick.tick; });
}

bool diff_ticks(const Frame& before, const Frame& after, const Names& names, const LuckJudge* luck,
                DifferenceLog& differences) {
    const FrameNumber frame = after.number;
    const Pairing pairing = pair_ticks(before, after);
    TicksInFrame counts(before, after);
    const auto report_count = [&](TickId tick) {
        differences.add({Change::TickCount, tick}, frame,
                        [&] { return counts.describe(tick, names); });
    };

    SharedTicks shared;
    for (std::size_t place = 0; place < after.ticks.size(); ++place) {
        const TickRecord& tick = after.ticks[place];
        if (pairing.old_place_of[place] == kUnpaired) {
            report_count(tick.tick);
            continue;
        }
        const TickRecord& old = before.ticks[pairing.old_place_of[place]];
        if (tick.step == old.step) {
            shared.ticks.push_back(tick.tick);
            shared.old_places.push_back(pairing.old_place_of[place]);
        } else {
            differences.add({Change::Group, tick.tick}, frame, [&] {
                return fmt::format("{} now ticks in {} (it was in {})", names[tick.tick],
                                   word_for(tick.step), word_for(old.step));
            });
        }
        // A dt that only follows the frame's delta is told with the delta.
        if (tick.dt != old.dt && (tick.dt != after.delta || old.dt != before.delta)) {
            differences.add({Change::Dt, tick.tick}, frame, [&] {
                return fmt::format("{} now has dt {} (it was {})", names[tick.tick], tick.dt,
                                   old.dt);
            });
        }
    }
    for (const std::uint32_t place : pairing.only_old) {
        report_count(before.ticks[place].tick);
    }
    const bool is_reordered = !std::ranges::is_sorted(shared.old_places);
    if (is_reordered && (luck == nullptr || !luck->allows_tick_order(pairing))) {
        report_moves(shared, frame, names, differences);
    }
    return is_reordered;
}

}  // namespace ticksim
