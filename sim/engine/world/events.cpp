#include "sim/engine/world/events.hpp"

#include <algorithm>
#include <cassert>
#include <map>

#include "sim/base/pattern.hpp"
#include "sim/model/spawning.hpp"

namespace ticksim {

EventSchedule::EventSchedule(const Scenario& scenario)
    : scenario_(scenario),
      occurrences_(scenario.events.size()),
      list_of_(scenario.events.size()),
      memberships_(scenario.ticks.size()) {
    std::map<Slice<Match>, ByListId> lists;
    for (const EventId id : scenario.events.ids()) {
        const Event& event = scenario.events[id];
        upcoming_.emplace(event.frames.from, id);
        if (!event.by) {
            continue;
        }
        const auto [list, is_new] = lists.try_emplace(*event.by, events_of_.next_id());
        list_of_[id] = list->second;
        if (is_new) {
            events_of_.add({});
            std::uint32_t position = 0;
            for (const Match match : scenario.matches[*event.by]) {
                memberships_[match.id].push_back({list->second, position++});
            }
        }
    }
}

void EventSchedule::begin_frame(FrameNumber frame) {
    in_frame_.reset();
    before_frame_.clear();
    for (const ByListId list : lists_in_use_) {
        events_of_[list].clear();
    }
    lists_in_use_.clear();

    while (!upcoming_.empty() && upcoming_.top().first == frame) {
        const EventId id = upcoming_.top().second;
        upcoming_.pop();
        const Event& event = scenario_.events[id];
        FrameNumber next = frame + event.every;
        if (event.repeat_in_time) {
            next = add_occurrences_in_time(id, frame);
        } else {
            add_occurrence(id);
        }
        if (event.frames.contains(next)) {
            upcoming_.emplace(next, id);
        }
    }
}

void EventSchedule::add_occurrence(EventId id) {
    const Event& event = scenario_.events[id];
    in_frame_.spend(1, event.place);
    if (event.by) {
        lists_in_use_.push_back(list_of_[id]);
        events_of_[list_of_[id]].push_back(id);
    } else {
        before_frame_.push_back({id});
    }
}

// Adds one for each of the event's times that falls in this frame. Returns the frame of its next
// time, or 0 if it has none.
FrameNumber EventSchedule::add_occurrences_in_time(EventId id, FrameNumber frame) {
    const RepeatInTime& repeat = *scenario_.events[id].repeat_in_time;
    while (true) {
        add_occurrence(id);
        // A product, since a running sum would drift.
        const RealTime next = repeat.first + RealTime{static_cast<double>(++occurrences_[id]) *
                                                      repeat.period.seconds};
        if (next > repeat.last + kTimeTolerance) {
            return 0;
        }
        if (const FrameNumber next_frame = scenario_.clock.frame_at(next); next_frame > frame) {
            return next_frame;
        }
    }
}

// `member` is `tick` itself, or its template.
void EventSchedule::add_events_of(ObjectId member, ObjectId tick, Trigger trigger,
                                  std::vector<DueEvent>& due) const {
    const std::size_t before = due.size();
    std::optional<ByListId> last_list;
    for (const auto [list, position] : memberships_[member]) {
        if (events_of_[list].empty() || list == last_list) {
            continue;
        }
        const Event& any = scenario_.events[events_of_[list].front()];
        const Match& match = scenario_.matches[*any.by][position];
        const bool is_for_each_copy = any.owner && is_template(scenario_, *any.owner) &&
                                      (match.is_own_part || match.filter != CopyFilterId{});
        if (match.trigger != trigger ||
            !(is_for_each_copy ||
              stands_for(scenario_, match, tick, scenario_.ticks[tick].actor))) {
            continue;
        }
        last_list = list;
        for (const EventId id : events_of_[list]) {
            // It happens once, though `by` may name a copy outright and by a pattern.
            if (std::ranges::count(std::span(due).first(before), id, &DueEvent::event) == 0) {
                due.push_back({id, scenario_.events[id].bindings.size() > 1 ? position : 0});
            }
        }
    }
}

void EventSchedule::find_events_in(ObjectId tick, Trigger trigger,
                                   std::vector<DueEvent>& due) const {
    due.clear();
    if (index_of(tick) < memberships_.size()) {
        add_events_of(tick, tick, trigger, due);
    }
    if (!scenario_.spawned_classes.empty() && is_from_class(scenario_, tick)) {
        add_events_of(template_of(scenario_, tick), tick, trigger, due);
    }
    std::ranges::sort(due);
}

namespace {

// If `targets` means just one thing to `self`, alive or not, this makes it the record's target.
void name_lone_target(const Scenario& scenario, Slice<Match> targets, std::optional<ActorId> self,
                      EventRecord& record) {
    EventRecord named = record;
    int count = 0;
    for (const Match& match : scenario.matches[targets]) {
        const ObjectId id = match.is_own_part ? same_part_of(scenario, *self, match.id) : match.id;
        if (!match.is_template || match.is_own_part) {
            if (stands_for(scenario, match, id, self)) {
                named.target = id;
                ++count;
            }
        } else if (match.by_pattern) {
            return;
        } else {  // As "Shield_#" is, in another spawned class.
            const std::uint32_t number = *scenario.actors[*self].number;
            const std::string digits = std::to_string(number);
            if (matches_pattern(
                    with_number(scenario.copy_filters[match.filter].pattern, '#', digits),
                    with_number(scenario.names[id], '*', digits))) {
                named.target = id;
                named.target_number = number;
                ++count;
            }
        }
        if (count > 1) {
            return;
        }
    }
    record = named;
}

}  // namespace

EventRunner::EventRunner(const Effects& effects, Spawner& spawner, Frame& frame,
                         ReasonRecorder& recorder)
    : effects_(effects),
      scenario_(effects.scenario),
      frame_(frame),
      recorder_(recorder),
      schedule_(scenario_),
      undo_(effects),
      spawner_(spawner) {}

void EventRunner::begin_frame() {
    applications_.reset();
    is_mid_frame_ = false;
    schedule_.begin_frame(frame_.number);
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
            push_play_event(actor, Trigger::BeginPlay);
            run_stack();
        }
    }
}

void EventRunner::run_before_frame() {
    const std::span<const DueEvent> due = schedule_.before_frame();
    push_level(std::nullopt, Trigger::Tick).events.assign(due.begin(), due.end());
    run_stack();
    is_mid_frame_ = true;
}

void EventRunner::end_life_span(ObjectId actor_tick) {
    const std::size_t events_before = frame_.events.size();
    begin_destroy({.action = Action::Destroy, .target = actor_tick});
    run_stack();
    for (EventRecord& record : std::span(frame_.events).subspan(events_before)) {
        record.life_span_of = actor_tick;
    }
}

EventRunner::Level& EventRunner::push_level(std::optional<ObjectId> by, Trigger trigger) {
    if (depth_ == stack_.size()) {
        stack_.emplace_back();
    }
    Level& level = stack_[depth_++];
    level = {.by = by,
             .trigger = trigger,
             .events = std::move(level.events),
             .living_targets = std::move(level.living_targets)};
    return level;
}

// Says whether there were any, and so whether a level was pushed.
bool EventRunner::push_events_in(ObjectId tick, Trigger trigger) {
    Level& level = push_level(tick, trigger);
    schedule_.find_events_in(tick, trigger, level.events);
    depth_ -= level.events.empty() ? 1U : 0U;
    return !level.events.empty();
}

bool EventRunner::push_play_event(ActorId actor, Trigger trigger) {
    return schedule_.has_events_in_ticks() &&
           push_events_in(scenario_.actors[actor].ticks.first, trigger);
}

void EventRunner::run_stack() {
    while (depth_ > 0) {
        Level& level = stack_[depth_ - 1];
        if (level.next_event == level.events.size()) {
            --depth_;
            if (level.then_destroy) {
                destroy_in_turn(finish_destroy(*level.then_destroy));
            }
        } else if (continue_event(level)) {
            go_to_next_event(level);
        }
    }
}

// After the last event of a spawned class, it goes back to the first for the next living copy.
void EventRunner::go_to_next_event(Level& level) const {
    level.next_target = 0;
    level.targets_reached = 0;
    const auto event_at = [&](std::size_t place) -> const Event& {
        return scenario_.events[level.events[place].event];
    };
    const std::optional<SpawnedClassId> spawned = event_at(level.next_event++).of_spawned_class;
    if (!spawned || (level.next_event < level.events.size() &&
                     event_at(level.next_event).of_spawned_class == spawned)) {
        return;
    }
    std::size_t first = level.next_event;
    bool is_for_each_copy = false;
    for (; first > 0 && event_at(first - 1).of_spawned_class == spawned; --first) {
        is_for_each_copy = is_for_each_copy || event_at(first - 1).owner;
    }
    const std::optional<ActorId> next =
        is_for_each_copy ? spawner_.next_living(*spawned, level.copy_number + 1) : std::nullopt;
    level.copy_number = next ? *scenario_.actors[*next].number : 0;
    level.next_event = next ? first : level.next_event;
}

// Sets the actor that `self` stands for. Says whether the event is to happen at all.
bool EventRunner::find_self(Level& level, const Event& event) const {
    if (!event.owner) {
        level.self = level.by ? scenario_.ticks[*level.by].actor : std::nullopt;
        return level.copy_number == 0;
    }
    if (!event.of_spawned_class) {
        level.self = event.owner;
        return effects_.actors.life(*event.owner) == ActorLife::Alive;
    }
    level.self = spawner_.next_living(*event.of_spawned_class, level.copy_number);
    return level.self && scenario_.actors[*level.self].number == level.copy_number &&
           (!event.by || std::ranges::any_of(scenario_.matches[*event.by], [&](const Match& match) {
               return match.trigger == level.trigger &&
                      stands_for(scenario_, match, *level.by, level.self);
           }));
}

bool EventRunner::continue_event(Level& level) {
    const DueEvent due = level.events[level.next_event];
    const Event& event = scenario_.events[due.event];
    const bool has_started = level.next_target > 0 || level.targets_reached > 0;
    if (!has_started && !find_self(level, event)) {
        return true;
    }
    const Binding& binding = event.bindings[due.binding];
    EventRecord record{
        .action = event.action,
        .restart = event.restart,
        .reverse = event.reverse,
        .by = level.by,
        .value = event.value,
        .count = static_cast<std::uint32_t>(instance_count(event.instances.placement)),
        .trigger = level.trigger,
        .event = due.event};
    if (event.class_to_spawn) {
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
        name_lone_target(scenario_, binding.targets, level.self, record);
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
            scenario_.actors[actor].spawned_class) {
            continue;
        }
        applications_.spend(1, event.place);
        ++level.targets_reached;
        apply(record);
        if (push_play_event(actor, Trigger::BeginPlay)) {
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
        const ActorId actor = spawner_.take(*event.class_to_spawn, event.place, frame_);
        record.target = scenario_.actors[actor].ticks.first;
        apply(record);
        if (push_play_event(actor, Trigger::BeginPlay)) {
            return false;
        }
    }
    return true;
}

// An event reaches the targets that are alive when it starts, and still alive at their turn.
bool EventRunner::continue_with_living(Level& level, const Binding& binding, EventRecord record) {
    const SourceOffset place = scenario_.events[*record.event].place;
    if (level.next_target == 0) {
        spawner_.find_living(binding.targets, level.self, level.living_targets);
    }
    while (level.next_target < level.living_targets.size()) {
        const auto [target, position] = level.living_targets[level.next_target++];
        const Slice<Match> prerequisites =
            binding.is_one_for_each ? Slice<Match>{binding.depends_on.first + position, 1}
                                    : binding.depends_on;
        applications_.spend(1, place);
        if (!effects_.actors.is_alive(target)) {
            continue;
        }
        record.target = target;
        record.is_target_named = !scenario_.matches[binding.targets][position].by_pattern;
        if (prerequisites.count > 0) {
            const std::optional<ActorId> self =
                binding.is_one_for_each ? scenario_.ticks[target].actor : level.self;
            level.targets_reached += apply_to_prerequisites(prerequisites, self, record) ? 1U : 0U;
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
    return destroy_in_turn(record);
}

// The target, and then the AIController that goes with it (T7).
bool EventRunner::destroy_in_turn(std::optional<EventRecord> record) {
    for (; record; record = finish_destroy(*record)) {
        const ActorId actor = *scenario_.ticks[*record->target].actor;
        if (effects_.actors.end_play(actor) && push_play_event(actor, Trigger::EndPlay)) {
            stack_[depth_ - 1].then_destroy = record;
            return true;
        }
    }
    return false;
}

// Returns the destroy that follows from it, if any.
std::optional<EventRecord> EventRunner::finish_destroy(EventRecord record) {
    apply(record);
    record.target = effects_.components.controller_of(*record.target);
    if (!record.target || !effects_.actors.is_alive(*record.target)) {
        return std::nullopt;
    }
    const ActorId controller = *scenario_.ticks[*record.target].actor;
    return scenario_.actors[controller].is_ai_controller &&
                   !effects_.actors.is_ending_play(controller)
               ? std::optional(record)
               : std::nullopt;
}

// Says whether any of them was alive.
bool EventRunner::apply_to_prerequisites(Slice<Match> prerequisites, std::optional<ActorId> self,
                                         EventRecord record) {
    spawner_.find_living(prerequisites, self, living_prerequisites_);
    applications_.spend(std::max<std::size_t>(living_prerequisites_.size(), 1) - 1,
                        scenario_.events[*record.event].place);
    for (const auto [other, position] : living_prerequisites_) {
        if (other != record.target || !scenario_.matches[prerequisites][position].by_pattern) {
            record.depends_on = other;
            apply(record);
        }
    }
    return record.depends_on.has_value();
}

void EventRunner::apply(EventRecord record) {
    const auto actor = [&] { return *scenario_.ticks[*record.target].actor; };
    if (record.event) {
        const Event& event = scenario_.events[*record.event];
        if (event.undo_after) {
            undo_.remember(event, record, frame_.number + (is_mid_frame_ ? 1 : 0));
        }
        recorder_.set_cause({Cause::Kind::Event, record.event, record.by, record.trigger});
        record.ignored = effects_.apply(event, record, frame_);
    } else {
        recorder_.set_cause({Cause::Kind::LifeSpan});
        effects_.actors.destroy(actor());
    }
    if (record.action == Action::Destroy) {
        spawner_.note_destroyed(actor());
    }
    add_record(record);
}

void EventRunner::add_record(const EventRecord& record) {
    frame_.events.push_back(record);
    frame_.events.back().ticks_before = static_cast<std::uint32_t>(frame_.ticks.size());
}

}  // namespace ticksim
