#include "sim/engine/world/schedule_warnings.hpp"

#include "sim/base/text.hpp"
#include "sim/model/phrases.hpp"
#include "sim/model/warnings.hpp"

namespace ticksim {
namespace {

void warn_of_cycle(const Scenario& scenario, const Cycle& cycle, FrameNumber frame,
                   Diagnostics& diagnostics) {
    std::string chain = scenario.names[cycle.start];
    TickId dependant = cycle.start;
    std::string_view verb = " depends on ";
    for (const Edge& edge : cycle.edges) {
        chain += fmt::format("{}{} ({})", verb, scenario.names[edge.prerequisite],
                             describe_origin(scenario, dependant, edge));
        dependant = edge.prerequisite;
        verb = ", which depends on ";
    }
    if (cycle.length > cycle.edges.size()) {
        chain += fmt::format(", and so on for {}",
                             counted(cycle.length - cycle.edges.size(), "more link"));
    }
    const Edge& ignored = cycle.edges.front();
    diagnostics.warn(
        Warning::Cycle, ignored.place, fmt::format("dependency cycle: {}", chain),
        fmt::format("in {} {} does not wait for {}. Which link gives way is luck, so remove one",
                    scenario.clock.describe(frame), scenario.names[cycle.start],
                    scenario.names[ignored.prerequisite]));
}

}  // namespace

void warn_of_schedule(const Scenario& scenario, Scheduler& scheduler, FrameNumber frame,
                      Diagnostics& diagnostics) {
    for (const Cycle& cycle : scheduler.take_new_cycles()) {
        warn_of_cycle(scenario, cycle, frame, diagnostics);
    }
    const std::optional<TickId> cooled = scheduler.registry().first_cooled_in_pause();
    if (cooled && !scenario.paused_intervals &&
        !diagnostics.has_warned(Warning::IntervalInPause, scenario.ticks[*cooled].place)) {
        diagnostics.warn(
            Warning::IntervalInPause, scenario.ticks[*cooled].place,
            fmt::format("{} ticks when paused, but its interval stalls until the pause ends",
                        scenario.names[*cooled]),
            "give it no interval to keep it ticking. 'paused_intervals: stall' accepts this, and "
            "'paused_intervals: run' is for engines before 4.26");
    }
}

}  // namespace ticksim
