#include "sim/engine/world/event_schedule.hpp"

#include <algorithm>
#include <map>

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

}  // namespace ticksim
