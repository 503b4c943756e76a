#pragma once

#include <set>
#include <vector>

#include "sim/model/frame.hpp"
#include "sim/model/reasons.hpp"
#include "sim/tick/prerequisites.hpp"
#include "sim/tick/roster.hpp"
#include "sim/tick/task_queue.hpp"

namespace ticksim {

// A cycle for a warning to print. It starts at the function whose wait is ignored.
struct Cycle {
    static constexpr std::size_t kMostEdgesKept = 50;

    TickId start{};
    std::vector<Edge> edges;
    std::size_t length = 0;
};

// Visits functions and makes their tasks (T4).
class Planner {
public:
    Planner(const Scenario& scenario, const Roster& roster, const Prerequisites& prerequisites,
            TaskQueue& tasks);

    // `reasons` may be null, and then nothing is noted.
    void begin_frame(std::vector<CycleRecord>& cycles, Reasons* reasons);
    // `functions` must all be enabled.
    void visit(std::span<const TickId> functions, TickGroup earliest_open);

    // For one that is unregistered in mid-frame: nothing visited later waits for its task.
    void forget(TickId id) { marks_[id] = {}; }

    // One for each line of the scenario that has closed a cycle for the first time.
    std::vector<Cycle> take_new_cycles() { return std::exchange(new_cycles_, {}); }

private:
    enum class Progress : std::uint8_t { UnderWay, Disabled, NoTask, HasTask };

    struct Mark {
        std::uint32_t frame = 0;  // Any other than the present one: not visited.
        std::uint32_t index = 0;  // Its depth in `path_` while under way, then its task.
        Progress progress{};
        TickGroup group{};  // Of its task.
    };

    // A visit under way. They are kept here and not on the call stack, which a long chain would
    // burst.
    struct OpenVisit {
        TickId tick{};
        std::uint32_t next_edge = 0;
    };

    void walk(TickId root, TickGroup earliest_open);
    OpenVisit open(TickId id);
    void close(TickId id, TickGroup earliest_open);
    EdgeOutcome outcome_of(TickId prerequisite) const;
    void note_cycle(TickId dependant, const Edge& edge);
    void note_visit(TickId id, TickGroup earliest_open, TickGroup group, bool has_task);

    const Roster& roster_;
    const Prerequisites& prerequisites_;
    TaskQueue& tasks_;

    std::uint32_t frame_ = 0;
    IdVector<TickId, Mark> marks_;
    std::vector<OpenVisit> path_;  // All but the innermost.
    std::vector<TaskId> awaited_;
    std::vector<EdgeReason> edge_reasons_;

    std::vector<CycleRecord>* cycles_ = nullptr;
    Reasons* reasons_ = nullptr;
    std::set<Place> cycle_places_;
    std::vector<Cycle> new_cycles_;
};

}  // namespace ticksim
