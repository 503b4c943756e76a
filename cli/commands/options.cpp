#include "cli/commands/options.hpp"

#include <algorithm>

#include "cli/system/problem.hpp"
#include "sim/base/pattern.hpp"
#include "sim/base/spelling.hpp"
#include "sim/base/text.hpp"
#include "sim/load/values/numbers.hpp"
#include "sim/load/values/variants.hpp"
#include "sim/model/limits.hpp"
#include "sim/model/spawning.hpp"

namespace ticksim::cli {
namespace {

// The value of `parsed`, if it has one that `is_allowed`.
template <class Number, class IsAllowed>
Number value_of_option(std::string_view option, const std::string& typed, Parsed<Number> parsed,
                       std::string_view wanted, IsAllowed is_allowed) {
    if (!parsed.value || !is_allowed(*parsed.value)) {
        throw Problem("ticksim",
                      fmt::format("{} must be {}, but it is {}", option, wanted, in_quotes(typed)),
                      std::move(parsed.help));
    }
    return *parsed.value;
}

}  // namespace

void add_scenario_options(Subcommand& command, ScenarioOptions& options) {
    command
        .option("--variant", options.variant,
                "Only the variants with this name, or with this part in it")
        .value_name("NAME");
    const Option frames =
        command.option("--frames", options.frames, "Run so many frames, whatever the scenario says")
            .value_name("N");
    command.option("--duration", options.duration, "Run for so long, such as 30s or 2min")
        .value_name("TIME")
        .excludes(frames);
    command.option("--fps", options.fps, "Run at this frame rate, whatever the scenario says")
        .value_name("N");
    command.option("--engine", options.engine, "Follow this version of the engine, such as 5.6")
        .value_name("VERSION");
}

Problem nothing_selected(const ScenarioOptions& options) {
    return {"ticksim", options.variant ? fmt::format("no selected scenario has a variant {}",
                                                     in_quotes(*options.variant))
                                       : "no scenario is selected: these files hold only classes"};
}

LoadOptions parse_scenario_options(const ScenarioOptions& options) {
    const auto is_positive = [](double number) { return number > 0; };
    if (options.variant && trimmed(*options.variant).empty()) {
        throw Problem("ticksim", "--variant needs a name");
    }
    LoadOptions parsed{.variant = options.variant};
    if (const auto& typed = options.frames) {
        Parsed<std::int64_t> frames = parse_whole_number(*typed);
        if (!frames.value && typed->ends_with('s')) {
            frames.help = "for a time, use --duration";
        }
        parsed.frames = value_of_option(
            "--frames", *typed, frames,
            "a whole number from 1 to the limit of " + with_commas(limits::kFrames.most),
            [](std::int64_t count) {
                return count >= 1 && static_cast<std::uint64_t>(count) <= limits::kFrames.most;
            });
    }
    if (const auto& typed = options.duration) {
        parsed.duration =
            RealTime{value_of_option("--duration", *typed, parse_number(*typed, Units::Time),
                                     "a time above 0, such as 30s", is_positive)};
    }
    if (const auto& typed = options.fps) {
        parsed.fps = value_of_option("--fps", *typed, parse_number(*typed, Units::None),
                                     "a number above 0", is_positive);
    }
    if (const auto& typed = options.engine) {
        parsed.engine = value_of_option("--engine", *typed, parse_engine_version(*typed),
                                        "a version of the engine, such as 5.6",
                                        [](EngineVersion /*version*/) { return true; });
    }
    return parsed;
}

namespace {

// Whether it is a number without a unit.
bool is_bare(std::string_view text) { return parse_number(text, Units::None).value.has_value(); }

std::optional<FrameRange> window_between(std::string_view first, std::string_view last,
                                         const FrameClock& clock) {
    const std::optional<std::int64_t> from = parse_whole_number(first).value;
    const std::optional<std::int64_t> to = parse_whole_number(last).value;
    if (from && to) {
        return *from >= 1 && *from <= *to ? std::optional(FrameRange{*from, *to}) : std::nullopt;
    }
    const std::optional<double> start = parse_number(first, Units::Time).value;
    const std::optional<double> end = parse_number(last, Units::Time).value;
    // A bare number is a frame, so beside a time it is a mistake, unless it is the 0 of "0-2s".
    if (!start || !end || (is_bare(first) && *start != 0) || is_bare(last) || *end <= *start) {
        return std::nullopt;
    }
    return FrameRange{clock.frame_at({*start}), clock.frame_at({*end}) - 1};
}

[[noreturn]] void refuse_idle_pattern(const std::string& pattern, const Scenario& scenario) {
    constexpr std::uint32_t kMostNamesTried = 20'000;
    SpellingSuggester nearest(pattern);
    for (const ObjectId id : scenario.ticks.ids()) {
        if (index_of(id) < kMostNamesTried && scenario.ticks[id].could_tick()) {
            nearest.consider(scenario.names[id]);
        }
    }
    throw Problem(
        "ticksim", fmt::format("--only {} matches nothing that can tick", in_quotes(pattern)),
        nearest.hint_or("'*' stops at '.' and ':', so an actor's components are 'Name.*'"));
}

// A pattern fits a class's template by its form, and then picks among the copies by their names.
std::vector<Match> matches_of_pattern(const std::string& pattern, Scenario& scenario) {
    declare_named_copy(scenario, pattern);
    const bool is_pattern = pattern.find('*') != npos;
    const CopyFilterId filter = scenario.copy_filters.add({pattern});
    std::vector<Match> matches;
    for (const ObjectId id : scenario.ticks.ids()) {
        const std::string& name = scenario.names[id];
        if (!scenario.ticks[id].could_tick()) {
            continue;
        }
        if (!is_pattern || !is_from_class(scenario, id)) {
            if (matches_pattern(pattern, name)) {
                matches.push_back({.id = id, .by_pattern = true});
            }
        } else if (is_part_of_template(scenario, id) && can_match_with_a_number(pattern, name)) {
            matches.push_back({.id = id,
                               .by_pattern = true,
                               .is_template = true,
                               .filter = matches_pattern(pattern, name) ? CopyFilterId{} : filter});
        }
    }
    return matches;
}

}  // namespace

FrameNumber chosen_frame(const std::string& typed, const Scenario& scenario) {
    FrameNumber frame = parse_whole_number(typed).value.value_or(0);
    const std::optional<double> time = parse_number(typed, Units::Time).value;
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

std::optional<Slice<Match>> ticks_matching(const std::vector<std::string>& patterns,
                                           Scenario& scenario) {
    std::vector<Match> all;
    for (const std::string& pattern : patterns) {
        const std::vector<Match> matches = matches_of_pattern(pattern, scenario);
        if (matches.empty()) {
            refuse_idle_pattern(pattern, scenario);
        }
        all.insert(all.end(), matches.begin(), matches.end());
    }
    return all.empty() ? std::nullopt : std::optional(scenario.matches.add(all));
}

}  // namespace ticksim::cli
