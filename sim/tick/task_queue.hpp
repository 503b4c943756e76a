#pragma once

#include <array>
#include <span>
#include <vector>

#include "sim/model/declarations.hpp"
#include "sim/tick/luck.hpp"

namespace ticksim {

enum class TaskId : std::uint32_t {};

// One frame's tasks, and the order in which each group gives them their turns (T5).
class TaskQueue {
public:
    void clear();

    TaskId add(TickId tick, TickGroup group, TickGroup end_group, bool high_priority);

    // `task` must be the newest, so that a task's dependants stay in the order of their numbers.
    void make_wait(TaskId task, TaskId prerequisite);

    TickGroup group_of(TaskId task) const { return tasks_[index_of(task)].group; }
    bool has_had_turn(TaskId task) const { return tasks_[index_of(task)].had_turn; }

    // The order of a group's turns. Nothing that happens inside a tick can change it, so it is
    // worked out before the first one runs.
    std::span<const TickId> release(TickGroup group, Luck& luck);

private:
    static constexpr std::uint32_t kNoLink = ~0U;

    struct Task {
        TickId tick{};
        std::uint32_t waits = 0;
        std::uint32_t first_link = kNoLink;
        std::uint32_t last_link = kNoLink;
        TickGroup group{};
        TickGroup end_group{};
        bool high_priority = false;
        bool had_turn = false;
    };

    struct Link {
        TaskId dependant{};
        std::uint32_t next = kNoLink;
    };

    struct Fifo {
        std::vector<TaskId> tasks;
        std::size_t front = 0;

        std::size_t size() const { return tasks.size() - front; }
    };

    Task& operator[](TaskId task) { return tasks_[index_of(task)]; }
    void enqueue(TaskId task);
    TaskId dequeue(Luck& luck);

    std::vector<Task> tasks_;
    std::vector<Link> links_;
    std::array<std::vector<TaskId>, kWords<TickGroup>.size()> by_group_;
    Fifo high_;
    Fifo normal_;
    std::vector<TickId> order_;
};

}  // namespace ticksim
