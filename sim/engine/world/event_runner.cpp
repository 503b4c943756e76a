#include "sim/engine/world/event_runner.hpp"

#include <cassert>

namespace ticksim {

EventRunner::EventRunner(const Effects& effects, Frame& frame, ReasonRecorder& recorder)
    : effects_(effects),
      scenario_(effects.scenario),
      frame_(frame),
      recorder_(recorder),
      schedule_(scenario_),
      undo_(effects),
      pools_(effects),
      living_(scenario_, effects.actors, pools_) {}

void EventRunner::begin_frame() {
    applications_.reset();
    schedule_.begin_frame(frame_.number);
    pools_.begin_frame();
    if (frame_.number == 1) {
        begin_play_of_placed_actors();
    }
    for (EventRecord& undo : undo_.take_due(frame_.number)) {
        recorder_.set_cause({Cause::Kind::EndOfEvent, undo.event});
        undo.ignored = effects_.apply(scenario_.events[*undo.event], undo, frame_);
        frame_.events.push_back(undo);
    }
}

// All of them are in the level before the first begins play, so one's BeginPlay can reach another.
void EventRunner::begin_play_of_placed_actors() {
    for (const ActorId actor : scenario_.actors.ids()) {
        if (scenario_.actors[actor].placed) {
            effects_.actors.create(actor);
        }
    }
    for (const ActorId actor : scenario_.actors.ids()) {
        if (scenario_.actors[actor].placed && effects_.actors.life(actor) == ActorLife::Alive) {
            recorder_.set_cause({Cause::Kind::Placed});
            effects_.actors.begin_play(actor);
            push_play_event(actor, TickKind::BeginPlay);
            run_stack();
        }
    }
}

void EventRunner::run_before_frame() {
    const std::span<const DueEvent> due = schedule_.before_frame();
    push_level(std::nullopt).events.assign(due.begin(), due.end());
    run_stack();
}

void EventRunner::end_life_span(TickId actor_tick) {
    const std::size_t events_before = frame_.events.size();
    begin_destroy({.action = Action::Destroy, .target = actor_tick});
    run_stack();
    for (EventRecord& record : std::span(frame_.events).subspan(events_before)) {
        record.life_span_of = actor_tick;
    }
}

EventRunner::Level& EventRunner::push_level(std::optional<TickId> by) {
    if (depth_ == stack_.size()) {
        stack_.emplace_back();
    }
    Level& level = stack_[depth_++];
    level = {.by = by,
             .events = std::move(level.events),
             .living_targets = std::move(level.living_targets)};
    return level;
}

// Says whether there were any, and so whether a level was pushed.
bool EventRunner::push_events_in(TickId tick) {
    Level& level = push_level(tick);
    schedule_.find_events_in(tick, level.events);
    depth_ -= level.events.empty() ? 1U : 0U;
    return !level.events.empty();
}

bool EventRunner::push_play_event(ActorId actor, TickKind kind) {
    // An actor's BeginPlay and EndPlay, where it has them, are its last parts.
    const IdRange<TickId> parts = scenario_.actors[actor].ticks;
    for (auto part = id_at<TickId>(index_of(parts.last) - 1);
         is_play_event(scenario_.ticks[part].kind); part = id_at<TickId>(index_of(part) - 1)) {
        if (scenario_.ticks[part].kind == kind) {
            return push_events_in(part);
        }
    }
    return false;
}

void EventRunner::run_stack() {
    while (depth_ > 0) {
        Level& level = stack_[depth_ - 1];
        if (level.next_event == level.events.size()) {
            --depth_;
            if (level.then_destroy) {
                apply(*level.then_destroy);
            }
        } else if (continue_event(level)) {
            ++level.next_event;
            level.next_target = 0;
            level.targets_reached = 0;
        }
    }
}

bool EventRunner::continue_event(Level& level) {
    const DueEvent due = level.events[level.next_event];
    const Event& event = scenario_.events[due.event];
    const bool has_started = level.next_target > 0 || level.targets_reached > 0;
    if (!has_started && event.owner && effects_.actors.life(*event.owner) != ActorLife::Alive) {
        return true;
    }
    const Binding& binding = event.bindings[due.binding];
    EventRecord record{
        .action = event.action,
        .restart = event.restart,
        .by = level.by,
        .value = event.value,
        .count = static_cast<std::uint32_t>(instance_count(event.instances.placement)),
        .event = due.event};
    if (event.spawn_pool) {
        return continue_spawn_from_class(level, record);
    }
    if (binding.targets.count == 0) {
        assert(spec_of(event.action).target <= TargetKind::ActorOrWorld);
        applications_.spend(1, event.place);
        apply(record);
        return true;
    }
    const bool is_spawn = event.action == Action::Spawn;
    if (!(is_spawn ? continue_spawn(level, binding.targets, record)
                   : continue_with_living(level, binding, record))) {
        return false;
    }
    // Targets that are passed over leave no record, unless the event would then leave none at all.
    if (level.targets_reached == 0) {
        applications_.spend(1, event.place);
        if (binding.targets.count == 1) {
            record.target = scenario_.matches[binding.targets].front().id;
        }
        record.ignored = is_spawn ? Ignored::NoneLeft : Ignored::NotAlive;
        add_record(record);
    }
    return true;
}

bool EventRunner::continue_spawn(Level& level, Slice<Match> pool, EventRecord record) {
    const Event& event = scenario_.events[*record.event];
    for (std::uint32_t& next = spawned_[pool];
         next < pool.count && level.targets_reached < event.spawn_count; ++next) {
        record.target = scenario_.matches[pool][next].id;
        const ActorId actor = *scenario_.ticks[*record.target].actor;
        if (effects_.actors.life(actor) != ActorLife::Unspawned ||
            scenario_.actors[actor].is_from_class) {
            continue;
        }
        applications_.spend(1, event.place);
        ++level.targets_reached;
        apply(record);
        if (push_play_event(actor, TickKind::BeginPlay)) {
            return false;
        }
    }
    return true;
}

bool EventRunner::continue_spawn_from_class(Level& level, EventRecord record) {
    const Event& event = scenario_.events[*record.event];
    enforce(limits::kSpawns, event.spawn_count, event.place);
    while (level.targets_reached < event.spawn_count) {
        ++level.targets_reached;
        const ActorId actor = pools_.take(*event.spawn_pool, event.place, frame_);
        record.target = scenario_.actors[actor].ticks.first;
        apply(record);
        if (push_play_event(actor, TickKind::BeginPlay)) {
            return false;
        }
    }
    return true;
}

// An event reaches the targets that are alive when it starts, and still alive at their turn.
bool EventRunner::continue_with_living(Level& level, const Binding& binding, EventRecord record) {
    const SourceOffset place = scenario_.events[*record.event].place;
    if (level.next_target == 0) {
        living_.find(binding.targets, level.living_targets);
    }
    while (level.next_target < level.living_targets.size()) {
        const std::uint32_t position = level.living_targets[level.next_target++];
        const Match target = scenario_.matches[binding.targets][position];
        const Slice<Match> prerequisites =
            binding.is_one_for_each ? Slice<Match>{binding.depends_on.first + position, 1}
                                    : binding.depends_on;
        applications_.spend(1, place);
        if (!effects_.actors.is_alive(target.id)) {
            continue;
        }
        record.target = target.id;
        record.is_target_named = !target.by_pattern;
        if (prerequisites.count > 0) {
            level.targets_reached += apply_to_prerequisites(prerequisites, record) ? 1U : 0U;
            continue;
        }
        ++level.targets_reached;
        if (record.action == Action::Destroy) {
            if (begin_destroy(record)) {
                return false;
            }
        } else {
            apply(record);
        }
    }
    return true;
}

// Destroys the target, at once or after its EndPlay events. Says whether it pushed a level for
// those.
bool EventRunner::begin_destroy(const EventRecord& record) {
    const ActorId actor = *scenario_.ticks[*record.target].actor;
    if (effects_.actors.is_ending_play(actor)) {
        EventRecord repeat = record;
        repeat.ignored = Ignored::NoChange;
        add_record(repeat);
        return false;
    }
    if (effects_.actors.end_play(actor) && push_play_event(actor, TickKind::EndPlay)) {
        stack_[depth_ - 1].then_destroy = record;
        return true;
    }
    apply(record);
    return false;
}

// Says whether any of them was alive.
bool EventRunner::apply_to_prerequisites(Slice<Match> prerequisites, EventRecord record) {
    living_.find(prerequisites, living_prerequisites_);
    applications_.spend(std::max<std::size_t>(living_prerequisites_.size(), 1) - 1,
                        scenario_.events[*record.event].place);
    for (const std::uint32_t position : living_prerequisites_) {
        const Match other = scenario_.matches[prerequisites][position];
        if (other.by_pattern && other.id == record.target) {
            continue;
        }
        if (const ActorId actor = *scenario_.ticks[other.id].actor;
            actor != scenario_.ticks[*record.target].actor) {
            pools_.keep_ids_of(actor);
        }
        record.depends_on = other.id;
        apply(record);
    }
    return record.depends_on.has_value();
}

void EventRunner::apply(EventRecord record) {
    const auto actor = [&] { return *scenario_.ticks[*record.target].actor; };
    if (record.event) {
        const Event& event = scenario_.events[*record.event];
        if (event.undo_after) {
            undo_.remember(event, record, frame_.number);
        }
        if (event.undo_after && record.target) {
            pools_.keep_ids_of(actor());
        }
        recorder_.set_cause({Cause::Kind::Event, record.event, record.by});
        record.ignored = effects_.apply(event, record, frame_);
    } else {
        recorder_.set_cause({Cause::Kind::LifeSpan});
        effects_.actors.destroy(actor());
    }
    if (record.action == Action::Destroy) {
        pools_.note_destroyed(actor());
    }
    add_record(record);
}

void EventRunner::add_record(const EventRecord& record) {
    frame_.events.push_back(record);
    frame_.events.back().ticks_before = static_cast<std::uint32_t>(frame_.ticks.size());
}

}  // namespace ticksim
