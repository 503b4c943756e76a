#pragma once

#include <array>
#include <span>
#include <vector>

#include "sim/engine/tick/luck.hpp"
#include "sim/model/declarations.hpp"

namespace ticksim {

enum class TaskId : std::uint32_t {};

// One frame's tasks, and the order in which each group gives them their turns (T5). A group has two
// first-in-first-out queues, for high and for normal priority. A task enters its queue once all
// that it waits for have had their turns, so A, B (depends on A), C runs as A, C, B.
//
// For speed the queues hold waits, and not tasks. When a task has had its turn, the list of waits
// for it goes to the back of the queue in one step. A task has its turn when its last wait reaches
// the front, which is just where the task itself would have stood.
class TaskQueue {
    static constexpr std::size_t kGroups = kWords<TickGroup>.size();

public:
    static constexpr TaskId kNoTask{0};

    // A stand-in task for the start of a group. Tasks that are ready from the start wait for it,
    // and so enter the queues first, by end group.
    static TaskId start_of(TickGroup group, TickGroup end_group) {
        return id_at<TaskId>(1 + kGroups * static_cast<std::size_t>(group) +
                             static_cast<std::size_t>(end_group));
    }

    void clear();

    // add_wait() must then be called that many times for it.
    TaskId add(ObjectId tick, std::uint32_t waits_left) {
        Task& task = tasks_.emplace_back();
        task.tick = tick;
        task.waits_left = waits_left;
        return id_at<TaskId>(tasks_.size() - 1);
    }

    // `awaited` is a start_of() or a task of the same group: an earlier group is over before this
    // one is released.
    void add_wait(TaskId task, TaskId awaited, TickGroup group, bool high_priority) {
        Wait& wait = waits_[static_cast<std::size_t>(group)][high_priority ? 1 : 0].emplace_back();
        wait.task = task;
        wait.link = index_of(awaited);
    }

    bool awaits_turn(TaskId task, TickGroup group) const {
        return task > last_released_[static_cast<std::size_t>(group)];
    }

    // The order of a group's turns. Nothing that happens inside a tick can change it, so it is
    // worked out before the first one runs.
    std::span<const ObjectId> release(TickGroup group, Luck& luck);

private:
    template <class T>
    using ByPriority = std::array<T, 2>;  // Normal, then high.

    struct Wait {
        TaskId task{};
        std::uint32_t link = 0;  // The awaited task; after link(), the next wait for that task.
    };

    struct Task {
        ObjectId tick{};
        std::uint32_t waits_left = 0;
        ByPriority<std::uint32_t> first_wait{};
    };

    class WaitQueue;

    void link(ByPriority<std::vector<Wait>>& waits);
    void end_wait(TaskId waiter, WaitQueue& normal, WaitQueue& high);
    void end_waits_by_luck(WaitQueue& normal, WaitQueue& high, Luck& luck);

    std::vector<Task> tasks_;
    std::array<ByPriority<std::vector<Wait>>, kGroups> waits_;  // Until the group's release.
    ByPriority<std::vector<std::uint32_t>> queue_room_;
    std::array<TaskId, kGroups> last_released_{};
    std::vector<ObjectId> order_;
};

}  // namespace ticksim
