#include "sim/engine/world/timed_undo.hpp"

#include <algorithm>
#include <cassert>

namespace ticksim {

std::optional<EventRecord> TimedUndo::undo_of(const EventRecord& record) const {
    if (record.action == Action::SetTimeDilation) {
        return EventRecord{.action = Action::SetTimeDilation,
                           .target = record.target,
                           .value = record.target ? effects_.actors.dilation_of(*record.target)
                                                  : effects_.time.dilation()};
    }
    if (record.action == Action::Pause) {
        return effects_.time.is_paused() ? std::nullopt
                                         : std::optional(EventRecord{.action = Action::Resume});
    }
    assert(record.action == Action::DisableTick);
    return effects_.scheduler.registry()[*record.target].is_enabled()
               ? std::optional(EventRecord{.action = Action::EnableTick, .target = record.target})
               : std::nullopt;
}

TimedUndo::Setting TimedUndo::setting_of(const EventRecord& record) const {
    const Scenario& scenario = effects_.scenario;
    return {record.action, record.target,
            record.target ? scenario.actors[*scenario.ticks[*record.target].actor].number
                          : std::nullopt};
}

void TimedUndo::remember(const Event& event, const EventRecord& record, FrameNumber frame) {
    running_.spend(1, event.place);
    const Setting setting = setting_of(record);
    if (Overlap& overlap = overlaps_[setting]; overlap.running++ == 0) {
        overlap.undo = undo_of(record);
    }
    const FrameNumber end = effects_.scenario.clock.frame_after(frame, *event.undo_after);
    endings_.emplace(std::max(end, frame + 1), std::pair(setting, *record.event));
}

std::vector<EventRecord> TimedUndo::take_due(FrameNumber frame) {
    std::vector<EventRecord> due;
    for (; !endings_.empty() && endings_.begin()->first == frame;
         endings_.erase(endings_.begin())) {
        running_.refund(1);
        const auto [setting, event] = endings_.begin()->second;
        const auto overlap = overlaps_.find(setting);
        if (--overlap->second.running > 0) {
            continue;
        }
        const std::optional<ObjectId> target = std::get<1>(setting);
        if (overlap->second.undo && (!target || (effects_.actors.is_alive(*target) &&
                                                 setting_of({.action = std::get<Action>(setting),
                                                             .target = target}) == setting))) {
            due.push_back(*overlap->second.undo);
            due.back().event = event;
        }
        overlaps_.erase(overlap);
    }
    return due;
}

}  // namespace ticksim
