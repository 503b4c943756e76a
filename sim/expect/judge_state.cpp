#include <algorithm>
#include <set>

#include "sim/base/text.hpp"
#include "sim/expect/judge.hpp"
#include "sim/expect/tick_claims.hpp"

namespace ticksim {
namespace {

std::string_view enabled_or_disabled(bool enabled) { return enabled ? "enabled" : "disabled"; }

// Judges `enabled`, `interval` and `alive`.
class StateJudge final : public Judge {
public:
    StateJudge(const Scenario& scenario, const ExpectState& claim)
        : scenario_(scenario), claim_(claim) {}

    FrameRange frames() const override {
        return claim_.window.value_or(FrameRange{scenario_.frames, scenario_.frames});
    }

    Verdict on_frame(FrameView& view, const WorldState& world) override {
        frame_ = view.frame().number;
        if (claim_.alive) {
            return judge_alive(world);
        }
        if (frame_ > frames().from) {
            return judge_what_changed(view.frame(), world);
        }
        for (const Match match : scenario_.matches[claim_.subject.matches]) {
            if (Verdict verdict = judge_function(match.id, world)) {
                return verdict;
            }
        }
        return std::nullopt;
    }

    Verdict on_end(const std::vector<MeshState>& /*meshes*/) override {
        if (has_judged_ || claim_.alive || (claim_.enabled == false && !claim_.interval)) {
            return std::nullopt;
        }
        return failure(claim_.subject.label + " to exist", "none has been spawned");
    }

private:
    Failure failure(std::string_view wanted, std::string_view found) const {
        return {fmt::format("expected {} at the end of {}, but {}", wanted,
                            scenario_.clock.describe(frame_), found),
                {}};
    }

    Verdict judge_alive(const WorldState& world) const {
        const std::int64_t alive =
            std::ranges::count_if(scenario_.matches[claim_.subject.matches], [&](Match match) {
                return world.life(*scenario_.ticks[match.id].actor) == ActorLife::Alive;
            });
        if (claim_.alive->contains(alive)) {
            return std::nullopt;
        }
        return failure(
            fmt::format("{} of {} to be alive", describe(*claim_.alive), claim_.subject.label),
            fmt::format("{} {}", alive, alive == 1 ? "is" : "are"));
    }

    Verdict judge_function(TickId id, const WorldState& world) {
        // An actor that is spawned from a class does not exist until then.
        const ActorId actor = *scenario_.ticks[id].actor;
        if (scenario_.actors[actor].is_from_class && world.life(actor) == ActorLife::Unspawned &&
            !std::ranges::binary_search(claim_.subject.named, id)) {
            return std::nullopt;
        }
        has_judged_ = true;
        const TickFunction& function = world.function(id);
        const std::string& name = scenario_.names[id];
        if (claim_.enabled && function.is_enabled() != *claim_.enabled) {
            return failure(fmt::format("{} to be {}", name, enabled_or_disabled(*claim_.enabled)),
                           fmt::format("it is {}", enabled_or_disabled(!*claim_.enabled)));
        }
        if (claim_.interval && function.interval != *claim_.interval) {
            return failure(fmt::format("{} to have the interval {}", name, *claim_.interval),
                           fmt::format("it has {}", function.interval));
        }
        return std::nullopt;
    }

    // Only an event on its actor or a staggered start changes a function. So after a window's first
    // frame, the rest of a large pool need not be looked at again.
    Verdict judge_what_changed(const Frame& frame, const WorldState& world) {
        if (subject_.empty()) {
            for (const Match match : scenario_.matches[claim_.subject.matches]) {
                subject_.push_back(match.id);
            }
            std::ranges::sort(subject_);
        }
        std::set<ActorId> changed;
        for (const EventRecord& event : frame.events) {
            if (event.target && scenario_.ticks[*event.target].actor) {
                changed.insert(*scenario_.ticks[*event.target].actor);
            }
        }
        const auto starts = std::ranges::lower_bound(scenario_.staggered_starts, frame.number, {},
                                                     &StaggeredStart::frame);
        for (auto start = starts;
             start != scenario_.staggered_starts.end() && start->frame == frame.number; ++start) {
            changed.insert(*scenario_.ticks[start->tick].actor);
        }
        for (const ActorId actor : changed) {
            for (const TickId id : scenario_.actors[actor].ticks) {
                Verdict verdict = std::ranges::binary_search(subject_, id)
                                      ? judge_function(id, world)
                                      : std::nullopt;
                if (verdict) {
                    return verdict;
                }
            }
        }
        return std::nullopt;
    }

    const Scenario& scenario_;
    const ExpectState& claim_;
    FrameNumber frame_ = 0;
    bool has_judged_ = false;
    std::vector<TickId> subject_;  // Ascending; made when first needed.
};

}  // namespace

std::unique_ptr<Judge> make_judge(const Scenario& scenario, const ExpectState& claim) {
    return std::make_unique<StateJudge>(scenario, claim);
}

}  // namespace ticksim
