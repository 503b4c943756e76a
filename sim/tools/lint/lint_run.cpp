#include "sim/tools/lint/lint_run.hpp"

#include <utility>

#include "sim/run/run.hpp"

namespace ticksim {

LintRun::LintRun(const Scenario& scenario, Mends removal_mends)
    : scenario_(scenario),
      removal_mends_(removal_mends),
      world_(scenario, {}, diagnostics_),
      view_(scenario),
      uses_(scenario),
      dependencies_(scenario),
      allowances_(scenario),
      // Copying the scenario and setting a world up cost each of these about ten ticks.
      work_(10 * (scenario.ticks.size() + scenario.accesses.size() + scenario.events.size())) {
    const LintContext context{scenario, dependencies_, uses_, allowances_, findings_, conflicts_};
    for (const auto make :
         {make_access_check, make_unwritten_check, make_dependency_check, make_interval_check,
          make_timer_check, make_component_check, make_event_check, make_removal_check}) {
        checks_.push_back(make(context));
    }
    for (const MeshDeclaration& mesh : scenario.meshes) {
        work_ += instance_count(mesh.placement);
    }
}

bool LintRun::advance() {
    if (frames_run_++ == scenario_.frames) {
        finish();
        return false;
    }
    const Frame& frame = world_.step(true);
    view_.show(frame, world_.reasons());
    const bool is_uneventful =
        frame.events.empty() && frame.removals.empty() && world_.reasons().changes.empty();
    if (std::exchange(was_uneventful_, is_uneventful) && is_uneventful && frame.repeats_ticks) {
        work_ += 1 + findings_.repeat_frame(frame.number);
        return true;
    }
    findings_.begin_frame();
    dependencies_.show(world_.reasons());
    uses_.gather(view_);
    for (const auto& check : checks_) {
        check->on_frame(view_, world_);
    }
    work_ += 10 + frame.ticks.size() + frame.events.size() + uses_.all().size() +
             world_.reasons().edges.size();
    return true;
}

void LintRun::finish() {
    const std::vector<MeshState> meshes = world_.finish();
    const std::vector<Diagnostic> all_warnings = warnings();
    // Meshes that stay as they are make each remedy look useless, without a run.
    const RunEnd end{meshes, all_warnings,
                     [&](const Scenario& changed) {
                         return removal_mends_ == Mends::Tried ? final_meshes(changed) : meshes;
                     },
                     world_};
    for (const auto& check : checks_) {
        check->on_end(end);
    }
}

}  // namespace ticksim
