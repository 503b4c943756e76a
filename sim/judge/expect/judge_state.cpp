#include <algorithm>
#include <vector>

#include "sim/base/text.hpp"
#include "sim/judge/expect/judge.hpp"
#include "sim/model/spawning.hpp"

namespace ticksim {
namespace {

std::string_view enabled_or_disabled(bool enabled) { return enabled ? "enabled" : "disabled"; }

// Judges `enabled`, `interval` and `alive`. A pattern stands for its matches that are alive.
class StateJudge final : public Judge {
public:
    StateJudge(const Scenario& scenario, const ExpectState& claim)
        : scenario_(scenario), claim_(claim) {
        for (const auto& [text, matches] : claim.subject.patterns) {
            patterns_.push_back({text, MatchLookup(scenario, matches)});
        }
    }

    FrameRange frames() const override {
        return claim_.window.value_or(FrameRange{scenario_.frames, scenario_.frames});
    }

    Verdict on_frame(FrameView& view, const World& world) override {
        frame_ = view.frame().number;
        if (claim_.alive) {
            return judge_alive(world);
        }
        if (frame_ > frames().from) {
            return judge_what_changed(view.frame(), world);
        }
        std::vector<ObjectId> subjects = world.living(claim_.subject.matches);
        subjects.insert(subjects.end(), claim_.subject.named.begin(), claim_.subject.named.end());
        for (const ObjectId id : subjects) {
            if (Verdict verdict = judge_function(id, world)) {
                return verdict;
            }
        }
        return std::nullopt;
    }

    Verdict on_end(const std::vector<MeshState>& /*meshes*/) override {
        const auto unmet = std::ranges::find(patterns_, false, &Pattern::has_matched);
        if (claim_.alive || unmet == patterns_.end()) {
            return std::nullopt;
        }
        return failure(unmet->text + " to exist", "none is alive");
    }

private:
    struct Pattern {
        std::string text;
        MatchLookup matches;
        bool has_matched = false;
    };

    Failure failure(std::string_view wanted, std::string_view found) const {
        return {fmt::format("expected {} at the end of {}, but {}", wanted,
                            scenario_.clock.describe(frame_), found),
                {}};
    }

    Verdict judge_alive(const World& world) const {
        std::vector<ObjectId> living = world.living(claim_.subject.matches);
        std::ranges::sort(living);
        const std::int64_t alive = std::unique(living.begin(), living.end()) - living.begin();
        if (claim_.alive->contains(alive)) {
            return std::nullopt;
        }
        return failure(
            fmt::format("{} of {} to be alive", describe(*claim_.alive), claim_.subject.label),
            fmt::format("{} {}", alive, alive == 1 ? "is" : "are"));
    }

    Verdict judge_function(ObjectId id, const World& world) {
        bool is_subject = std::ranges::binary_search(claim_.subject.named, id);
        for (Pattern& pattern : patterns_) {
            if (pattern.matches.contains(id) &&
                world.life(*scenario_.ticks[id].actor) == ActorLife::Alive) {
                is_subject = pattern.has_matched = true;
            }
        }
        if (!is_subject) {
            return std::nullopt;
        }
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
    Verdict judge_what_changed(const Frame& frame, const World& world) {
        std::vector<ActorId> changed;
        for (const EventRecord& event : frame.events) {
            if (event.target && scenario_.ticks[*event.target].actor) {
                changed.push_back(*scenario_.ticks[*event.target].actor);
            }
        }
        for (const ObjectId tick : frame.staggered_starts) {
            changed.push_back(*scenario_.ticks[tick].actor);
        }
        std::ranges::sort(changed, {}, [&](ActorId actor) {
            return declaration_order(scenario_, scenario_.actors[actor].ticks.first);
        });
        changed.erase(std::unique(changed.begin(), changed.end()), changed.end());
        for (const ActorId actor : changed) {
            for (const ObjectId id : scenario_.actors[actor].ticks) {
                if (Verdict verdict = judge_function(id, world)) {
                    return verdict;
                }
            }
        }
        return std::nullopt;
    }

    const Scenario& scenario_;
    const ExpectState& claim_;
    FrameNumber frame_ = 0;
    std::vector<Pattern> patterns_;
};

}  // namespace

std::unique_ptr<Judge> make_judge(const Scenario& scenario, const ExpectState& claim) {
    return std::make_unique<StateJudge>(scenario, claim);
}

}  // namespace ticksim
