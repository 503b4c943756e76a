#include "sim/explain/explanation.hpp"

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

void append_lines(Explanation& lines, const Explanation& more, std::string_view indent) {
    for (const std::string& line : more) {
        lines.push_back(fmt::format("{}{}", indent, line));
    }
}

}  // namespace ticksim
