#pragma once

#include <array>
#include <span>
#include <vector>

#include "sim/engine/tick/luck.hpp"
#include "sim/model/declarations.hpp"

namespace ticksim {

enum class TaskId : std::uint32_t {};

// One frame's tasks, and the order in which each group gives them their turns (T5).
//
// The queues hold calls and not tasks. A task is owed a call by each task that it waits for, or
// else by the start of its group, and has its turn when the last of them reaches the front. That is
// just where the task itself would have entered the queue, and it lets a task that has had its turn
// pass on all of its calls in one step.
class TaskQueue {
    static constexpr std::size_t kGroups = kWords<TickGroup>.size();

public:
    static constexpr TaskId kNoTask{0};

    // A stand-in task, whose calls are the first in the queues.
    static TaskId start_of(TickGroup group, TickGroup end_group) {
        return id_at<TaskId>(1 + kGroups * static_cast<std::size_t>(group) +
                             static_cast<std::size_t>(end_group));
    }

    void clear();

    // It must then be given that many calls.
    TaskId add(TickId tick, std::uint32_t calls_owed) {
        Task& task = tasks_.emplace_back();
        task.tick = tick;
        task.calls_owed = calls_owed;
        return id_at<TaskId>(tasks_.size() - 1);
    }

    // The caller is a start_of() or a task of the same group: an earlier group is over before this
    // one is released.
    void add_call(TaskId caller, TaskId called, TickGroup group, bool high_priority) {
        Call& call = calls_[static_cast<std::size_t>(group)][high_priority ? 1 : 0].emplace_back();
        call.task = called;
        call.link = index_of(caller);
    }

    bool awaits_turn(TaskId task, TickGroup group) const {
        return task > last_released_[static_cast<std::size_t>(group)];
    }

    // The order of a group's turns. Nothing that happens inside a tick can change it, so it is
    // worked out before the first one runs.
    std::span<const TickId> release(TickGroup group, Luck& luck);

private:
    template <class T>
    using ByPriority = std::array<T, 2>;  // Normal, then high.

    struct Call {
        TaskId task{};
        std::uint32_t link = 0;  // Its caller, and once linked the caller's next call.
    };

    struct Task {
        TickId tick{};
        std::uint32_t calls_owed = 0;
        ByPriority<std::uint32_t> first_call{};
    };

    class CallQueue;

    void link(ByPriority<std::vector<Call>>& calls);
    void answer(TaskId called, CallQueue& normal, CallQueue& high);
    void answer_by_luck(CallQueue& normal, CallQueue& high, Luck& luck);

    std::vector<Task> tasks_;
    std::array<ByPriority<std::vector<Call>>, kGroups> calls_;  // Until the group's release.
    ByPriority<std::vector<std::uint32_t>> queue_room_;
    std::array<TaskId, kGroups> last_released_{};
    std::vector<TickId> order_;
};

}  // namespace ticksim
