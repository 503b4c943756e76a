#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "sim/model/world_state.hpp"
#include "sim/order/dependencies.hpp"
#include "sim/order/frame_view.hpp"
#include "sim/tools/lint/allowances.hpp"
#include "sim/tools/lint/findings.hpp"

namespace ticksim {

// What all the checks of one run share.
struct LintContext {
    const Scenario& scenario;
    const Dependencies& dependencies;
    Allowances& allowances;
    LintFindings& findings;
};

struct RunEnd {
    const std::vector<MeshState>& meshes;
    const std::vector<Diagnostic>& warnings;

    // How the meshes of a changed scenario end, so that a mend can be tried before it is offered.
    std::function<std::vector<MeshState>(const Scenario&)> run_again;
};

// Looks for one family of faults as the frames go by, keeping no frame.
class LintCheck {
public:
    virtual ~LintCheck() = default;
    virtual void on_frame(FrameView& view, const WorldState& world) = 0;
    virtual void on_end(const RunEnd& /*end*/) {}
};

std::unique_ptr<LintCheck> make_access_check(const LintContext& context);
std::unique_ptr<LintCheck> make_dependency_check(const LintContext& context);
std::unique_ptr<LintCheck> make_interval_check(const LintContext& context);
std::unique_ptr<LintCheck> make_event_check(const LintContext& context);
std::unique_ptr<LintCheck> make_removal_check(const LintContext& context);

}  // namespace ticksim
