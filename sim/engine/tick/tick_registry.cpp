#include "sim/engine/tick/tick_registry.hpp"

#include <algorithm>
#include <cassert>

namespace ticksim {
namespace {

// The one home of the rule of which functions register at all (T2).
TickState state_before_play(const Scenario& scenario, ObjectId id) {
    const auto own_state = [&](ObjectId function) {
        const TickSettings& settings = scenario.ticks[function].settings;
        if (!settings.can_ever_tick) {
            return TickState::CannotEverTick;
        }
        return scenario.dedicated_server && !settings.on_dedicated_server
                   ? TickState::NotOnDedicatedServer
                   : TickState::NotSpawned;
    };
    const TickState state = own_state(id);
    return state == TickState::NotSpawned && own_state(skeletal_mesh_of(scenario, id)) != state
               ? TickState::MeshCannotTick
               : state;
}

bool starts_enabled(const Scenario& scenario, ObjectId id) {
    return scenario.ticks[id].settings.start_enabled && !stagger_of(scenario, id);
}

// The time by which a cooldown was overshot is taken off the next, so an interval does not drift.
Seconds next_cooldown(Seconds interval, Seconds time_left, Seconds delta) {
    return interval - (delta - time_left);
}

}  // namespace

TickRegistry::TickRegistry(const Scenario& scenario, ReasonRecorder& recorder)
    : scenario_(scenario), recorder_(recorder), engine_(rules_of(scenario.engine)), cooldowns_(0) {
    for (const ObjectId id : scenario.ticks.ids()) {
        reset(id);
    }
}

void TickRegistry::reset(ObjectId id) {
    const std::size_t count = scenario_.ticks.size();
    functions_.grow_to(count);
    positions_.grow_to(count);
    last_ticks_.grow_to(count);
    starts_enabled_.grow_to(count);
    cooldowns_.grow_to(count);
    assert(!functions_[id].is_registered());
    const TickSettings& settings = scenario_.ticks[id].settings;
    functions_[id] = {
        .interval = settings.interval,
        .group = settings.group,
        .end_group = settings.end_group,
        .state = state_before_play(scenario_, id),
        .when_paused = settings.when_paused,
        .high_priority = settings.high_priority,
        .has_engine_code = scenario_.ticks[id].component_kind == ComponentKind::SkeletalMesh ||
                           scenario_.ticks[id].timeline};
    starts_enabled_[id] = starts_enabled(scenario_, id);
    last_ticks_[id] = kNever;
}

void TickRegistry::register_function(ObjectId id) {
    if (functions_[id].state != TickState::NotSpawned) {
        return;
    }
    functions_[id].state = TickState::Disabled;
    if (starts_enabled_[id]) {
        enable(id);
    } else if (phase_ != Phase::BeforePlanning) {
        record_not_enabled(id);
    }
}

void TickRegistry::register_again(ObjectId id) {
    assert(functions_[id].state == TickState::MeshDisabled);
    functions_[id].state = TickState::Disabled;
    enable(id);
}

void TickRegistry::unregister(ObjectId id, TickState why) {
    TickFunction& function = functions_[id];
    const bool was_late = is_late(id);
    if (function.is_enabled()) {
        withdraw(id);
    }
    if (function.can_register()) {
        function.state = why;
    }
    last_ticks_[id] = kNever;
    recorder_.change_if(why == TickState::MeshDisabled, ChangeKind::Disabled, id);
    if (was_late) {
        record_not_enabled(id);
    }
}

bool TickRegistry::enable(ObjectId id) {
    TickFunction& function = functions_[id];
    if (function.state == TickState::NotSpawned) {
        // Another actor's BeginPlay has reached a placed actor before its own.
        const bool changed = !starts_enabled_[id];
        starts_enabled_[id] = true;
        return changed;
    }
    if (function.state != TickState::Disabled) {
        return false;
    }
    function.state = TickState::Ready;
    positions_[id].slot = slots_.add(id);
    recorder_.change(ChangeKind::Enabled, id);
    if (phase_ == Phase::TickGroups) {
        positions_[id].late_slot = late_.add(id);
        recorder_.join(id);
    } else if (phase_ == Phase::Paused && !function.when_paused) {
        recorder_.skip(id, SkipReason::GamePaused);
    } else if (phase_ != Phase::BeforePlanning) {
        recorder_.skip(id, SkipReason::JoinedAfterPlanning);
    }
    return true;
}

bool TickRegistry::disable(ObjectId id) {
    TickFunction& function = functions_[id];
    // Even if it is disabled already: in a paused frame it may have run since (T8).
    last_ticks_[id] = kNever;
    if (function.state == TickState::NotSpawned) {
        const bool declared = starts_enabled(scenario_, id);
        const bool changed = starts_enabled_[id] != declared;
        starts_enabled_[id] = declared;
        return changed;
    }
    if (!function.is_enabled()) {
        return false;
    }
    const bool was_late = is_late(id);
    withdraw(id);
    function.state = TickState::Disabled;
    recorder_.change(ChangeKind::Disabled, id);
    if (was_late) {
        record_not_enabled(id);
    }
    return true;
}

bool TickRegistry::restart_cooldown(ObjectId id) {
    const TickFunction& function = functions_[id];
    if (!function.is_enabled() || !function.has_cooled) {
        return false;
    }
    const bool was_late = is_late(id);
    if (!cooldowns_.is_posted(id)) {
        withdraw(id);
    }
    post(id, function.interval);
    recorder_.change(ChangeKind::CooldownRestarted, id);
    if (was_late) {
        recorder_.skip(id, SkipReason::Cooling, function.interval);
    }
    return true;
}

// Takes an enabled function out of wherever it is.
void TickRegistry::withdraw(ObjectId id) {
    assert(functions_[id].is_enabled());
    if (is_late(id)) {
        late_.remove(std::exchange(positions_[id].late_slot, kNoSlot));
    }
    if (holds_slot(id)) {
        slots_.remove(std::exchange(positions_[id].slot, kNoSlot));
    } else {
        cooldowns_.withdraw(id);
    }
}

void TickRegistry::post(ObjectId id, Seconds cooldown) {
    assert(!holds_slot(id) && !is_late(id));
    functions_[id].has_cooled = true;
    cooldowns_.post(id, cooldown);
}

void TickRegistry::post_if_on_interval(ObjectId id) {
    if (functions_[id].interval > Seconds{0}) {
        withdraw(id);
        post(id, functions_[id].interval);
    }
}

void TickRegistry::file_cooldowns() {
    for (const Cooldown& cooldown : cooldowns_.inbox()) {
        functions_[cooldown.tick].state = TickState::Cooling;
    }
    cooldowns_.file_inbox();
}

std::span<const ObjectId> TickRegistry::begin_frame(Seconds delta) {
    assert(late_.empty());
    phase_ = Phase::TickGroups;
    file_cooldowns();
    due_.clear();
    cooldowns_.count_down(delta, due_);
    slots_.copy_to(taking_part_);
    for (const Cooldown& due : due_) {
        functions_[due.tick].state = TickState::Ready;
        taking_part_.push_back(due.tick);
    }
    record_idle_functions();
    return taking_part_;
}

void TickRegistry::post_cooldowns(Seconds delta) {
    is_steady_ = due_.empty();
    for (const ObjectId id : std::span(taking_part_).first(taking_part_.size() - due_.size())) {
        post_if_on_interval(id);
        is_steady_ = is_steady_ && !functions_[id].has_cooled;
    }
    for (const auto [id, time_left] : due_) {
        post(id, next_cooldown(functions_[id].interval, time_left, delta));
    }
}

std::vector<ObjectId> TickRegistry::take_late() {
    std::vector<ObjectId> late;
    late_.copy_to(late);
    late_.clear();
    for (const ObjectId id : late) {
        positions_[id].late_slot = kNoSlot;
    }
    return late;
}

void TickRegistry::end_tick_groups() {
    for (const ObjectId id : take_late()) {
        recorder_.skip(id, SkipReason::OutOfRounds);
        post_if_on_interval(id);
    }
    file_cooldowns();
    phase_ = Phase::AfterTickGroups;
}

std::span<const ObjectId> TickRegistry::begin_paused_frame(Seconds delta) {
    phase_ = Phase::Paused;
    is_steady_ = false;
    if (scenario_.paused_intervals == PausedIntervals::Run) {
        file_cooldowns();
    }
    record_idle_functions_in_pause();
    const std::size_t posted_before = cooldowns_.inbox().size();
    const auto ticks_when_paused = [this](ObjectId id) { return functions_[id].when_paused; };
    taking_part_.clear();
    for (const auto [id, time_left] : cooldowns_.take_for_pause(ticks_when_paused)) {
        if (time_left < delta) {
            taking_part_.push_back(id);
            post(id, next_cooldown(functions_[id].interval, time_left, delta));
        } else {
            recorder_.skip(id, SkipReason::Cooling, time_left - delta);
            post(id, time_left - delta);
        }
    }
    for (std::uint32_t slot = 0; slot < slots_.slot_count(); ++slot) {
        if (slots_.is_taken(slot) && ticks_when_paused(slots_[slot])) {
            taking_part_.push_back(slots_[slot]);
            post_if_on_interval(slots_[slot]);
        }
    }
    if (!first_cooled_in_pause_ && cooldowns_.inbox().size() > posted_before) {
        first_cooled_in_pause_ = cooldowns_.inbox()[posted_before].tick;
    }
    return taking_part_;
}

bool TickRegistry::repeat_frame(Seconds delta) {
    if (!is_steady_ || cooldowns_.has_any_due(delta)) {
        return false;
    }
    assert(cooldowns_.inbox().empty());
    cooldowns_.count_down(delta, due_);
    return true;
}

void TickRegistry::record_not_enabled(ObjectId id) {
    constexpr std::array kReasons{SkipReason::CannotEverTick, SkipReason::NotOnDedicatedServer,
                                  SkipReason::MeshCannotTick, SkipReason::NotSpawned,
                                  SkipReason::Destroyed,      SkipReason::MeshDisabled,
                                  SkipReason::Disabled};
    static_assert(kReasons.size() == static_cast<std::size_t>(TickState::Ready));
    recorder_.skip(id, kReasons.at(static_cast<std::size_t>(functions_[id].state)));
}

// Only a ready function gets a task, so these states are the very ones that decide.
void TickRegistry::record_idle_functions() {
    for (const ObjectId id : recorder_.watched()) {
        if (functions_[id].state == TickState::Cooling) {
            recorder_.skip(id, SkipReason::Cooling, cooldowns_.time_left(id));
        } else if (is_tick_function(scenario_.ticks[id].kind) && !functions_[id].is_enabled()) {
            record_not_enabled(id);
        }
    }
}

void TickRegistry::record_idle_functions_in_pause() {
    for (const ObjectId id : recorder_.watched()) {
        if (!is_tick_function(scenario_.ticks[id].kind)) {
            continue;
        }
        if (!functions_[id].is_enabled()) {
            record_not_enabled(id);
        } else if (!functions_[id].when_paused) {
            recorder_.skip(id, SkipReason::GamePaused);
        } else if (cooldowns_.is_posted(id)) {
            recorder_.skip(id, SkipReason::StalledInPause, cooldowns_.time_left(id));
        }
    }
}

}  // namespace ticksim
