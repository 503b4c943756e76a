#include "sim/engine/tick/task_queue.hpp"

#include <algorithm>
#include <cassert>

namespace ticksim {

// A queue of lists of waits. Waits count from 1, and 0 ends a list. It does not branch on a list's
// length, which no processor could predict.
class TaskQueue::WaitQueue {
public:
    WaitQueue(std::span<const Wait> waits, std::vector<std::uint32_t>& room)
        : waits_(waits.data()) {
        room.resize(std::max(room.size(), waits.size() + 1));
        front_ = back_ = room.data();
        room_end_ = room.data() + room.size();
    }

    bool empty() const { return front_ == back_; }

    void push(std::uint32_t list) {
        assert(back_ < room_end_);
        *back_ = list;
        back_ += list != 0 ? 1 : 0;
    }

    TaskId pop() {
        assert(!empty() && *front_ != 0);
        const Wait wait = waits_[*front_ - 1];
        *front_ = wait.link;
        front_ += wait.link == 0 ? 1 : 0;
        return wait.task;
    }

private:
    const Wait* waits_;
    std::uint32_t* front_;
    std::uint32_t* back_;
    [[maybe_unused]] const std::uint32_t* room_end_;
};

void TaskQueue::clear() {
    tasks_.assign(1 + kGroups * kGroups, {});
    last_released_.fill(kNoTask);
}

// Backwards, so that the waits for each task are in the order of the waiting tasks' numbers.
void TaskQueue::link(ByPriority<std::vector<Wait>>& waits) {
    for (std::size_t priority = 0; priority < waits.size(); ++priority) {
        for (auto number = static_cast<std::uint32_t>(waits[priority].size()); number > 0;
             --number) {
            Wait& wait = waits[priority][number - 1];
            wait.link = std::exchange(tasks_[wait.link].first_wait[priority], number);
        }
    }
}

inline void TaskQueue::end_wait(TaskId waiter, WaitQueue& normal, WaitQueue& high) {
    assert(tasks_[index_of(waiter)].waits_left > 0);
    if (Task& task = tasks_[index_of(waiter)]; --task.waits_left == 0) {
        order_.push_back(task.tick);
        normal.push(task.first_wait[0]);
        high.push(task.first_wait[1]);
    }
}

inline void TaskQueue::end_waits_by_luck(WaitQueue& normal, WaitQueue& high, Luck& luck) {
    for (std::vector<TaskId> waiting;;) {
        while (!normal.empty() || !high.empty()) {
            waiting.push_back(normal.empty() ? high.pop() : normal.pop());
        }
        if (waiting.empty()) {
            return;
        }
        end_wait(std::exchange(waiting[luck.pick(waiting.size())], waiting.back()), normal, high);
        waiting.pop_back();
    }
}

std::span<const ObjectId> TaskQueue::release(TickGroup group, Luck& luck) {
    auto& waits = waits_.at(static_cast<std::size_t>(group));
    if (waits[0].empty() && waits[1].empty()) {
        return {};
    }
    last_released_.at(static_cast<std::size_t>(group)) = id_at<TaskId>(tasks_.size() - 1);
    link(waits);
    WaitQueue normal(waits[0], queue_room_[0]);
    WaitQueue high(waits[1], queue_room_[1]);
    for (const TickGroup end_group : all_of_enum<TickGroup>()) {
        const Task start = std::exchange(tasks_[index_of(start_of(group, end_group))], {});
        normal.push(start.first_wait[0]);
        high.push(start.first_wait[1]);
    }
    order_.clear();
    if (luck.is_shuffled()) {
        end_waits_by_luck(normal, high, luck);
    }
    while (!normal.empty() || !high.empty()) {
        end_wait(high.empty() ? normal.pop() : high.pop(), normal, high);
    }
    waits[0].clear();
    waits[1].clear();
    return order_;
}

}  // namespace ticksim
