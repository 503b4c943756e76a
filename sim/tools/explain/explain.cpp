#include "sim/tools/explain/explain.hpp"

#include "sim/run/run.hpp"
#include "sim/tools/explain/mesh_replay.hpp"
#include "sim/tools/explain/tick_explainer.hpp"

namespace ticksim {

Explanation explain_ticks(const Scenario& scenario, const std::vector<TickId>& ticks,
                          std::optional<FrameNumber> frame) {
    Run run(scenario, {.note_all_reasons = true});
    Dependencies dependencies(scenario);
    TickExplainer explainer(scenario, ticks, frame);
    for (bool needs_more = true; needs_more && run.advance();) {
        dependencies.show(run.view().frame(), run.reasons());
        needs_more = explainer.on_frame({run.view(), dependencies, run.world()});
    }
    return explainer.finish();
}

Explanation explain_mesh(const Scenario& scenario, const MeshQuestion& question) {
    MeshReplay replay(scenario, question);
    run_scenario(scenario, replay);
    return replay.take_lines();
}

}  // namespace ticksim
