#include "cli/commands/commands.hpp"
#include "cli/commands/pictures.hpp"
#include "cli/commands/scenario_file.hpp"
#include "cli/system/console.hpp"
#include "cli/system/platform.hpp"
#include "sim/base/text.hpp"
#include "sim/load/read/numbers.hpp"
#include "sim/model/limits.hpp"
#include "sim/trace/golden.hpp"
#include "sim/trace/record_filter.hpp"
#include "sim/trace/table.hpp"

namespace ticksim::cli {
namespace {

void apply_overrides(const RunCommand& command, Scenario& scenario) {
    if (command.frames) {
        const std::int64_t frames = parse_whole_number(*command.frames).value.value_or(0);
        if (frames < 1 || static_cast<std::uint64_t>(frames) > limits::kFrames.most) {
            throw Problem(
                "ticksim",
                fmt::format(
                    "--frames must be a whole number from 1 to the limit of {}, but it is {}",
                    with_commas(limits::kFrames.most), in_quotes(*command.frames)));
        }
        scenario.frames = frames;
    }
    if (command.fps) {
        const double fps = parse_number(*command.fps, Quantity::Plain).value.value_or(0);
        if (fps <= 0) {
            throw Problem("ticksim", fmt::format("--fps must be a number above 0, but it is {}",
                                                 in_quotes(*command.fps)));
        }
        scenario.raw_deltas = {delta_at(fps)};
    }
}

void refuse_idle_options(const RunCommand& command) {
    if (command.window && command.format != "html") {
        throw Problem("ticksim", "--window needs --format html");
    }
    if ((command.frame || !command.only.empty()) && command.format != "dot") {
        throw Problem("ticksim", "--frame and --only need --format dot",
                      "--frames sets how many frames run");
    }
}

Luck luck_for(const RunCommand& command) {
    if (!command.shuffle) {
        return {};
    }
    const std::int64_t seed = parse_whole_number(*command.shuffle).value.value_or(-1);
    if (seed < 0) {
        throw Problem("ticksim",
                      fmt::format("--shuffle must be a whole number, 0 or more, but it is {}",
                                  in_quotes(*command.shuffle)));
    }
    return Luck(static_cast<std::uint64_t>(seed));
}

RunReport write_run(const RunCommand& command, const ScenarioFile& file, ByteSink& output) {
    const Scenario& scenario = file.loaded.scenario;
    ProgressLine progress("frame", static_cast<std::uint64_t>(scenario.frames));
    RunOptions options{.luck = luck_for(command)};
    if (command.output != "-" || !is_terminal(stdout)) {
        options.on_progress = [&](FrameNumber frame) {
            progress.show(static_cast<std::uint64_t>(frame));
        };
    }
    if (command.format == "json") {
        return write_trace(scenario, output, options);
    }
    if (command.format != "text") {
        return write_picture(command, file, options, output);
    }
    TableWriter table(scenario, output);
    RecordFilter filter(scenario, table);
    return run_scenario(scenario, filter, options);
}

}  // namespace

Exit RunCommand::execute() const {
    refuse_idle_options(*this);
    ScenarioFile scenario(path_from(file));
    if (!scenario.loaded.is_valid) {
        print_messages(scenario.locate_all(scenario.loaded.diagnostics));
        return Exit::Trouble;
    }
    apply_overrides(*this, scenario.loaded.scenario);
    if (std::error_code ignored; fs::is_regular_file(path_from(file), ignored) &&
                                 fs::equivalent(path_from(file), path_from(output), ignored)) {
        throw Problem(output, "this is the scenario itself, which the output would replace");
    }
    OutputFile out(path_from(output));
    const RunReport report = scenario.run([&] { return write_run(*this, scenario, out); });
    out.commit();
    print_messages(scenario.warnings(report.warnings));
    print_messages(scenario.locate_all(report.failed_expectations));
    return report.failed_expectations.empty() ? Exit::Success : Exit::Difference;
}

}  // namespace ticksim::cli
