#include "cli/commands/selection.hpp"

#include <algorithm>
#include <set>

#include "cli/system/problem.hpp"
#include "sim/base/pattern.hpp"
#include "sim/base/spelling.hpp"
#include "sim/base/text.hpp"
#include "sim/load/values/numbers.hpp"

namespace ticksim::cli {
namespace {

// Whether it is a number without a unit.
bool is_bare(std::string_view text) {
    return parse_number(text, Quantity::Plain).value.has_value();
}

std::optional<FrameRange> window_between(std::string_view first, std::string_view last,
                                         const FrameClock& clock) {
    const std::optional<std::int64_t> from = parse_whole_number(first).value;
    const std::optional<std::int64_t> to = parse_whole_number(last).value;
    if (from && to) {
        return *from >= 1 && *from <= *to ? std::optional(FrameRange{*from, *to}) : std::nullopt;
    }
    const std::optional<double> start = parse_number(first, Quantity::Time).value;
    const std::optional<double> end = parse_number(last, Quantity::Time).value;
    // A bare number is a frame, so beside a time it is a mistake, unless it is the 0 of "0-2s".
    if (!start || !end || (is_bare(first) && *start != 0) || is_bare(last) || *end <= *start) {
        return std::nullopt;
    }
    return FrameRange{clock.frame_at({*start}), clock.frame_at({*end}) - 1};
}

bool is_ever_traced(const TickDeclaration& tick) {
    return is_tick_function(tick.kind) ? tick.settings.can_ever_tick : !is_play_event(tick.kind);
}

[[noreturn]] void refuse_idle_pattern(const std::string& pattern, const Scenario& scenario) {
    constexpr std::uint32_t kMostNamesTried = 20'000;
    SpellingSuggester nearest(pattern);
    for (const TickId id : scenario.ticks.ids()) {
        if (index_of(id) < kMostNamesTried && is_ever_traced(scenario.ticks[id])) {
            nearest.consider(scenario.names[id]);
        }
    }
    throw Problem(
        "ticksim", fmt::format("--only {} matches nothing that can tick", in_quotes(pattern)),
        nearest.hint_or("'*' stops at '.' and ':', so an actor's components are 'Name.*'"));
}

}  // namespace

FrameNumber chosen_frame(const std::string& typed, const Scenario& scenario) {
    FrameNumber frame = parse_whole_number(typed).value.value_or(0);
    const std::optional<double> time = parse_number(typed, Quantity::Time).value;
    if (time && *time >= 0 && !is_bare(typed)) {
        frame = scenario.clock.frame_at({*time});
    }
    if (frame < 1 || frame > scenario.frames) {
        throw Problem("ticksim", fmt::format("--frame must be a frame from 1 to {}, or a time in "
                                             "the run such as 2s, but it is {}",
                                             scenario.frames, in_quotes(typed)));
    }
    return frame;
}

FrameRange frames_in_window(const std::string& typed, const Scenario& scenario) {
    const std::vector<std::string_view> ends = split(typed, '-');
    const std::optional<FrameRange> window =
        ends.size() == 2 ? window_between(ends[0], ends[1], scenario.clock) : std::nullopt;
    if (!window) {
        throw Problem("ticksim", fmt::format("--window must be a first and a last frame, such as "
                                             "100-200, or two times, such as 12s-15s, but it is {}",
                                             in_quotes(typed)));
    }
    if (window->from > scenario.frames) {
        throw Problem("ticksim",
                      fmt::format("--window starts at frame {}, but the run has {}", window->from,
                                  counted(scenario.frames, "frame")),
                      "--frames or --duration sets how long it runs");
    }
    if (window->to < window->from) {
        throw Problem("ticksim", fmt::format("no frame starts within --window {}", typed));
    }
    return {window->from, std::min(window->to, scenario.frames)};
}

std::vector<TickId> ticks_matching(const std::vector<std::string>& patterns,
                                   const Scenario& scenario) {
    std::set<TickId> matches;
    for (const std::string& pattern : patterns) {
        bool has_matched = false;
        for (const TickId id : scenario.ticks.ids()) {
            if (is_ever_traced(scenario.ticks[id]) &&
                matches_pattern(pattern, scenario.names[id])) {
                matches.insert(id);
                has_matched = true;
            }
        }
        if (!has_matched) {
            refuse_idle_pattern(pattern, scenario);
        }
    }
    return {matches.begin(), matches.end()};
}

}  // namespace ticksim::cli
