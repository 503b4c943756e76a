#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/expect/judge.hpp"

namespace ticksim {
namespace {

class OrderJudge final : public Judge {
public:
    OrderJudge(const Scenario& scenario, const ExpectOrder& claim)
        : scenario_(scenario), claim_(claim), has_ticked_(claim.members.size()) {}

    FrameRange frames() const override { return one_frame_or_all(claim_.frame); }
    bool needs_reasons() const override { return !claim_.allow_luck; }

    Verdict on_frame(FrameView& view, const WorldState& /*world*/) override {
        if (view.frame().repeats_ticks && !claim_.frame) {
            return std::nullopt;  // The same ticks passed in the frame before.
        }
        std::vector<std::vector<TickId>> members;
        for (const Subject& member : claim_.members) {
            members.push_back(those_that_tick(member, view));
            if (!members.back().empty()) {
                has_ticked_[members.size() - 1] = true;
            }
        }
        if (std::ranges::any_of(members, &std::vector<TickId>::empty)) {
            return std::nullopt;
        }
        has_checked_ = true;
        Verdict verdict;
        for (std::size_t i = 1; !verdict && i < members.size(); ++i) {
            verdict = judge_sequence(members[i - 1], members[i], view);
        }
        for (std::size_t i = 1; !verdict && !claim_.allow_luck && i < members.size(); ++i) {
            if (const auto pair = view.guarantees().find_luck(members[i - 1], members[i])) {
                verdict = only_by_luck(*pair, view.frame());
            }
        }
        return verdict;
    }

    Verdict on_end(const std::vector<MeshState>& /*meshes*/) override {
        if (has_checked_) {
            return std::nullopt;
        }
        std::vector<std::string_view> labels;
        std::string cause = "they never all tick in one frame";
        for (std::size_t i = 0; i < claim_.members.size(); ++i) {
            labels.emplace_back(claim_.members[i].label);
            if (!has_ticked_[i]) {
                cause = fmt::format("{}{}", labels.back(),
                                    claim_.frame
                                        ? fmt::format(" does not tick in frame {}", *claim_.frame)
                                        : " never ticks");
            }
        }
        return Failure{fmt::format("expected the order {}, but {}", listed(labels), cause), {}};
    }

private:
    std::vector<TickId> those_that_tick(const Subject& member, FrameView& view) const {
        std::vector<TickId> ticking;
        for (const Match match : scenario_.matches[member.matches]) {
            if (view.first_tick_of(match.id) != kNoIndex) {
                ticking.push_back(match.id);
            }
        }
        return ticking;
    }

    Verdict judge_sequence(const std::vector<TickId>& earlier, const std::vector<TickId>& later,
                           FrameView& view) const {
        const auto place_of = [&](TickId tick) { return view.first_tick_of(tick); };
        const TickId last = std::ranges::max(earlier, {}, place_of);
        const TickId first = std::ranges::min(later, {}, place_of);
        if (place_of(last) < place_of(first)) {
            return std::nullopt;
        }
        const auto where = [&](TickId tick) {
            return fmt::format("{} is number {} ({})", scenario_.names[tick], place_of(tick) + 1,
                               word_for(view.frame().ticks[place_of(tick)].step));
        };
        return Failure{fmt::format("expected {} to tick before {}, but in frame {} {} and {}",
                                   scenario_.names[last], scenario_.names[first],
                                   view.frame().number, where(first), where(last)),
                       last == first ? "two patterns of this order match it" : ""};
    }

    Failure only_by_luck(TickPair pair, const Frame& frame) const {
        const std::string& earlier = scenario_.names[pair.earlier];
        const std::string& later = scenario_.names[pair.later];
        std::string cure = fmt::format("give {} 'depends_on: {}', or accept luck", later, earlier);
        if (!is_tick_function(scenario_.ticks[pair.earlier].kind) ||
            !is_tick_function(scenario_.ticks[pair.later].kind)) {
            cure = "there is no promised order within this step; accept luck";
        } else if (frame.paused) {
            cure =
                "a paused frame ignores groups and dependencies; pick another 'frame', or accept "
                "luck";
        } else if (!frame.cycles.empty()) {
            cure =
                "a dependency on a cycle promises nothing; break the cycle, add a dependency, or "
                "accept luck";
        }
        return {fmt::format("expected {} to be guaranteed before {}, but in frame {} it comes "
                            "first only by luck",
                            earlier, later, frame.number),
                fmt::format("{} with 'allow_luck: true'", cure)};
    }

    const Scenario& scenario_;
    const ExpectOrder& claim_;
    std::vector<bool> has_ticked_;
    bool has_checked_ = false;
};

}  // namespace

std::unique_ptr<Judge> make_judge(const Scenario& scenario, const ExpectOrder& claim) {
    return std::make_unique<OrderJudge>(scenario, claim);
}

}  // namespace ticksim
