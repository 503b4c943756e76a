#include <algorithm>

#include "sim/expect/judge.hpp"
#include "sim/base/text.hpp"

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
            return Failure{concat("expected ", wanted, " at the end of frame ", view.frame().number,
                                  ", but ", found),
                           {}};
        };
        std::int64_t alive = 0;
        for (const Match match : scenario_.matches[claim_.subject.matches]) {
            const std::string& name = scenario_.names[match.id];
            if (claim_.enabled && world.function(match.id).is_enabled() != *claim_.enabled) {
                return failure(concat(name, " to be ", enabled_or_disabled(*claim_.enabled)),
                               concat("it is ", enabled_or_disabled(!*claim_.enabled)));
            }
            if (claim_.interval && world.function(match.id).interval != *claim_.interval) {
                return failure(concat(name, " to have the interval ", *claim_.interval),
                               concat("it has ", world.function(match.id).interval));
            }
            alive += world.life(*scenario_.ticks[match.id].actor) == ActorLife::Alive ? 1 : 0;
        }
        if (claim_.alive && alive != *claim_.alive) {
            return failure(concat(*claim_.alive, " of ", claim_.subject.label, " to be alive"),
                           concat(alive, alive == 1 ? " is" : " are"));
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
