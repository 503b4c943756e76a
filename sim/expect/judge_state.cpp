#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/expect/judge.hpp"

namespace ticksim {
namespace {

std::string_view enabled_or_disabled(bool enabled) { return enabled ? "enabled" : "disabled"; }

class StateJudge final : public Judge {
public:
    StateJudge(const Scenario& scenario, const ExpectState& claim)
        : scenario_(scenario), claim_(claim) {}

    FrameRange frames() const override {
        return one_frame_or_all(claim_.frame.value_or(scenario_.frames));
    }

    Verdict on_frame(FrameView& view, const WorldState& world) override {
        const auto failure = [&](std::string_view wanted, std::string_view found) {
            return Failure{fmt::format("expected {} at the end of frame {}, but {}", wanted,
                                       view.frame().number, found),
                           {}};
        };
        std::int64_t alive = 0;
        for (const Match match : scenario_.matches[claim_.subject.matches]) {
            const std::string& name = scenario_.names[match.id];
            if (claim_.enabled && world.function(match.id).is_enabled() != *claim_.enabled) {
                return failure(
                    fmt::format("{} to be {}", name, enabled_or_disabled(*claim_.enabled)),
                    fmt::format("it is {}", enabled_or_disabled(!*claim_.enabled)));
            }
            if (claim_.interval && world.function(match.id).interval != *claim_.interval) {
                return failure(fmt::format("{} to have the interval {}", name, *claim_.interval),
                               fmt::format("it has {}", world.function(match.id).interval));
            }
            alive += world.life(*scenario_.ticks[match.id].actor) == ActorLife::Alive ? 1 : 0;
        }
        if (claim_.alive && alive != *claim_.alive) {
            return failure(fmt::format("{} of {} to be alive", *claim_.alive, claim_.subject.label),
                           fmt::format("{}{}", alive, alive == 1 ? " is" : " are"));
        }
        return std::nullopt;
    }

private:
    const Scenario& scenario_;
    const ExpectState& claim_;
};

}  // namespace

std::unique_ptr<Judge> make_judge(const Scenario& scenario, const ExpectState& claim) {
    return std::make_unique<StateJudge>(scenario, claim);
}

}  // namespace ticksim
