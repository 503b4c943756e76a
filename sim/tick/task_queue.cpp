#include "sim/tick/task_queue.hpp"

#include <algorithm>

namespace ticksim {

void TaskQueue::clear() {
    tasks_.clear();
    links_.clear();
}

TaskId TaskQueue::add(TickId tick, TickGroup group, TickGroup end_group, bool high_priority) {
    const auto task = id_at<TaskId>(tasks_.size());
    tasks_.push_back(
        {.tick = tick, .group = group, .end_group = end_group, .high_priority = high_priority});
    by_group_.at(static_cast<std::size_t>(group)).push_back(task);
    return task;
}

void TaskQueue::make_wait(TaskId task, TaskId prerequisite) {
    Task& awaited = (*this)[prerequisite];
    if (awaited.group != (*this)[task].group) {
        return;  // An earlier group is over before this one is released.
    }
    const auto link = static_cast<std::uint32_t>(links_.size());
    (awaited.last_link == kNoLink ? awaited.first_link : links_[awaited.last_link].next) = link;
    awaited.last_link = link;
    links_.push_back({.dependant = task});
    ++(*this)[task].waits;
}

void TaskQueue::enqueue(TaskId task) {
    ((*this)[task].high_priority ? high_ : normal_).tasks.push_back(task);
}

TaskId TaskQueue::dequeue(Luck& luck) {
    const std::size_t choice = luck.pick(high_.size() + normal_.size());
    const bool is_high = choice < high_.size();
    Fifo& queue = is_high ? high_ : normal_;
    const std::size_t chosen = queue.front + (is_high ? choice : choice - high_.size());
    return std::exchange(queue.tasks[chosen], queue.tasks[queue.front++]);
}

std::span<const TickId> TaskQueue::release(TickGroup group, Luck& luck) {
    std::vector<TaskId>& ready = by_group_.at(static_cast<std::size_t>(group));
    std::erase_if(ready, [this](TaskId task) { return (*this)[task].waits > 0; });
    const auto end_group_of = [this](TaskId task) { return (*this)[task].end_group; };
    if (!std::ranges::is_sorted(ready, {}, end_group_of)) {
        std::ranges::stable_sort(ready, {}, end_group_of);
    }
    for (Fifo* queue : {&high_, &normal_}) {
        queue->tasks.clear();
        queue->front = 0;
    }
    for (const TaskId task : ready) {
        enqueue(task);
    }
    ready.clear();

    order_.clear();
    while (high_.size() + normal_.size() > 0) {
        Task& task = (*this)[dequeue(luck)];
        task.had_turn = true;
        order_.push_back(task.tick);
        for (auto link = task.first_link; link != kNoLink; link = links_[link].next) {
            if (--(*this)[links_[link].dependant].waits == 0) {
                enqueue(links_[link].dependant);
            }
        }
    }
    return order_;
}

}  // namespace ticksim
