#include "sim/tools/explain/explanation.hpp"

#include "sim/base/text.hpp"

namespace ticksim {

Explanation Story::tell() const {
    Explanation lines;
    for (const auto& [gist, frames, details] : chapters_) {
        if (!lines.empty()) {
            lines.emplace_back();
        }
        const bool is_one = frames.count() == 1;
        lines.push_back(fmt::format(
            "{}{}{}{}.{}", gist.what, is_one ? " in " : " on ", frames.describe(), gist.why,
            is_one || details.empty()
                ? ""
                : fmt::format(" In frame {}:", frames.ranges().front().from)));
        append_lines(lines, details, "  ");
    }
    return lines;
}

std::string describe_cause(const Scenario& scenario, const EventRecord& event, FrameNumber frame) {
    if (!event.event) {
        return fmt::format("the end of its life span, in frame {}", frame);
    }
    return fmt::format(
        "the {} on line {}{}{}", word_for(event.action),
        scenario.source.line_number(scenario.events[*event.event].place),
        event.by ? fmt::format(", inside the tick of {} in frame ", scenario.names[*event.by])
                 : ", before frame ",
        frame);
}

Explanation tell_cycle(const Scenario& scenario, const Dependencies& dependencies, TickId tick) {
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

Explanation tell_move(const Scenario& scenario, const Dependencies& dependencies, TickId tick) {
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
