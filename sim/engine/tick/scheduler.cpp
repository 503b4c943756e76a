#include "sim/engine/tick/scheduler.hpp"

namespace ticksim {

Scheduler::Scheduler(const Scenario& scenario, Luck& luck)
    : scenario_(scenario),
      luck_(luck),
      registry_(scenario),
      prerequisites_(scenario),
      planner_(scenario, registry_, prerequisites_, tasks_) {}

void Scheduler::register_function(TickId id) {
    const TickSettings& settings = scenario_.ticks[id].settings;
    if (!settings.can_ever_tick || (scenario_.dedicated_server && !settings.on_dedicated_server)) {
        return;
    }
    registry_.register_function(id);
    if (settings.start_enabled) {
        enable(id);
    }
}

void Scheduler::unregister(TickId id) {
    registry_.unregister(id);
    planner_.forget(id);
}

bool Scheduler::enable(TickId id) {
    const bool joined = registry_.enable(id);
    if (joined && reasons_ != nullptr) {
        reasons_->joins.push_back({id, reasons_->turns.size() - 1});
    }
    return joined;
}

bool Scheduler::set_interval(TickId id, Seconds interval, bool restart) {
    const bool changed = std::exchange(registry_[id].interval, interval) != interval;
    return (restart && registry_.restart_cooldown(id)) || changed;
}

bool Scheduler::set_group(TickId id, TickGroup group) {
    return std::exchange(registry_[id].group, group) != group;
}

bool Scheduler::set_when_paused(TickId id, bool when_paused) {
    return std::exchange(registry_[id].when_paused, when_paused) != when_paused;
}

bool Scheduler::set_high_priority(TickId id, bool high_priority) {
    const bool changed = registry_[id].high_priority != high_priority;
    for (std::vector<TickId> pending{id}; !pending.empty();) {
        const TickId next = pending.back();
        pending.pop_back();
        // It spreads no further than a function that has the value already (T7).
        if (std::exchange(registry_[next].high_priority, high_priority) != high_priority) {
            for (const Edge& edge : prerequisites_.of(next)) {
                pending.push_back(edge.prerequisite);
            }
        }
    }
    return changed;
}

std::span<const TickId> Scheduler::arrange(std::span<const TickId> first,
                                           std::span<const TickId> second) {
    arranged_.assign(first.begin(), first.end());
    arranged_.insert(arranged_.end(), second.begin(), second.end());
    luck_.arrange<TickId>(arranged_);
    return arranged_;
}

void Scheduler::plan_frame(Seconds delta, std::vector<CycleRecord>& cycles, Reasons* reasons) {
    reasons_ = reasons;
    registry_.begin_frame(delta, false);
    planner_.begin_frame(cycles, reasons);
    planner_.visit(arrange(registry_.in_slots(), registry_.due()), TickGroup::PrePhysics);
    registry_.cool_listed(delta, false);
}

bool Scheduler::plan_late(TickGroup earliest_open) {
    const std::vector<TickId> late = registry_.take_late();
    planner_.visit(arrange(late, {}), earliest_open);
    for (const TickId id : late) {
        registry_.cool_if_on_interval(id);
    }
    return !late.empty();
}

void Scheduler::postpone_late() {
    for (const TickId id : registry_.take_late()) {
        registry_.cool_if_on_interval(id);
    }
    reasons_ = nullptr;
}

std::span<const TickId> Scheduler::plan_paused_frame(Seconds delta) {
    registry_.begin_frame(delta, true);
    registry_.cool_listed(delta, true);
    return arrange(registry_.due(), registry_.in_slots());
}

}  // namespace ticksim
