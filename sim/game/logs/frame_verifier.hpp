#pragma once

#include <vector>

#include "sim/game/logs/logged_plan.hpp"
#include "sim/game/logs/verify_report.hpp"

namespace ticksim::enginelog {

// Compares logged frames with simulated ones, a pair at a time, and notes the differences in the
// report: first which functions ticked, then in which groups, then in what order.
class FrameVerifier {
public:
    FrameVerifier(const Scenario& scenario, NameMatcher& matcher, VerifyReport& report);

    void pass_unlogged(const Frame& frame, const Reasons& reasons, const World& world) {
        possible_.add_new_copies();
        unverifiable_.pass_unlogged(frame, reasons, world);
    }
    void judge(const LoggedFrame& logged, const Frame& frame, const Reasons& reasons,
               const World& world);

private:
    using Waits = std::span<const LoggedPlan::Wait>;

    // frame_verifier.cpp: which functions tick.
    void judge_presence();
    void note_unknown_ticks();

    // frame_verifier_order.cpp: in which group and in what order.
    bool judge_group(ObjectId id, Waits waits);
    void judge_end_group(ObjectId id, Waits waits);
    void judge_waits(ObjectId id, Waits waits);
    void judge_steps(const std::vector<ObjectId>& ticks);
    void judge_joins();
    void note_luck(const std::vector<ObjectId>& ticks);
    void note_broken(ObjectId earlier, ObjectId later, std::string_view why);

    const std::string& name(ObjectId id) const { return scenario_.names[id]; }

    template <class Describe>
    void note(Mismatch kind, ObjectId id, Describe describe) {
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
