#pragma once

#include <vector>

#include "sim/tools/verify/unverifiable_ticks.hpp"
#include "sim/tools/verify/verify_report.hpp"

namespace ticksim::enginelog {

// Holds logged frames against simulated ones. Which interval ticks fall due in a logged frame is
// beyond the scenario's say, and with them come waits and moves to later groups. So it cannot use
// the simulated frame's Guarantees, and checks each link of T11's chains on the logged ticks.
class FrameVerifier {
public:
    FrameVerifier(const Scenario& scenario, NameMatcher& matcher, VerifyReport& report);

    void pass_unlogged(const Frame& frame, const Reasons& reasons, const WorldState& world) {
        unverifiable_.pass_unlogged(frame, reasons, world);
    }
    void judge(const LoggedFrame& logged, const Frame& frame, const Reasons& reasons,
               const WorldState& world);

private:
    struct Wait {
        TickId prerequisite{};
        bool is_firm = false;  // Otherwise the engine may have waited or not.
    };

    // frame_verifier.cpp: who ticks.
    void judge_presence();
    void note_unknown_ticks();
    bool is_judged(TickId id) const;

    // frame_verifier_order.cpp: where and when.
    void label_cycles();
    void list_waits(TickId id);
    bool judge_group(TickId id);
    void judge_waits(TickId id);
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
    VerifyReport& report_;
    ExpectedFrame expected_;
    MatchedFrame matched_;
    UnverifiableTicks unverifiable_;

    const LoggedFrame* logged_ = nullptr;
    bool is_in_phase_ = true;
    bool has_broken_order_ = false;
    std::vector<Graph::Node> cycle_labels_;
    std::vector<Wait> waits_;
};

}  // namespace ticksim::enginelog
