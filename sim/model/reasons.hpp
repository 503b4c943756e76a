#pragma once

#include <vector>

#include "sim/model/declarations.hpp"

// What the scheduler decided in one frame and why, noted as it decides. Analysis reads these
// records and never works the rules out a second time.
namespace ticksim {

enum class EdgeOutcome : std::uint8_t {
    Waited,
    ClosedCycle,
    NotRegistered,
    Disabled,
    Cooling,
    AlreadyDone,
};

struct EdgeReason {
    Edge edge;
    EdgeOutcome outcome = EdgeOutcome::Waited;
};

// The visit of an enabled function (T4).
struct Visit {
    TickId tick{};
    Slice<EdgeReason> edges;
    TickGroup own_group{};
    TickGroup own_end_group{};
    TickGroup earliest_open{};
    TickGroup group{};
    bool has_task = false;
    std::size_t turns_before = 0;
};

// A chance to run. One that passes, or that the trace leaves out, still holds its dependants back.
struct Turn {
    TickId tick{};
    Step step{};             // A tickable or camera manager keeps its own step in a paused frame.
    std::uint8_t round = 0;  // Of NewlySpawned.
    bool ticked = false;
};

// A function joined because of an event inside a turn.
struct Join {
    TickId tick{};
    std::size_t turn = 0;
};

struct Reasons {
    std::vector<Visit> visits;  // As they ended, so each comes after those it waits for.
    Pool<EdgeReason> edges;
    std::vector<Turn> turns;
    std::vector<Join> joins;

    void clear() {
        visits.clear();
        edges.clear();
        turns.clear();
        joins.clear();
    }
};

}  // namespace ticksim
