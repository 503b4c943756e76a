#include "sim/tools/explain/explain.hpp"

#include "sim/run/run.hpp"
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
    Run run(scenario);
    run.record_all_reasons().world().keep_all();
    run.world().watch(ticks);
    TickExplainer explainer(run.scenario(), ticks, frame);
    for (bool needs_more = true; needs_more && run.advance();) {
        needs_more = explainer.on_frame({run.view(), run.view().dependencies(), run.world()});
    }
    return explainer.finish();
}

}  // namespace ticksim
