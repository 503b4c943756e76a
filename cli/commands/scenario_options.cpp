#include "cli/commands/scenario_options.hpp"

#include "sim/base/text.hpp"
#include "sim/load/values/numbers.hpp"
#include "sim/load/values/read_engine.hpp"
#include "sim/model/limits.hpp"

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
            RealTime{value_of_option("--duration", *typed, parse_number(*typed, Quantity::Time),
                                     "a time above 0, such as 30s", is_positive)};
    }
    if (const auto& typed = options.fps) {
        parsed.fps = value_of_option("--fps", *typed, parse_number(*typed, Quantity::Plain),
                                     "a number above 0", is_positive);
    }
    if (const auto& typed = options.engine) {
        parsed.engine = value_of_option("--engine", *typed, parse_engine_version(*typed),
                                        "a version of the engine, such as 5.6",
                                        [](EngineVersion /*version*/) { return true; });
    }
    return parsed;
}

}  // namespace ticksim::cli
