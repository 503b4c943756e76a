#pragma once

#include <vector>

#include "sim/tools/verify/pairing.hpp"

namespace ticksim::enginelog {

// Luck and phase can change history: if the ticks that events happen in ran in another order or
// frame, the game may rightly be in a state that the scenario never reaches. From then on, what
// such events act on is in doubt.
class UnverifiableTicks {
public:
    explicit UnverifiableTicks(const Scenario& scenario);

    // Of a frame that is paused or cut short, neither the order nor the phases are known.
    void pass_unlogged(const Frame& frame, const Reasons& reasons, const WorldState& world);
    void compare(const Frame& frame, const ExpectedFrame& forecast, const Pairing& pairing,
                 bool is_in_phase);

    // In the frame where history parts, only what joins in mid-frame can differ yet.
    bool covers(TickId id, const Outlook& outlook) const {
        return at_stake_[id] &&
               (had_parted_ || (has_parted_ && (outlook.turn == nullptr || outlook.is_late())));
    }
    bool has_parted() const { return has_parted_; }

private:
    void stake_targets(const Event& event);
    void stake_actor(ActorId actor);
    std::vector<TickId> sources_in(FrameNumber frame) const;
    bool may_race_unseen(const Frame& frame, const Reasons& reasons,
                         const std::vector<TickId>& sources, bool is_logged) const;
    bool timers_may_tie(const Frame& frame, const std::vector<TickId>& sources) const;

    const Scenario& scenario_;
    std::vector<const Event*> events_;  // Those inside ticks that bear on what ticks.
    IdVector<TickId, bool> at_stake_;
    bool has_parted_ = false;
    bool had_parted_ = false;  // Before this frame.
};

}  // namespace ticksim::enginelog
