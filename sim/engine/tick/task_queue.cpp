#include "sim/engine/tick/task_queue.hpp"

#include <algorithm>

namespace ticksim {

// A queue of lists of calls. Calls count from 1, and 0 ends a list. It does not branch on a list's
// length, which no processor could predict.
class TaskQueue::CallQueue {
public:
    CallQueue(std::span<const Call> calls, std::vector<std::uint32_t>& room)
        : calls_(calls.data()) {
        room.resize(std::max(room.size(), calls.size() + 1));
        front_ = back_ = room.data();
    }

    bool empty() const { return front_ == back_; }

    void push(std::uint32_t list) {
        *back_ = list;
        back_ += list != 0 ? 1 : 0;
    }

    TaskId pop() {
        const Call call = calls_[*front_ - 1];
        *front_ = call.link;
        front_ += call.link == 0 ? 1 : 0;
        return call.task;
    }

private:
    const Call* calls_;
    std::uint32_t* front_;
    std::uint32_t* back_;
};

void TaskQueue::clear() {
    tasks_.assign(1 + kGroups * kGroups, {});
    last_released_.fill(kNoTask);
}

// Backwards, so that each caller's list is in the order of the tasks' numbers.
void TaskQueue::link(ByPriority<std::vector<Call>>& calls) {
    for (std::size_t priority = 0; priority < calls.size(); ++priority) {
        for (auto number = static_cast<std::uint32_t>(calls[priority].size()); number > 0;
             --number) {
            Call& call = calls[priority][number - 1];
            call.link = std::exchange(tasks_[call.link].first_call[priority], number);
        }
    }
}

inline void TaskQueue::answer(TaskId called, CallQueue& normal, CallQueue& high) {
    if (Task& task = tasks_[index_of(called)]; --task.calls_owed == 0) {
        order_.push_back(task.tick);
        normal.push(task.first_call[0]);
        high.push(task.first_call[1]);
    }
}

inline void TaskQueue::answer_by_luck(CallQueue& normal, CallQueue& high, Luck& luck) {
    for (std::vector<TaskId> waiting;;) {
        while (!normal.empty() || !high.empty()) {
            waiting.push_back(normal.empty() ? high.pop() : normal.pop());
        }
        if (waiting.empty()) {
            return;
        }
        answer(std::exchange(waiting[luck.pick(waiting.size())], waiting.back()), normal, high);
        waiting.pop_back();
    }
}

std::span<const TickId> TaskQueue::release(TickGroup group, Luck& luck) {
    auto& calls = calls_.at(static_cast<std::size_t>(group));
    if (calls[0].empty() && calls[1].empty()) {
        return {};
    }
    last_released_.at(static_cast<std::size_t>(group)) = id_at<TaskId>(tasks_.size() - 1);
    link(calls);
    CallQueue normal(calls[0], queue_room_[0]);
    CallQueue high(calls[1], queue_room_[1]);
    for (const TickGroup end_group : all_of_enum<TickGroup>()) {
        const Task start = std::exchange(tasks_[index_of(start_of(group, end_group))], {});
        normal.push(start.first_call[0]);
        high.push(start.first_call[1]);
    }
    order_.clear();
    if (luck.is_shuffled()) {
        answer_by_luck(normal, high, luck);
    }
    while (!normal.empty() || !high.empty()) {
        answer(high.empty() ? normal.pop() : high.pop(), normal, high);
    }
    calls[0].clear();
    calls[1].clear();
    return order_;
}

}  // namespace ticksim
