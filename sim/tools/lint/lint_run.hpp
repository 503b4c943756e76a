#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "sim/engine/world/world.hpp"
#include "sim/tools/lint/check.hpp"

namespace ticksim {

// One run of a scenario under all the checks. Lint makes one for the report, and one more for each
// changed scenario that it tries:
//
//     LintRun run(scenario, Mends::Untried);
//     while (run.advance()) {}
//     for (const auto& [key, finding] : run.findings().all()) ...
class LintRun {
public:
    LintRun(const Scenario& scenario, Mends removal_mends);

    // Runs a frame or, after the last, ends the checks. Says whether there is more to do.
    bool advance();

    LintFindings& findings() { return findings_; }
    const AccessConflicts& conflicts() const { return conflicts_; }
    const Allowances& allowances() const { return allowances_; }
    std::vector<Diagnostic> warnings() const { return diagnostics_.in_file_order(); }

    // What the run has cost, roughly in ticks. Unlike a time, it is the same on every machine.
    std::uint64_t work() const { return work_; }

private:
    void finish();

    const Scenario& scenario_;
    Mends removal_mends_;
    Diagnostics diagnostics_;
    World world_;
    FrameView view_;
    FrameUses uses_;
    Dependencies dependencies_;
    Allowances allowances_;
    LintFindings findings_;
    AccessConflicts conflicts_;
    std::vector<std::unique_ptr<LintCheck>> checks_;

    FrameNumber frames_run_ = 0;
    bool was_uneventful_ = false;
    std::uint64_t work_;
};

}  // namespace ticksim
