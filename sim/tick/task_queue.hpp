#pragma once

#include <array>
#include <span>
#include <vector>

#include "sim/model/declarations.hpp"
#include "sim/tick/luck.hpp"

namespace ticksim {

enum class TaskId : std::uint32_t {};

// One frame's tasks, and the order in which each group gives them their turns (T5).
//
// The queues hold calls and not tasks. A task is owed one call by each task that it waits for, or
// else one by its group, and has its turn when the last of them reaches the front. That is just
// where the task itself would have entered the queue, and it lets a task that has had its turn pass
// on all of its calls in one step.
class TaskQueue {
public:
    void clear();

    // `awaited` are tasks of the same group: an earlier group is over before this one is released.
    TaskId add(TickId tick, TickGroup group, TickGroup end_group, bool high_priority,
               std::span<const TaskId> awaited);

    bool has_had_turn(TaskId task, TickGroup group) const {
        return task < first_unreleased_[static_cast<std::size_t>(group)];
    }

    // The order of a group's turns. Nothing that happens inside a tick can change it, so it is
    // worked out before the first one runs.
    std::span<const TickId> release(TickGroup group, Luck& luck);

private:
    struct Call {
        TaskId task{};
        std::uint32_t next = 0;
    };

    // A linked list in `calls_`. Call 0 is a blank that ends a list, and that an empty list's
    // "last call" may be written to, which saves a branch that no processor could predict.
    struct Calls {
        std::uint32_t first = 0;
        std::uint32_t last = 0;
    };

    using ByPriority = std::array<Calls, 2>;  // Normal, then high.

    struct Task {
        TickId tick{};
        std::uint32_t calls_owed = 0;
        ByPriority calls;  // To its dependants, in the order of their numbers.
    };

    void append(Calls& list, Calls more);
    void append(ByPriority& lists, const ByPriority& more);
    void add_call(Calls& list, TaskId task);
    TaskId pop(Calls& list);
    TaskId pop_by_luck(ByPriority& queues, Luck& luck);

    static constexpr std::size_t kGroups = kWords<TickGroup>.size();

    std::vector<Task> tasks_;
    std::vector<Call> calls_;
    std::array<std::array<ByPriority, kGroups>, kGroups> first_calls_{};  // By group and end group.
    std::array<TaskId, kGroups> first_unreleased_{};
    std::vector<TaskId> shuffled_;
    std::vector<TickId> order_;
};

}  // namespace ticksim
