#include "sim/engine/world/events.hpp"

#include "sim/base/text.hpp"
#include "sim/model/phrases.hpp"
#include "sim/model/warnings.hpp"

namespace ticksim {
namespace {

std::string_view explain(Ignored reason) {
    constexpr Words<kWords<Ignored>.size()> kReasons{
        "things were that way already", "what it names was not spawned yet, or destroyed",
        "what it names cannot tick", "nothing was left to spawn"};
    return kReasons.at(static_cast<std::size_t>(reason));
}

}  // namespace

Events::Events(const Effects& effects, Frame& frame, Diagnostics& diagnostics)
    : effects_(effects),
      scenario_(effects.scenario),
      frame_(frame),
      diagnostics_(diagnostics),
      agenda_(scenario_),
      histories_(scenario_.events.size()) {}

void Events::before_frame() {
    applications_.reset();
    for (const EventId id : agenda_.begin_frame(frame_.number)) {
        happen({.event = id}, std::nullopt);
    }
}

void Events::end_life_span(TickId actor_tick) {
    effects_.actors.destroy(*scenario_.ticks[actor_tick].actor);
    frame_.events.push_back({.action = Action::Destroy,
                             .target = actor_tick,
                             .ticks_before = static_cast<std::uint32_t>(frame_.ticks.size())});
}

void Events::happen(Cue cue, std::optional<TickId> by) {
    current_ = cue.event;
    const Binding& binding = event().bindings[cue.binding];
    EventRecord record{
        .action = event().action,
        .restart = event().restart,
        .by = by,
        .value = event().value,
        .count = static_cast<std::uint32_t>(instance_count(event().instances.placement)),
        .ticks_before = static_cast<std::uint32_t>(frame_.ticks.size()),
        .event = cue.event};
    if (binding.targets.count == 0) {
        applications_.spend(1, event().place);
        record.ignored = effects_.on_world(event());
        note(record);
        return;
    }
    const std::size_t records_before = frame_.events.size();
    const bool is_spawn = event().action == Action::Spawn;
    if (is_spawn) {
        spawn(binding.targets, record);
    } else {
        apply_to_living(binding, record);
    }
    // Targets that are passed over leave no record, unless the event would then leave none at all.
    if (frame_.events.size() == records_before) {
        if (binding.targets.count == 1) {
            record.target = scenario_.matches[binding.targets].front().id;
        }
        record.ignored = is_spawn ? Ignored::NoneLeft : Ignored::NotAlive;
        note(record);
    }
}

void Events::spawn(Slice<Match> targets, EventRecord record) {
    const std::span<const Match> pool = scenario_.matches[targets];
    std::uint64_t count = 0;
    for (std::uint32_t& next = spawned_[targets]; next < pool.size() && count < event().spawn_count;
         ++next) {
        if (life_of(pool[next].id) == ActorLife::Unspawned) {
            record.target = pool[next].id;
            record.ignored = effects_.on_target(event(), pool[next].id, frame_);
            note(record);
            ++count;
        }
    }
    applications_.spend(std::max<std::uint64_t>(count, 1), event().place);
    if (count == 0 && !diagnostics_.has_warned(Warning::NoneLeftToSpawn, event().place)) {
        diagnostics_.warn(Warning::NoneLeftToSpawn, event().place,
                          fmt::format("in frame {} nothing is left to spawn", frame_.number),
                          "an actor needs 'placed: false' to be spawned, and is spawned only "
                          "once; raise its 'count' for more");
    }
}

void Events::apply_to_living(const Binding& binding, EventRecord record) {
    applications_.spend(
        std::uint64_t{binding.targets.count} * std::max(binding.depends_on.count, 1U),
        event().place);
    for (const Match target : scenario_.matches[binding.targets]) {
        if (life_of(target.id) != ActorLife::Alive) {
            continue;
        }
        record.target = target.id;
        if (binding.depends_on.count > 0) {
            apply_to_edges(binding.depends_on, record);
            continue;
        }
        record.ignored = effects_.on_target(event(), target.id, frame_);
        note(record);
        if (record.ignored == Ignored::CannotTick && !target.by_pattern) {
            warn_cannot_tick(target.id);
        }
    }
}

void Events::apply_to_edges(Slice<Match> prerequisites, EventRecord record) {
    const TickId target = *record.target;
    for (const Match other : scenario_.matches[prerequisites]) {
        if ((other.by_pattern && other.id == target) || life_of(other.id) != ActorLife::Alive) {
            continue;
        }
        record.depends_on = other.id;
        record.ignored = effects_.on_edge(event(), target, other.id);
        note(record);
        if (record.ignored == Ignored::CannotTick) {
            warn_of_dropped_edge(scenario_, target, {other.id, event().place}, diagnostics_);
        }
    }
}

void Events::note(const EventRecord& record) {
    frame_.events.push_back(record);
    History& history = histories_[current_];
    history.had_effect = history.had_effect || !record.ignored;
    if (!history.first_ignored) {
        history.first_ignored = record.ignored;
    }
}

void Events::warn_cannot_tick(TickId function) {
    const bool can_ever_tick = scenario_.ticks[function].settings.can_ever_tick;
    diagnostics_.warn(
        Warning::IdleEvent, event().place,
        fmt::format("enable_tick did nothing: {}{}", scenario_.names[function],
                    can_ever_tick ? " does not tick on a dedicated server" : " can never tick"),
        can_ever_tick ? "" : "to enable it later, declare it with 'tick: {start_enabled: false}'");
}

void Events::warn_of_idle_events() const {
    for (const EventId id : scenario_.events.ids()) {
        const Event& idle = scenario_.events[id];
        const History& history = histories_[id];
        if (history.had_effect || diagnostics_.has_warned(Warning::NoneLeftToSpawn, idle.place) ||
            diagnostics_.has_warned(Warning::DroppedPrerequisite, idle.place)) {
            continue;
        }
        std::string outcome = "never happened: what 'by' names did not tick in its frames";
        if (history.first_ignored) {
            outcome = fmt::format("did nothing: {}", explain(*history.first_ignored));
        } else if (idle.frames.from > scenario_.frames) {
            outcome = fmt::format("never happened: the run ends with frame {}", scenario_.frames);
        }
        diagnostics_.warn(Warning::IdleEvent, idle.place,
                          fmt::format("this {} {}", word_for(idle.action), outcome));
    }
}

}  // namespace ticksim
