#include "sim/engine/world/event_schedule.hpp"

#include <algorithm>
#include <map>

namespace ticksim {

EventSchedule::EventSchedule(const Scenario& scenario)
    : scenario_(scenario), audience_of_(scenario.events.size()), seats_(scenario.ticks.size()) {
    std::map<Slice<Match>, AudienceId> audiences;
    for (const EventId id : scenario.events.ids()) {
        const Event& event = scenario.events[id];
        upcoming_.emplace(event.frames.from, id);
        if (!event.by) {
            continue;
        }
        const auto [audience, is_new] = audiences.try_emplace(*event.by, open_.next_id());
        audience_of_[id] = audience->second;
        if (is_new) {
            open_.add({});
            std::uint32_t number = 0;
            for (const Match match : scenario.matches[*event.by]) {
                seats_[match.id].push_back({audience->second, number++});
            }
        }
    }
}

std::span<const EventId> EventSchedule::begin_frame(FrameNumber frame) {
    before_frame_.clear();
    for (const AudienceId audience : opened_) {
        open_[audience].clear();
    }
    opened_.clear();

    while (!upcoming_.empty() && upcoming_.top().first == frame) {
        const EventId id = upcoming_.top().second;
        upcoming_.pop();
        const Event& event = scenario_.events[id];
        if (event.by) {
            opened_.push_back(audience_of_[id]);
            open_[audience_of_[id]].push_back(id);
        } else {
            before_frame_.push_back(id);
        }
        if (event.frames.contains(frame + event.every)) {
            upcoming_.emplace(frame + event.every, id);
        }
    }
    return before_frame_;
}

std::span<const Cue> EventSchedule::cues_for(TickId tick) {
    cues_.clear();
    for (const Seat seat : seats_[tick]) {
        for (const EventId id : open_[seat.audience]) {
            cues_.push_back({id, scenario_.events[id].bindings.size() > 1 ? seat.number : 0});
        }
    }
    std::ranges::sort(cues_);
    return cues_;
}

}  // namespace ticksim
