#include "sim/engine/world/event_schedule.hpp"

#include <algorithm>
#include <map>

namespace ticksim {

EventSchedule::EventSchedule(const Scenario& scenario)
    : scenario_(scenario), list_of_(scenario.events.size()), memberships_(scenario.ticks.size()) {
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
    before_frame_.clear();
    for (const ByListId list : lists_in_use_) {
        events_of_[list].clear();
    }
    lists_in_use_.clear();

    while (!upcoming_.empty() && upcoming_.top().first == frame) {
        const EventId id = upcoming_.top().second;
        upcoming_.pop();
        const Event& event = scenario_.events[id];
        if (event.by) {
            lists_in_use_.push_back(list_of_[id]);
            events_of_[list_of_[id]].push_back(id);
        } else {
            before_frame_.push_back({id});
        }
        if (event.frames.contains(frame + event.every)) {
            upcoming_.emplace(frame + event.every, id);
        }
    }
}

void EventSchedule::find_events_in(TickId tick, std::vector<DueEvent>& due) const {
    due.clear();
    for (const auto [list, position] : memberships_[tick]) {
        for (const EventId id : events_of_[list]) {
            due.push_back({id, scenario_.events[id].bindings.size() > 1 ? position : 0});
        }
    }
    std::ranges::sort(due);
}

}  // namespace ticksim
