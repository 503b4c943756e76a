#include "sim/engine/world/world.hpp"

#include <algorithm>

#include "sim/base/text.hpp"

namespace ticksim {

World::World(const Scenario& scenario, Luck luck)
    : growing_(scenario.spawned_classes.empty() ? nullptr : std::make_unique<Scenario>(scenario)),
      scenario_(growing_ ? *growing_ : scenario),
      luck_(luck),
      time_(scenario_, recorder_, findings_),
      scheduler_(scenario_, luck_, recorder_),
      timers_(scenario_, luck_, recorder_),
      delays_(scenario_, luck_, recorder_),
      meshes_(scenario_),
      actors_(scenario_, scheduler_, timers_, delays_, meshes_, recorder_),
      components_(scenario_, scheduler_, recorder_),
      timelines_(scenario_, components_, recorder_),
      spawner_(effects(), growing_.get(), findings_),
      events_(effects(), spawner_, frame_, recorder_) {
    for (const std::vector<ObjectId>* objects : {&scenario.tickables, &scenario.camera_managers}) {
        for (const ObjectId id : *objects) {
            objects_.at(static_cast<std::size_t>(scenario.ticks[id].step)).push_back(id);
        }
    }
}

Effects World::effects() {
    return {scenario_, time_,   scheduler_,  timers_,   delays_,
            meshes_,   actors_, components_, timelines_};
}

std::vector<ObjectId> World::living(Slice<Match> matches) const {
    std::vector<Spawner::Living> found;
    spawner_.find_living(matches, std::nullopt, found);
    std::vector<ObjectId> ids(found.size());
    std::ranges::transform(found, ids.begin(), &Spawner::Living::id);
    return ids;
}

const Frame& World::step(bool record_reasons) {
    const Clocks last = time_.clocks();
    has_changed_since_plan_ =
        has_changed_since_plan_ || !frame_.events.empty() || recorder_.changes_so_far() > 0;
    recorder_.begin_frame(record_reasons);
    start_frame();
    frame_.repeats_ticks = can_repeat_last_frame(last) && scheduler_.repeat_frame(frame_.delta);
    if (frame_.repeats_ticks) {
        run_timers();  // None fires, but their clock moves on.
    } else {
        has_changed_since_plan_ = false;
        plan_has_reasons_ = record_reasons;
        frame_.ticks.clear();
        frame_.cycles.clear();
        recorder_.clear_plan();
        frame_.paused ? run_paused() : run_unpaused();
        recorder_.leave_turn();
        record_skips_of(ObjectKind::Finished);
    }
    meshes_.carry_out_due(frame_);
    frame_.new_edges = scheduler_.take_new_edges();
    return frame_;
}

// Everything before the first tick (T1).
void World::start_frame() {
    ++frame_.number;
    frame_.events.clear();
    frame_.removals.clear();
    frame_.spawned_ids.clear();
    frame_.switched.clear();
    spawner_.begin_frame();
    actors_.begin_frame(frame_.number);
    scheduler_.registry().await_planning();
    timers_.begin_frame();
    delays_.begin_frame(frame_.number);

    // Set aside, because an event's record counts the ticks before it.
    std::vector<TickRecord> last_ticks = std::exchange(frame_.ticks, {});
    events_.begin_frame();
    time_.apply_declared_pauses(frame_.number);
    actors_.start_staggered(frame_.switched);
    has_changed_since_plan_ = has_changed_since_plan_ || !frame_.switched.empty();
    events_.run_before_frame();
    frame_.ticks = std::move(last_ticks);
    time_.start_frame(frame_);
}

// Whether all but the cooldowns stands as it did when the last frame was planned, and will stay so.
bool World::can_repeat_last_frame(const Clocks& last) const {
    const bool has_reasons_enough =
        !recorder_.is_on() || (plan_has_reasons_ && recorder_.watched().empty());
    return !has_changed_since_plan_ && has_reasons_enough && !frame_.paused &&
           frame_.delta == last.delta && time_.clocks().raw_delta == last.raw_delta &&
           frame_.events.empty() && !events_.has_events_in_ticks() && !delays_.has_any_listed() &&
           !timers_.may_fire(frame_.delta);
}

void World::run_unpaused() {
    run_objects(Step::NetReceive);
    run_objects(Step::PreActorTick);
    scheduler_.plan_frame(frame_.delta, frame_.cycles);
    for (auto group = TickGroup::PrePhysics; group <= TickGroup::LastDemotable;
         group = next_group(group)) {
        run_functions(scheduler_.release(group), step_of(group));
        // The engine looks for late functions when it has waited for a group to end (T6).
        if (blocks(group) && group != TickGroup::LastDemotable) {
            scheduler_.plan_late(next_group(group));
        }
        if (group == TickGroup::PostPhysics) {
            run_latent();
            run_timers();
            run_objects(Step::Tickables);
            run_objects(Step::Cameras);
        }
    }
    for (std::uint8_t round = 0;
         round < kNewlySpawnedRounds && scheduler_.plan_late(TickGroup::NewlySpawned); ++round) {
        run_functions(scheduler_.release(TickGroup::NewlySpawned), Step::NewlySpawned, round);
    }
    scheduler_.registry().end_tick_groups();
    run_objects(Step::PostActorTick);
    run_objects(Step::NetSend);
    run_objects(Step::Engine);
}

// T8.
void World::run_paused() {
    run_objects(Step::NetReceive);
    run_objects(Step::PreActorTick);
    run_functions(scheduler_.plan_paused_frame(frame_.delta), Step::Paused);
    record_skips_of(ObjectKind::Delay);
    record_skips_of(ObjectKind::Timer);
    for (const ObjectStep& later : kObjectSteps) {
        if (later.step >= Step::Tickables) {
            run_objects(later.step);
        }
    }
    note_stalled_interval();
}

void World::note_stalled_interval() {
    const std::optional<ObjectId> cooled = scheduler_.registry().first_cooled_in_pause();
    if (cooled && !scenario_.paused_intervals &&
        !findings_.has(FindingCode::IntervalStallsInPause, scenario_.ticks[*cooled].place)) {
        findings_.add(
            {FindingCode::IntervalStallsInPause,
             scenario_.ticks[*cooled].place,
             fmt::format("{} ticks when paused, but its interval stalls until the pause ends",
                         scenario_.names[*cooled]),
             "give it no interval to keep it ticking. 'paused_intervals: stall' accepts this, and "
             "'paused_intervals: run' is for engines before 4.26",
             {*cooled},
             frame_.number});
    }
}

inline void World::add_tick(ObjectId id, Step step, Seconds dt) {
    // Member by member: a record built first and then copied stalls the processor on every tick.
    TickRecord& record = frame_.ticks.emplace_back();
    record.tick = id;
    record.dt = dt;
    record.step = step;
    events_.run_inside(id);
}

// For all but tick functions.
void World::tick(const Turn& turn, Seconds dt) {
    recorder_.begin_turn(turn);
    add_tick(turn.tick, frame_.paused ? Step::Paused : turn.step, dt);
}

void World::run_functions(std::span<const ObjectId> order, Step step, std::uint8_t round) {
    TickRegistry& registry = scheduler_.registry();
    // A paused frame runs what it has listed, even if that has been disabled since.
    const TickState least_to_run = frame_.paused ? TickState::Disabled : TickState::Ready;
    const bool hides_some = scenario_.viewports_only;
    for (const ObjectId id : order) {
        if (registry[id].state < least_to_run) {
            recorder_.begin_turn({id, step, round});
            registry.record_not_enabled(id);
            continue;
        }
        const bool is_shown = !hides_some || is_in_viewports(id);
        if (recorder_.is_on()) {
            recorder_.begin_turn({.tick = id,
                                  .step = step,
                                  .round = round,
                                  .ticked = is_shown,
                                  .dt_source = registry.knows_last_tick(id)
                                                   ? DtSource::SinceLastTick
                                                   : DtSource::Delta});
        }
        const Seconds dt = registry.take_dt(id, time_.clocks());
        if (!is_shown) {
            recorder_.skip(id, SkipReason::NotInViewports);
            continue;
        }
        if (registry[id].has_engine_code) {
            run_with_engine_code(id, step, round, dt * actors_.dilation_of(id));
            continue;
        }
        add_tick(id, step, dt * actors_.dilation_of(id));
        if (delays_.has_any_listed()) {
            update_delays_of(id, step, round);
        }
    }
}

// The tick of a skeletal mesh (T10) or of a Timeline (C8).
void World::run_with_engine_code(ObjectId id, Step step, std::uint8_t round, Seconds dt) {
    const std::optional<TimelineSettings> timeline = scenario_.ticks[id].timeline;
    const bool has_finished = timeline && timelines_.advance(id, dt, time_.clocks().raw_delta);
    if (timeline ? !timeline->loop || !timelines_.is_playing(id) : scheduler_.run_mesh_code(id)) {
        has_changed_since_plan_ = true;
        frame_.switched.push_back(id);
    }
    add_tick(id, step, dt);
    update_delays_of(id, step, round);
    if (has_finished && actors_.is_alive(id)) {
        tick({.tick = finished_of(id),
              .step = step,
              .round = round,
              .ticked = true,
              .is_inside_owner = true,
              .dt_source = DtSource::Length},
             timeline->length);
    }
    if (timeline && !timelines_.is_playing(id) && actors_.is_alive(id)) {
        recorder_.set_cause({.kind = Cause::Kind::EngineCode, .by = id});
        components_.set_active(id, false);
    }
}

void World::update_delays_of(ObjectId owner, Step step, std::uint8_t round) {
    if (delays_.is_listed(owner)) {
        delays_.update(owner, frame_.delta, [this, step, round](ObjectId delay) {
            resume_delay(delay, {.step = step, .round = round, .is_inside_owner = true});
        });
    }
}

void World::resume_delay(ObjectId delay, Turn turn) {
    has_changed_since_plan_ = true;
    turn.tick = delay;
    turn.ticked = true;
    turn.dt_source = DtSource::Duration;
    tick(turn, scenario_.ticks[delay].delay.duration);
}

void World::run_latent() {
    delays_.run_latent_step(
        frame_.delta, [this](ObjectId delay) { resume_delay(delay, {.step = Step::Latent}); });
    record_skips_of(ObjectKind::Delay);
}

void World::run_timers() {
    LimitCounter calls{limits::kTimerCalls};
    timers_.run_step(frame_.delta, [&](ObjectId id) {
        has_changed_since_plan_ = true;
        const ObjectDeclaration& timer = scenario_.ticks[id];
        if (timer.kind == ObjectKind::Timer) {
            calls.spend(1, timer.place);
            tick({.tick = id, .step = Step::Timers, .ticked = true, .dt_source = DtSource::Rate},
                 timer.timer.rate);
        } else {
            recorder_.leave_turn();
            events_.end_life_span(id);
        }
    });
    record_skips_of(ObjectKind::Timer);
}

void World::run_objects(Step step) {
    std::vector<ObjectId> objects = objects_.at(static_cast<std::size_t>(step));
    luck_.arrange<ObjectId>(objects);
    const ObjectStep rule = *find_object_step(step);
    for (const ObjectId id : objects) {
        const bool runs_in_pause =
            rule.in_pause == RunsInPause::Always || (rule.in_pause == RunsInPause::IfWhenPaused &&
                                                     scenario_.ticks[id].settings.when_paused);
        if (frame_.paused && !runs_in_pause) {
            recorder_.skip(id, SkipReason::GamePaused);
            continue;
        }
        tick({.tick = id,
              .step = step,
              .ticked = true,
              .dt_source = rule.has_raw_delta ? DtSource::RawDelta : DtSource::Delta},
             rule.has_raw_delta ? time_.clocks().raw_delta : frame_.delta);
    }
}

// Call it once the watched things of this kind have had their last chance in the frame.
void World::record_skips_of(ObjectKind kind) {
    for (const ObjectId id : recorder_.watched()) {
        if (scenario_.ticks[id].kind != kind) {
            continue;
        }
        const ActorLife life = actors_.life(*scenario_.ticks[id].actor);
        if (life != ActorLife::Alive) {
            recorder_.skip(
                id, life == ActorLife::Unspawned ? SkipReason::NotSpawned : SkipReason::Destroyed);
        } else if (kind == ObjectKind::Timer) {
            timers_.record_skip(id, frame_.paused);
        } else if (kind == ObjectKind::Finished) {
            timelines_.record_skip(scenario_.ticks[id].delay.owner);
        } else {
            delays_.record_skip(id, frame_.paused);
        }
    }
}

bool World::is_in_viewports(ObjectId id) const {
    if (!scenario_.viewports_only || !is_tick_function(scenario_.ticks[id].kind)) {
        return true;
    }
    const ObjectDeclaration& declaration = scenario_.ticks[id];
    const ObjectId actor_tick = scenario_.actors[*declaration.actor].ticks.first;
    return declaration.settings.in_viewports || scenario_.ticks[actor_tick].settings.in_viewports;
}

}  // namespace ticksim
