#include "sim/explain/causes.hpp"

#include <algorithm>

#include "sim/base/text.hpp"

namespace ticksim {

std::string describe_cause(const Scenario& scenario, const Cause& cause, FrameNumber frame) {
    const std::string when = scenario.clock.describe(frame);
    switch (cause.kind) {
        case Cause::Kind::Placed:
            return "its actor beginning play";
        case Cause::Kind::StaggerFrames:
            return "'stagger_frames', before " + when;
        case Cause::Kind::DeclaredPause:
            return "'pauses', from " + when;
        case Cause::Kind::LifeSpan:
            return "the end of its life span, in " + when;
        case Cause::Kind::EngineCode:
            return fmt::format("the engine, inside the tick of {} in {}", scenario.names[*cause.by],
                               when);
        case Cause::Kind::Event:
        case Cause::Kind::EndOfEvent:
            break;
    }
    const Event& event = scenario.events[*cause.event];
    const std::string what =
        fmt::format("{}the {} on {}", cause.kind == Cause::Kind::EndOfEvent ? "the end of " : "",
                    word_for(event.action), scenario.source.describe_line(event.place));
    if (!cause.by) {
        return fmt::format("{}, before {}", what, when);
    }
    return fmt::format("{}, inside {}{}{} in {}", what,
                       cause.trigger == Trigger::Tick ? "the tick of " : "",
                       scenario.names[*cause.by], word_for(cause.trigger), when);
}

std::string describe_cause(const Scenario& scenario, const EventRecord& event, FrameNumber frame) {
    return describe_cause(scenario,
                          {event.event ? Cause::Kind::Event : Cause::Kind::LifeSpan, event.event,
                           event.by, event.trigger},
                          frame);
}

Explanation describe_cycle(const Scenario& scenario, const Dependencies& dependencies,
                           ObjectId tick) {
    Explanation lines;
    for (const Dependency& link : dependencies.planned_path(tick, tick)) {
        if (lines.empty()) {
            lines.push_back(fmt::format("{} is on a cycle, where any link may give way:",
                                        scenario.names[tick]));
        }
        lines.push_back("  " + describe_with_outcome(scenario, link));
    }
    return lines;
}

Explanation describe_move(const Scenario& scenario, const Dependencies& dependencies,
                          ObjectId tick) {
    Explanation lines;
    for (const Dependency& link : dependencies.moved_by(tick)) {
        const Visit& prerequisite = *dependencies.visit_of(link.edge.prerequisite);
        lines.push_back(fmt::format(
            "{}, which runs in {}{}", describe(scenario, link), word_for(prerequisite.group),
            dependencies.visit_of(link.dependant)->group > prerequisite.group
                ? "; the engine keeps that group for itself, so it moves on by one"
                : ""));
    }
    return lines;
}

bool TickHistory::concerns_it(const WorldChange& change) const {
    const std::optional<ActorId> actor = scenario_.ticks[tick_].actor;
    const bool is_of_actor = change.kind == ChangeKind::BeganPlay ||
                             change.kind == ChangeKind::Destroyed ||
                             change.kind == ChangeKind::DilationSet;
    return !change.tick || change.tick == tick_ ||
           (is_of_actor && scenario_.ticks[*change.tick].actor == actor);
}

void TickHistory::begin_frame(FrameNumber frame, const Reasons& reasons) {
    frame_ = frame;
    this_frame_.clear();
    for (std::uint32_t position = 0; position < reasons.changes.size(); ++position) {
        if (concerns_it(reasons.changes[position])) {
            this_frame_.push_back({reasons.changes[position], frame, position});
        }
    }
}

void TickHistory::end_frame(const Reasons& reasons) {
    std::uint32_t counted_from = 0;
    for (const Turn& turn : reasons.turns) {
        if (turn.tick == tick_ && turn.ticked) {
            last_tick_ = frame_;
            counts_.clear();
            counted_from = turn.changes_before;
        }
    }
    for (const Entry& entry : this_frame_) {
        earlier_[entry.change.kind] = entry;
        counts_[entry.change.kind] += entry.position >= counted_from ? 1 : 0;
    }
}

std::optional<TickHistory::Entry> TickHistory::latest(ChangeKind kind,
                                                      std::uint32_t changes_before) const {
    const auto here =
        std::find_if(this_frame_.rbegin(), this_frame_.rend(), [&](const Entry& entry) {
            return entry.change.kind == kind && entry.position < changes_before;
        });
    if (here != this_frame_.rend()) {
        return *here;
    }
    const auto earlier = earlier_.find(kind);
    return earlier == earlier_.end() ? std::nullopt : std::optional(earlier->second);
}

std::uint64_t TickHistory::count_since_last_tick(ChangeKind kind,
                                                 std::uint32_t changes_before) const {
    const auto here = std::ranges::count_if(this_frame_, [&](const Entry& entry) {
        return entry.change.kind == kind && entry.position < changes_before;
    });
    return static_cast<std::uint64_t>(here) + (counts_.contains(kind) ? counts_.at(kind) : 0);
}

bool TickHistory::is_active(std::uint32_t changes_before) const {
    const std::optional<Entry> on = latest(ChangeKind::Activated, changes_before);
    const std::optional<Entry> off = latest(ChangeKind::Deactivated, changes_before);
    if (on && off) {
        return on->is_after(*off);
    }
    return on || (!off && scenario_.ticks[tick_].starts_active);
}

std::optional<TickHistory::Entry> TickHistory::next(ChangeKind kind,
                                                    std::uint32_t changes_before) const {
    const auto found = std::ranges::find_if(this_frame_, [&](const Entry& entry) {
        return entry.change.kind == kind && entry.position >= changes_before;
    });
    return found == this_frame_.end() ? std::nullopt : std::optional(*found);
}

std::string describe_cause(const Scenario& scenario, const TickHistory::Entry& entry) {
    return describe_cause(scenario, entry.change.cause, entry.frame);
}

}  // namespace ticksim
