#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "sim/model/world_state.hpp"
#include "sim/order/dependencies.hpp"
#include "sim/order/frame_uses.hpp"
#include "sim/order/frame_view.hpp"
#include "sim/tools/lint/access_conflict.hpp"
#include "sim/tools/lint/allowances.hpp"
#include "sim/tools/lint/findings.hpp"

namespace ticksim {

// What all the checks of one run share.
struct LintContext {
    const Scenario& scenario;
    const Dependencies& dependencies;
    const FrameUses& uses;
    Allowances& allowances;
    LintFindings& findings;
    AccessConflicts& conflicts;
};

// How the run ended.
struct RunEnd {
    const std::vector<MeshState>& meshes;
    const std::vector<Diagnostic>& warnings;

    // How the meshes of a changed scenario end, so that a mend can be tried before it is offered.
    std::function<std::vector<MeshState>(const Scenario&)> run_again;

    const WorldState& world;
};

// Looks for one family of faults as the frames go by, keeping no frame. A check asks `allowances`
// about each case, notes it in `findings`, and words the finding at its first case. It is not shown
// a frame that only repeats the one before, with no event or removal in either.
// To add one, write a make_ function and list it in lint_run.cpp.
class LintCheck {
public:
    virtual ~LintCheck() = default;
    virtual void on_frame(FrameView& view, const WorldState& world) = 0;
    virtual void on_end(const RunEnd& /*end*/) {}
};

std::unique_ptr<LintCheck> make_access_check(const LintContext& context);
std::unique_ptr<LintCheck> make_dependency_check(const LintContext& context);
std::unique_ptr<LintCheck> make_interval_check(const LintContext& context);
std::unique_ptr<LintCheck> make_unwritten_check(const LintContext& context);
std::unique_ptr<LintCheck> make_timer_check(const LintContext& context);
std::unique_ptr<LintCheck> make_component_check(const LintContext& context);
std::unique_ptr<LintCheck> make_event_check(const LintContext& context);
std::unique_ptr<LintCheck> make_removal_check(const LintContext& context);

}  // namespace ticksim
