#include "sim/tools/explain/tick_history.hpp"

#include "sim/tools/explain/explanation.hpp"

namespace ticksim {

TickHistory::TickHistory(const Scenario& scenario, TickId tick) : scenario_(scenario), tick_(tick) {
    if (const std::optional<ActorId> actor = scenario.ticks[tick].actor) {
        dilation_ = scenario.actors[*actor].time_dilation;
    }
}

void TickHistory::begin(const Frame& frame, std::uint32_t position) {
    events_heard_ = 0;
    hear_until(frame, 0);
    when_planned_ = latest_;
    hear_until(frame, position);
}

void TickHistory::end(const Frame& frame, std::uint32_t position) {
    if (position != kNoIndex) {
        last_tick_ = frame.number;
        has_ticked_since_switch_ = true;
    }
    if (!frame.paused && when_planned_.contains(Action::Pause) && latest_.contains(Action::Pause) &&
        latest_.at(Action::Pause).frame < frame.number) {
        latest_.erase(Action::Pause);  // The end of a declared pause ended this one too.
    }
    hear_until(frame, kNoIndex);
}

void TickHistory::hear_until(const Frame& frame, std::uint32_t position) {
    for (; events_heard_ < frame.events.size() &&
           frame.events[events_heard_].ticks_before <= position;
         ++events_heard_) {
        if (const EventRecord& event = frame.events[events_heard_];
            !event.ignored && concerns_it(event)) {
            hear(event, frame.number);
        }
    }
}

bool TickHistory::concerns_it(const EventRecord& event) const {
    if (!event.target) {
        return event.action == Action::Pause || event.action == Action::Resume;
    }
    const bool is_of_actor = event.action == Action::Spawn || event.action == Action::Destroy ||
                             event.action == Action::SetTimeDilation;
    return is_of_actor ? scenario_.ticks[*event.target].actor == scenario_.ticks[tick_].actor
                       : event.target == tick_;
}

void TickHistory::hear(const EventRecord& event, FrameNumber frame) {
    latest_[event.action] = {event, frame};
    switch (event.action) {
        case Action::Resume:
            latest_.erase(Action::Pause);
            break;
        case Action::SetTimeDilation:
            dilation_ = std::get<Dilation>(event.value);
            break;
        case Action::DisableTick:
        case Action::Destroy:
            last_stop_ = event.action;
            [[fallthrough]];
        case Action::EnableTick:
        case Action::Spawn:
        case Action::StartTimer:
        case Action::ClearTimer:
            last_switch_ = event.action;
            has_ticked_since_switch_ = false;
            break;
        default:
            break;
    }
}

std::optional<std::string> TickHistory::cause(Action action) const {
    return cause_in(latest_, action);
}

std::optional<std::string> TickHistory::cause_when_planned(Action action) const {
    return cause_in(when_planned_, action);
}

std::optional<std::string> TickHistory::cause_in(const Latest& latest, Action action) const {
    const auto found = latest.find(action);
    if (found == latest.end()) {
        return std::nullopt;
    }
    return describe_cause(scenario_, found->second.event, found->second.frame);
}

}  // namespace ticksim
