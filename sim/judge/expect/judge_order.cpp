#include <algorithm>
#include <utility>

#include "sim/base/text.hpp"
#include "sim/judge/expect/judge.hpp"
#include "sim/model/spawning.hpp"
#include "sim/order/dependencies.hpp"

namespace ticksim {
namespace {

class OrderJudge final : public Judge {
public:
    OrderJudge(const Scenario& scenario, const ExpectOrder& claim)
        : frames_(claim.frames),
          allow_luck_(claim.allow_luck),
          scenario_(scenario),
          claim_(claim),
          has_ticked_(claim.members.size()),
          ticking_(claim.members.size()) {
        const std::optional<ObjectId> earlier = only_match(scenario, claim.members.front().matches);
        const std::optional<ObjectId> later = only_match(scenario, claim.members.back().matches);
        if (claim.members.size() == 2 && earlier && later) {
            only_pair_ = TickPair{*earlier, *later};
        }
    }

    FrameRange frames() const override { return frames_; }
    bool needs_reasons() const override { return !allow_luck_; }

    Verdict on_frame(FrameView& view, const World& /*world*/) override {
        if (std::exchange(has_seen_a_frame_, true) && view.frame().repeats_ticks) {
            return std::nullopt;  // The same ticks passed in the frame before.
        }
        if (has_checked_ && only_pair_ && holds_for(*only_pair_, view)) {
            return std::nullopt;
        }
        for (std::size_t i = 0; i < ticking_.size(); ++i) {
            list_those_that_tick(claim_.members[i], view, ticking_[i]);
            has_ticked_[i] = has_ticked_[i] || !ticking_[i].empty();
        }
        if (std::ranges::any_of(ticking_, &std::vector<ObjectId>::empty)) {
            return std::nullopt;
        }
        has_checked_ = true;
        Verdict verdict;
        for (std::size_t i = 1; !verdict && i < ticking_.size(); ++i) {
            verdict = judge_sequence(ticking_[i - 1], ticking_[i], view);
        }
        for (std::size_t i = 1; !verdict && !allow_luck_ && i < ticking_.size(); ++i) {
            if (const auto pairs = view.guarantees().find_luck(ticking_[i - 1], ticking_[i]);
                !pairs.empty()) {
                verdict = only_by_luck(pairs.front(), view.frame());
            }
        }
        return verdict;
    }

    Verdict on_end(const std::vector<MeshState>& /*meshes*/) override {
        if (has_checked_) {
            return std::nullopt;
        }
        std::vector<std::string_view> labels;
        const std::string window = describe_window(claim_.frames, scenario_.clock);
        std::string cause = fmt::format("they never all tick in one frame{}", window);
        for (std::size_t i = 0; i < claim_.members.size(); ++i) {
            labels.emplace_back(claim_.members[i].label);
            if (!has_ticked_[i]) {
                cause = fmt::format("{} {}{}", labels.back(),
                                    window.empty() ? "never ticks" : "does not tick", window);
            }
        }
        return Failure{fmt::format("expected the order {}, but {}", listed(labels), cause), {}};
    }

private:
    // A level may have thousands of orders of two names. This lets those pass without making lists;
    // if it says no, the general code words the failure. Also true if one of the two does not tick.
    bool holds_for(TickPair pair, FrameView& view) const {
        const std::uint32_t first = view.first_tick_of(pair.earlier);
        const std::uint32_t second = view.first_tick_of(pair.later);
        if (first == kNoIndex || second == kNoIndex) {
            return true;
        }
        return first < second &&
               (allow_luck_ || view.guarantees().is_guaranteed(pair.earlier, pair.later));
    }

    // In the order they ran. A timer's first call stands for the rest.
    static void list_those_that_tick(const Subject& member, FrameView& view,
                                     std::vector<ObjectId>& ticking) {
        ticking.clear();
        for (const std::uint32_t position : view.ticks_of(member.matches)) {
            if (const ObjectId tick = view.frame().ticks[position].tick;
                view.first_tick_of(tick) == position) {
                ticking.push_back(tick);
            }
        }
    }

    Verdict judge_sequence(const std::vector<ObjectId>& earlier, const std::vector<ObjectId>& later,
                           FrameView& view) const {
        const auto position_of = [&](ObjectId tick) { return view.first_tick_of(tick); };
        const ObjectId last = earlier.back();
        const ObjectId first = later.front();
        if (position_of(last) < position_of(first)) {
            return std::nullopt;
        }
        const auto where = [&](ObjectId tick) {
            return fmt::format("{} is number {} ({})", scenario_.names[tick], position_of(tick) + 1,
                               word_for(view.frame().ticks[position_of(tick)].step));
        };
        return Failure{
            fmt::format("expected {} to tick before {}, but in {} {} and {}", scenario_.names[last],
                        scenario_.names[first], scenario_.clock.describe(view.frame().number),
                        where(first), where(last)),
            last == first ? "two patterns of this order match it" : ""};
    }

    Failure only_by_luck(TickPair pair, const Frame& frame) const {
        const std::string& earlier = scenario_.names[pair.earlier];
        const std::string& later = scenario_.names[pair.later];
        std::string cure;
        if (!is_tick_function(scenario_.ticks[pair.earlier].kind) ||
            !is_tick_function(scenario_.ticks[pair.later].kind)) {
            cure =
                "only tick functions take part in dependencies; move one to another group or step, "
                "or accept luck";
        } else if (frame.paused) {
            cure =
                "a paused frame ignores groups and dependencies; pick another 'frame', or accept "
                "luck";
        } else if (!frame.cycles.empty()) {
            cure =
                "a dependency on a cycle promises nothing; break the cycle, add a dependency, or "
                "accept luck";
        } else {
            cure = fmt::format("{}, or accept luck", advise_wait(scenario_, pair));
        }
        return {fmt::format("expected {} to be guaranteed before {}, but in {} it comes "
                            "first only by luck",
                            earlier, later, scenario_.clock.describe(frame.number)),
                fmt::format("{} with 'allow_luck: true'", cure)};
    }

    // All that a frame needs for an order of two names. A level may have thousands of those, so
    // these are kept together, which spares the cache.
    FrameRange frames_;
    std::optional<TickPair> only_pair_;
    bool allow_luck_;
    bool has_seen_a_frame_ = false;
    bool has_checked_ = false;

    const Scenario& scenario_;
    const ExpectOrder& claim_;
    std::vector<bool> has_ticked_;

    // For each member, those of it that tick in the frame.
    std::vector<std::vector<ObjectId>> ticking_;
};

}  // namespace

std::unique_ptr<Judge> make_judge(const Scenario& scenario, const ExpectOrder& claim) {
    return std::make_unique<OrderJudge>(scenario, claim);
}

}  // namespace ticksim
