#include "sim/explain/explain.hpp"

#include "sim/explain/tick_explainer.hpp"
#include "sim/model/spawning.hpp"
#include "sim/run/run.hpp"

namespace ticksim {

void require_spawn(Run& run, ObjectId part) {
    const Scenario& scenario = run.loaded();
    const SpawnedClass* spawned = spawned_class_of(scenario, part);
    while (spawned != nullptr &&
           run.world().life(*scenario.ticks[part].actor) == ActorLife::Unspawned) {
        if (!run.advance()) {
            const ObjectId actor = scenario.actors[*scenario.ticks[part].actor].ticks.first;
            throw ScenarioError(
                spawned->place,
                fmt::format("{} is never spawned in this run", scenario.names[actor]),
                "the actors of a class are numbered from 0, in the order that they are spawned");
        }
    }
}

Explanation explain_ticks(const Scenario& scenario, const std::vector<ObjectId>& ticks,
                          std::optional<FrameNumber> frame) {
    Run run(scenario);
    run.record_all_reasons().world().watch(ticks);
    TickExplainer explainer(run.scenario(), ticks, frame);
    for (bool needs_more = true; needs_more && run.advance();) {
        needs_more = explainer.on_frame({run.view(), run.view().dependencies(), run.world()});
        for (const ObjectId cause : explainer.causes()) {
            run.world().keep(cause);
        }
    }
    for (const ObjectId tick : ticks) {
        require_spawn(run, tick);
    }
    return explainer.finish();
}

}  // namespace ticksim
