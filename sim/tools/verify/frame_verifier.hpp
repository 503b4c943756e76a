#pragma once

#include <vector>

#include "sim/tools/verify/logged_plan.hpp"
#include "sim/tools/verify/verify_report.hpp"

namespace ticksim::enginelog {

// Compares logged frames with simulated ones, a pair at a time, and notes the differences in the
// report: first which functions ticked, then in which groups, then in what order.
class FrameVerifier {
public:
    FrameVerifier(const Scenario& scenario, NameMatcher& matcher, VerifyReport& report);

    void pass_unlogged(const Frame& frame, const Reasons& reasons, const WorldState& world) {
        possible_.add_new_copies();
        unverifiable_.pass_unlogged(frame, reasons, world);
    }
    void judge(const LoggedFrame& logged, const Frame& frame, const Reasons& reasons,
               const WorldState& world);

private:
    using Waits = std::span<const LoggedPlan::Wait>;

    // frame_verifier.cpp: which functions tick.
    void judge_presence();
    void note_unknown_ticks();

    // frame_verifier_order.cpp: in which group and in what order.
    bool judge_group(TickId id, Waits waits);
    void judge_end_group(TickId id, Waits waits);
    void judge_waits(TickId id, Waits waits);
    void judge_steps(const std::vector<TickId>& ticks);
    void judge_joins();
    void note_luck(const std::vector<TickId>& ticks);
    void note_broken(TickId earlier, TickId later, std::string_view why);

    const std::string& name(TickId id) const { return scenario_.names[id]; }

    template <class Describe>
    void note(Mismatch kind, TickId id, Describe describe) {
        const LoggedTick* tick = matched_.logged(id);
        report_.note(kind, name(id),
                     {tick != nullptr ? tick->line : logged_->line, logged_->number}, describe);
    }

    const Scenario& scenario_;
    const NameMatcher& matcher_;
    VerifyReport& report_;
    PossiblePrerequisites possible_;
    ExpectedFrame expected_;
    MatchedFrame matched_;
    UnverifiableTicks unverifiable_;
    LoggedPlan plan_;

    const LoggedFrame* logged_ = nullptr;
    bool is_in_phase_ = true;  // The same intervals fell due in the log as in the scenario.
    bool has_broken_order_ = false;
};

}  // namespace ticksim::enginelog
