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
        lines.push_back(concat(
            gist.what, is_one ? " in " : " on ", frames.describe(), gist.why, ".",
            is_one || details.empty() ? ""
                                      : concat(" In frame ", frames.ranges().front().from, ":")));
        append_lines(lines, details, "  ");
    }
    return lines;
}

std::string describe_cause(const Scenario& scenario, const EventRecord& event, FrameNumber frame) {
    if (!event.event) {
        return concat("the end of its life span, in frame ", frame);
    }
    return concat("the ", word_for(event.action), " on line ",
                  scenario.source.line_number(scenario.events[*event.event].place),
                  event.by
                      ? concat(", inside the tick of ", scenario.names[*event.by], " in frame ")
                      : ", before frame ",
                  frame);
}

Explanation tell_cycle(const Scenario& scenario, const Dependencies& dependencies, TickId tick) {
    Explanation lines;
    for (const Dependency& link : dependencies.planned_path(tick, tick)) {
        if (lines.empty()) {
            lines.push_back(
                concat(scenario.names[tick], " is on a cycle, where any link may give way:"));
        }
        lines.push_back("  " + describe_with_outcome(scenario, link));
    }
    return lines;
}

Explanation tell_move(const Scenario& scenario, const Dependencies& dependencies, TickId tick) {
    Explanation lines;
    for (const Dependency& link : dependencies.moved_by(tick)) {
        const Visit& prerequisite = *dependencies.visit_of(link.edge.prerequisite);
        lines.push_back(
            concat(describe(scenario, link), ", which runs in ", word_for(prerequisite.group),
                   dependencies.visit_of(link.dependant)->group > prerequisite.group
                       ? "; the engine keeps that group for itself, so it moves on by one"
                       : ""));
    }
    return lines;
}

void append_lines(Explanation& lines, const Explanation& more, std::string_view indent) {
    for (const std::string& line : more) {
        lines.push_back(concat(indent, line));
    }
}

}  // namespace ticksim
