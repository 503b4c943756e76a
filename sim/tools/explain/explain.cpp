#include "sim/tools/explain/explain.hpp"

#include "sim/engine/world/world.hpp"
#include "sim/tools/explain/tick_explainer.hpp"

namespace ticksim {

Explanation explain_ticks(const Scenario& scenario, const std::vector<TickId>& ticks,
                          std::optional<FrameNumber> frame) {
    for (const TickId tick : ticks) {
        if (is_play_event(scenario.ticks[tick].kind)) {
            return {fmt::format("{} is not a tick. Its events happen right {}.",
                                scenario.names[tick],
                                scenario.ticks[tick].kind == TickKind::BeginPlay
                                    ? "after its actor has begun play"
                                    : "before its actor is destroyed")};
        }
    }
    Diagnostics unheard;
    World world(scenario, {}, unheard);
    world.watch(ticks);
    FrameView view(scenario);
    Dependencies dependencies(scenario);
    TickExplainer explainer(scenario, ticks, frame);
    bool needs_more = true;
    for (FrameNumber number = 1; needs_more && number <= scenario.frames; ++number) {
        const Frame& latest = world.step(true);
        view.show(latest, world.reasons());
        dependencies.show(world.reasons());
        needs_more = explainer.on_frame({view, dependencies, world});
    }
    return explainer.finish();
}

}  // namespace ticksim
