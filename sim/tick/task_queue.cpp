#include "sim/tick/task_queue.hpp"

#include <algorithm>

namespace ticksim {

void TaskQueue::clear() {
    tasks_.clear();
    calls_.assign(1, {});
    first_unreleased_ = {};
}

inline void TaskQueue::append(Calls& list, Calls more) {
    calls_[list.last].next = more.first;
    list.first = list.first == 0 ? more.first : list.first;
    list.last = more.last == 0 ? list.last : more.last;
}

inline void TaskQueue::append(ByPriority& lists, const ByPriority& more) {
    append(lists[0], more[0]);
    if (more[1].first != 0) {
        append(lists[1], more[1]);
    }
}

inline void TaskQueue::add_call(Calls& list, TaskId task) {
    const auto call = static_cast<std::uint32_t>(calls_.size());
    calls_.emplace_back().task = task;
    append(list, {call, call});
}

TaskId TaskQueue::add(TickId tick, TickGroup group, TickGroup end_group, bool high_priority,
                      std::span<const TaskId> awaited) {
    const auto id = id_at<TaskId>(tasks_.size());
    Task& task = tasks_.emplace_back();
    task.tick = tick;
    task.calls_owed = std::max(static_cast<std::uint32_t>(awaited.size()), 1U);
    const std::size_t priority = high_priority ? 1 : 0;
    if (awaited.empty()) {
        add_call(first_calls_[static_cast<std::size_t>(group)][static_cast<std::size_t>(end_group)]
                             [priority],
                 id);
    }
    for (const TaskId prerequisite : awaited) {
        add_call(tasks_[index_of(prerequisite)].calls[priority], id);
    }
    return id;
}

inline TaskId TaskQueue::pop(Calls& list) {
    const Call call = calls_[list.first];
    list.first = call.next;
    list.last = call.next == 0 ? 0 : list.last;
    return call.task;
}

TaskId TaskQueue::pop_by_luck(ByPriority& queues, Luck& luck) {
    for (Calls& queue : queues) {
        while (queue.first != 0) {
            shuffled_.push_back(pop(queue));
        }
    }
    const TaskId task = std::exchange(shuffled_[luck.pick(shuffled_.size())], shuffled_.back());
    shuffled_.pop_back();
    return task;
}

std::span<const TickId> TaskQueue::release(TickGroup group, Luck& luck) {
    first_unreleased_.at(static_cast<std::size_t>(group)) = id_at<TaskId>(tasks_.size());
    ByPriority queues;
    for (ByPriority& calls : first_calls_.at(static_cast<std::size_t>(group))) {
        append(queues, std::exchange(calls, {}));
    }
    auto& [normal, high] = queues;
    order_.clear();
    while (normal.first != 0 || high.first != 0 || !shuffled_.empty()) {
        const TaskId called = luck.is_shuffled() ? pop_by_luck(queues, luck)
                              : high.first != 0  ? pop(high)
                                                 : pop(normal);
        if (Task& task = tasks_[index_of(called)]; --task.calls_owed == 0) {
            order_.push_back(task.tick);
            append(queues, task.calls);
        }
    }
    return order_;
}

}  // namespace ticksim
