#pragma once

#include <vector>

#include "sim/game/logs/capture.hpp"
#include "sim/game/logs/expected_frame.hpp"
#include "sim/game/logs/name_matcher.hpp"

namespace ticksim::enginelog {

// One logged frame, with each of its ticks matched to a tick function of the scenario. Most names
// mean one function. Names that differ only in a counter (see name_counters.hpp) are matched by
// rank: the lowest number in the log to the lowest in the scenario. Anything else is a guess.
class MatchedFrame {
public:
    MatchedFrame(const Scenario& scenario, NameMatcher& matcher);

    void match(const LoggedFrame& frame, const ExpectedFrame& expected);

    // Null if it is not in the frame. Later ticks have later lines.
    const LoggedTick* logged(ObjectId id) const { return logged_[id]; }

    // It shares its name with others, so it may have been given the tick of one of them.
    bool is_guess(ObjectId id) const { return is_guess_[id]; }

    // The functions that ticked, in the log's order, and the ticks that match no function.
    const std::vector<ObjectId>& order() const { return order_; }
    const std::vector<const LoggedTick*>& unknown() const { return unknown_; }

private:
    using Ticks = std::vector<const LoggedTick*>;
    using Candidates = std::vector<const Candidate*>;

    void match_ambiguous(CandidatesId list, const LoggedFrame& frame,
                         const ExpectedFrame& expected);
    bool match_by_numbers(const Candidates& candidates, const Ticks& ticks,
                          const LoggedFrame& frame, const ExpectedFrame& expected);
    void match_by_guess(Candidates candidates, const Ticks& ticks, const ExpectedFrame& expected);
    void give(ObjectId id, const LoggedTick* tick, bool is_guess);

    const Scenario& scenario_;
    NameMatcher& matcher_;
    IdVector<ObjectId, const LoggedTick*> logged_;
    IdVector<ObjectId, bool> is_guess_;
    IdVector<CandidatesId, Ticks> ticks_of_;
    std::vector<ObjectId> order_;
    Ticks unknown_;
};

}  // namespace ticksim::enginelog
