#include "sim/runner/explain.hpp"

#include "sim/explain/narrator.hpp"
#include "sim/runner/mesh_replay.hpp"
#include "sim/runner/run.hpp"

namespace ticksim {

Explanation explain_ticks(const Scenario& scenario, const std::vector<TickId>& ticks,
                          std::optional<FrameNumber> frame) {
    Run run(scenario, {.note_all_reasons = true});
    Dependencies dependencies(scenario);
    Narrator narrator(scenario, ticks, frame);
    for (bool needs_more = true; needs_more && run.advance();) {
        dependencies.show(run.view().frame(), run.reasons());
        needs_more = narrator.on_frame({run.view(), dependencies, run.world()});
    }
    return narrator.finish();
}

Explanation explain_mesh(const Scenario& scenario, const MeshQuestion& question) {
    MeshReplay replay(scenario, question);
    run_scenario(scenario, replay);
    return replay.take_lines();
}

}  // namespace ticksim
