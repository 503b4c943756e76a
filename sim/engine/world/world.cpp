#include "sim/engine/world/world.hpp"

#include "sim/engine/world/schedule_warnings.hpp"
#include "sim/model/groups.hpp"
#include "sim/model/limits.hpp"

namespace ticksim {

World::World(const Scenario& scenario, Luck luck, Diagnostics& diagnostics)
    : scenario_(scenario),
      diagnostics_(diagnostics),
      luck_(luck),
      time_(scenario, diagnostics),
      scheduler_(scenario, luck_),
      timers_(luck_),
      meshes_(scenario),
      actors_(scenario, scheduler_, timers_, meshes_),
      events_({scenario, time_, scheduler_, timers_, meshes_, actors_}, frame_, diagnostics) {}

const Frame& World::step(bool note_reasons) {
    const Seconds last_delta = frame_.delta;
    is_disturbed_ = is_disturbed_ || !frame_.events.empty() || (note_reasons && !notes_reasons_);
    start_frame();
    frame_.repeats_ticks =
        frame_.delta == last_delta && is_undisturbed() && scheduler_.repeat_frame(frame_.delta);
    if (frame_.repeats_ticks) {
        run_timers();
    } else {
        is_disturbed_ = false;
        notes_reasons_ = note_reasons;
        frame_.ticks.clear();
        frame_.cycles.clear();
        reasons_.clear();
        frame_.paused ? run_paused() : run_unpaused();
    }
    meshes_.carry_out_due(frame_);
    warn_of_schedule(scenario_, scheduler_, frame_.number, diagnostics_);
    return frame_;
}

std::vector<MeshState> World::finish() {
    events_.warn_of_idle_events();
    return meshes_.finish(diagnostics_);
}

// T1, steps 1 to 4.
void World::start_frame() {
    ++frame_.number;
    frame_.events.clear();
    frame_.removals.clear();
    timers_.begin_frame();

    time_.apply_declared_pauses(frame_.number);
    const std::vector<StaggeredStart>& starts = scenario_.staggered_starts;
    for (auto& next = next_staggered_start_;
         next < starts.size() && starts[next].frame == frame_.number; ++next) {
        scheduler_.enable(starts[next].tick);
        is_disturbed_ = true;
    }
    // Set aside, because an event's record counts the ticks before it.
    std::vector<TickRecord> last_ticks = std::exchange(frame_.ticks, {});
    events_.before_frame();
    frame_.ticks = std::move(last_ticks);
    time_.start_frame(frame_);
}

// Whether all but the cooldowns stands as it did when the last frame was planned, and will stay so.
bool World::is_undisturbed() const {
    return !is_disturbed_ && !frame_.paused && frame_.events.empty() &&
           !events_.are_due_in_ticks() && !timers_.would_fire(frame_.delta);
}

// T4 to T6.
void World::run_unpaused() {
    scheduler_.plan_frame(frame_.delta, frame_.cycles, notes_reasons_ ? &reasons_ : nullptr);
    for (auto group = TickGroup::PrePhysics; group <= TickGroup::LastDemotable;
         group = next_group(group)) {
        run_functions(scheduler_.release(group), step_of(group));
        // DuringPhysics does not block, so the engine has no moment after it to look for the late.
        if (group != TickGroup::DuringPhysics && group != TickGroup::LastDemotable) {
            scheduler_.plan_late(next_group(group));
        }
        if (group == TickGroup::PostPhysics) {
            run_timers();
            run_objects();
        }
    }
    for (std::uint8_t round = 0;
         round < kNewlySpawnedRounds && scheduler_.plan_late(TickGroup::NewlySpawned); ++round) {
        run_functions(scheduler_.release(TickGroup::NewlySpawned), Step::NewlySpawned, round);
    }
    scheduler_.postpone_late();
}

// T8.
void World::run_paused() {
    run_functions(scheduler_.plan_paused_frame(frame_.delta), Step::Paused);
    run_objects();
}

inline void World::tick(TickId id, Step step, Seconds dt) {
    // Member by member: a record built first and then copied stalls the processor on every tick.
    TickRecord& record = frame_.ticks.emplace_back();
    record.tick = id;
    record.dt = dt;
    record.step = frame_.paused ? Step::Paused : step;
    events_.inside_tick(id);
}

void World::run_functions(std::span<const TickId> order, Step step, std::uint8_t round) {
    for (const TickId id : order) {
        const bool runs = function(id).is_enabled();
        const Seconds dt = runs ? scheduler_.run(id, time_.clocks()) : Seconds{};
        const bool is_traced = runs && (!scenario_.viewports_only || is_in_viewports(id));
        if (notes_reasons_) {
            reasons_.turns.push_back({id, step, round, is_traced});
        }
        if (is_traced) {
            tick(id, step, dt * actors_.dilation_of(id));
        }
    }
}

void World::run_unplanned(TickId id, Step step, Seconds dt) {
    if (notes_reasons_) {
        reasons_.turns.push_back({.tick = id, .step = step, .ticked = true});
    }
    tick(id, step, dt);
}

void World::run_timers() {
    Budget calls{limits::kTimerCalls};
    timers_.run_step(frame_.delta, [&](TickId id) {
        is_disturbed_ = true;
        const TickDeclaration& timer = scenario_.ticks[id];
        if (timer.kind == TickKind::Timer) {
            calls.spend(1, timer.place);
            run_unplanned(id, Step::Timers, timer.timer.rate);
        } else {
            events_.end_life_span(id);
        }
    });
}

void World::run_objects() {
    const auto run_each = [this](std::vector<TickId> objects, Step step) {
        luck_.arrange<TickId>(objects);
        for (const TickId id : objects) {
            if (!frame_.paused || scenario_.ticks[id].settings.when_paused) {
                run_unplanned(id, step, frame_.delta);
            }
        }
    };
    run_each(scenario_.tickables, Step::Tickables);
    run_each(scenario_.camera_managers, Step::Cameras);
}

bool World::is_in_viewports(TickId id) const {
    const TickDeclaration& declaration = scenario_.ticks[id];
    const TickId actor_tick = scenario_.actors[*declaration.actor].ticks.first;
    return declaration.settings.in_viewports || scenario_.ticks[actor_tick].settings.in_viewports;
}

}  // namespace ticksim
