#include "tests/properties/plain/scheduler.hpp"

#include <algorithm>
#include <deque>
#include <map>

// The scenarios are small, so it can recurse as the rules do.
// NOLINTBEGIN(misc-no-recursion)
namespace plain {
namespace {

constexpr int kNewlySpawnedRounds = 101;

bool starts_or_ends_physics(Step group) { return group == StartPhysics || group == EndPhysics; }

}  // namespace

void Scheduler::register_function(Id id) {
    const Part& tick = level_.parts[id];
    functions_[id].registered = tick.can_ever_tick &&
                                (tick.on_dedicated_server || !level_.dedicated_server) &&
                                (!tick.mesh || functions_[*tick.mesh].registered);
    if ((tick.start_enabled && tick.staggered_to_frame == 0) ||
        functions_[id].enabled_before_play) {
        enable(id);
    }
}

void Scheduler::unregister(Id id) {
    switch_off(id);
    functions_[id].registered = false;
    functions_[id].destroyed = true;
}

// T10.
void Scheduler::run_mesh_code(Id id) {
    Part& mesh = level_.parts[id];
    mesh.end_group = mesh.simulates_physics ? PrePhysics : PostPhysics;
    if (mesh.cloth && !functions_[*mesh.cloth].registered && !level_.dedicated_server) {
        ++branches_["cloth registers again"];
        functions_[*mesh.cloth].registered = true;
        enable(*mesh.cloth);
    }
}

void Scheduler::enable(Id id) {
    Function& function = functions_[id];
    function.enabled_before_play = !function.registered;
    if (!function.registered || function.enabled) {
        return;
    }
    function.enabled = true;
    function.ready = true;
    slots_.join(id);
    if (joining_is_late_) {
        late_.join(id);
        function.joined_in.insert(frame_.turns.size() - 1);
    }
}

void Scheduler::disable(Id id) {
    switch_off(id);
    if (const std::optional<Id> cloth = level_.parts[id].cloth;
        cloth && functions_[*cloth].registered) {
        switch_off(*cloth);
        functions_[*cloth].registered = false;
    }
}

void Scheduler::switch_off(Id id) {
    withdraw(id);
    functions_[id].enabled = false;
    functions_[id].enabled_before_play = false;
    functions_[id].last_ran.reset();
}

void Scheduler::restart(Id id) {
    const float interval = level_.parts[id].interval;
    if (!functions_[id].enabled || !functions_[id].has_cooled) {
        return;
    }
    if (cooldowns_.repost(id, interval)) {
        ++branches_["restarted in the inbox"];
        return;
    }
    ++branches_[slots_.has(id) ? "restarted in a slot" : "restarted in the line"];
    withdraw(id);
    post(id, interval);
}

void Scheduler::set_high_priority(Id id, bool high) {
    if (std::exchange(level_.parts[id].high_priority, high) != high) {
        for (const Id prerequisite : level_.parts[id].prerequisites) {
            if (!functions_[prerequisite].destroyed) {
                set_high_priority(prerequisite, high);
            }
        }
    }
}

void Scheduler::withdraw(Id id) {
    slots_.leave(id);
    late_.leave(id);
    cooldowns_.withdraw(id);
}

void Scheduler::post(Id id, float cooldown) {
    functions_[id].has_cooled = true;
    cooldowns_.post(id, cooldown);
}

void Scheduler::leave_slot_to_cool(Id id) {
    if (level_.parts[id].interval > 0) {
        slots_.leave(id);
        post(id, level_.parts[id].interval);
    }
}

void Scheduler::post_again(const Cooldown& due) {
    post(due.id, level_.parts[due.id].interval - (frame_.delta - due.seconds));
}

void Scheduler::file() {
    for (const Cooldown& filed : cooldowns_.file()) {
        functions_[filed.id].ready = false;
    }
}

// T4.
void Scheduler::plan() {
    visited_.clear();
    tasks_.clear();
    for (Function& function : functions_) {
        function.joined_in.clear();
    }
    file();
    const std::vector<Cooldown> due = cooldowns_.count_down(frame_.delta);
    for (const Cooldown& each : due) {
        functions_[each.id].ready = true;
    }
    for (const Id id : slots_.in_order()) {
        visit(id, PrePhysics);
        leave_slot_to_cool(id);
    }
    for (const Cooldown& each : due) {
        visit(each.id, PrePhysics);
        post_again(each);
    }
    joining_is_late_ = true;
}

void Scheduler::visit(Id id, Step earliest) {
    if (!visited_.insert(id).second || !functions_[id].enabled) {
        return;
    }
    const Part& tick = level_.parts[id];
    Task task{.id = id,
              .group = std::max(tick.group, earliest),
              .high = tick.high_priority,
              .after = functions_[id].joined_in};
    under_way_.insert(id);
    for (const Id prerequisite : tick.prerequisites) {
        if (!functions_[prerequisite].registered) {
            continue;
        }
        visit(prerequisite, earliest);
        const auto other = std::ranges::find(tasks_, prerequisite, &Task::id);
        if (under_way_.contains(prerequisite)) {
            frame_.cycles.push_back({tick.name, level_.parts[prerequisite].name});
        } else if (other != tasks_.end() && !other->done) {
            task.waits.insert(static_cast<std::size_t>(other - tasks_.begin()));
            task.group = std::max(task.group, other->group);
        }
    }
    under_way_.erase(id);
    if (task.group != tick.group && starts_or_ends_physics(task.group)) {
        task.group = static_cast<Step>(task.group + 1);
    }
    task.end = end_group_of(task);
    if (functions_[id].ready) {
        tasks_.push_back(task);
    }
}

Step Scheduler::end_group_of(const Task& task) const {
    Step wanted = level_.parts[task.id].end_group;
    if (level_.engine >= std::pair(5, 6)) {
        for (const std::size_t other : task.waits) {
            if (tasks_[other].end > std::max(wanted, task.group)) {
                ++branches_["an end group is inherited"];
            }
            wanted = std::max(wanted, tasks_[other].end);
        }
    }
    if (starts_or_ends_physics(wanted)) {
        wanted = static_cast<Step>(wanted - 1);
    }
    return std::max(task.group, wanted);
}

// T5.
void Scheduler::run_group(Step group, const Run& run, int round) {
    std::vector<std::size_t> first;
    for (std::size_t i = 0; i < tasks_.size(); ++i) {
        if (tasks_[i].group == group && !tasks_[i].done && tasks_[i].waits.empty()) {
            first.push_back(i);
        }
    }
    std::ranges::sort(first, {}, [&](std::size_t i) { return std::pair(tasks_[i].end, i); });
    std::map<bool, std::deque<std::size_t>> queues;  // By whether they are of high priority.
    for (const std::size_t i : first) {
        queues[tasks_[i].high].push_back(i);
    }
    while (!queues[true].empty() || !queues[false].empty()) {
        std::deque<std::size_t>& queue = queues[!queues[true].empty()];
        const std::size_t next = queue.front();
        queue.pop_front();
        Task& task = tasks_[next];
        task.done = true;
        // DuringPhysics does not block, so what ends there may still be running in EndPhysics.
        frame_.turns.push_back({rank_of(group, round),
                                rank_of(task.end == DuringPhysics ? EndPhysics : task.end, round),
                                task.after});
        if (functions_[task.id].enabled) {
            run(task.id);
        }
        for (std::size_t i = 0; i < tasks_.size(); ++i) {
            if (tasks_[i].waits.erase(next) == 0) {
                continue;
            }
            tasks_[i].after.insert(frame_.turns.size() - 1);
            if (tasks_[i].waits.empty() && tasks_[i].group == group) {
                queues[tasks_[i].high].push_back(i);
            }
        }
    }
}

// T6.
void Scheduler::visit_late(Step earliest) {
    const std::vector<Id> late = std::exchange(late_, {}).in_order();
    if (late.size() > 1) {
        ++branches_["several functions are late at once"];
    }
    for (const Id id : late) {
        visit(id, earliest);
        leave_slot_to_cool(id);
    }
}

void Scheduler::run_newly_spawned(const Run& run) {
    for (int round = 0; round < kNewlySpawnedRounds && !late_.in_order().empty(); ++round) {
        visit_late(NewlySpawned);
        run_group(NewlySpawned, run, round);
    }
    for (const Id id : std::exchange(late_, {}).in_order()) {
        leave_slot_to_cool(id);
    }
    joining_is_late_ = false;
    file();
}

// T8.
void Scheduler::run_paused(const Run& run) {
    if (level_.intervals_run_in_pauses) {
        file();
    }
    const auto ticks_when_paused = [&](Id id) { return level_.parts[id].when_paused; };
    std::vector<Id> listed;
    for (const Cooldown& cooling : cooldowns_.take_out(ticks_when_paused)) {
        if (cooling.seconds < frame_.delta) {
            ++branches_["due in a paused frame"];
            listed.push_back(cooling.id);
            post_again(cooling);
        } else {
            post(cooling.id, cooling.seconds - frame_.delta);
        }
    }
    for (const Id id : slots_.in_order()) {
        if (ticks_when_paused(id)) {
            listed.push_back(id);
            leave_slot_to_cool(id);
        }
    }
    for (const Id id : listed) {
        frame_.turns.push_back({rank_of(PrePhysics), rank_of(PrePhysics), {}});
        if (functions_[id].registered) {
            branches_["runs in a paused frame though disabled"] += functions_[id].enabled ? 0 : 1;
            run(id);
        }
    }
}

float Scheduler::take_dt(Id id, double now) {
    Function& function = functions_[id];
    if (!function.has_cooled) {
        return frame_.delta;
    }
    if (level_.engine < std::pair(5, 8)) {
        now = static_cast<float>(now);
    }
    const std::optional<double> before = std::exchange(function.last_ran, now);
    return before ? static_cast<float>(now - *before) : frame_.delta;
}

}  // namespace plain
// NOLINTEND(misc-no-recursion)
