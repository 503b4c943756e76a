#pragma once

#include <vector>

#include "sim/game/logs/matched_frame.hpp"
#include "sim/game/logs/possible_prerequisites.hpp"
#include "sim/model/frame.hpp"

namespace ticksim::enginelog {

// Knows which tick functions the scenario can no longer speak for. Say that A's tick enables X and
// B's tick disables it, and the order of A and B is luck. If the log has them the other way round,
// the game has rightly *diverged* from the scenario, and X is not judged from that frame on. An
// interval that falls due in another frame can do the same.
class UnverifiableTicks {
public:
    UnverifiableTicks(const Scenario& scenario, const PossiblePrerequisites& possible);

    // For a frame that is paused or cut short: the log shows neither its order nor what fell due.
    void pass_unlogged(const Frame& frame, const Reasons& reasons, const World& world);
    void compare(const Frame& frame, const ExpectedFrame& expected_frame,
                 const MatchedFrame& matched, bool is_in_phase);

    // In the frame in which the two diverge, only what joins in mid-frame can differ yet.
    bool covers(ObjectId id, const ExpectedTick& expected) const {
        return is_affected_[possible_.declared_for(id)] &&
               (had_diverged_ ||
                (has_diverged_ && (expected.turn == nullptr || expected.is_late())));
    }
    bool has_diverged() const { return has_diverged_; }

private:
    void mark_targets(const Event& event);
    void mark_actor(ActorId actor);
    std::vector<ObjectId> event_sources_in(FrameNumber frame) const;
    bool may_race_unseen(const Frame& frame, const Reasons& reasons,
                         const std::vector<ObjectId>& sources, bool is_logged) const;
    bool timers_may_tie(const Frame& frame, const std::vector<ObjectId>& sources) const;

    const Scenario& scenario_;
    const PossiblePrerequisites& possible_;
    std::vector<const Event*> events_;      // Those that happen inside ticks and change what ticks.
    IdVector<ObjectId, bool> is_affected_;  // By an event that divergence could change.
    bool has_diverged_ = false;
    bool had_diverged_ = false;  // Before this frame.
};

}  // namespace ticksim::enginelog
