#include "cli/commands/commands.hpp"
#include "cli/commands/pictures.hpp"
#include "cli/commands/scenario_file.hpp"
#include "cli/system/console.hpp"
#include "cli/system/platform.hpp"
#include "sim/base/text.hpp"
#include "sim/load/read/numbers.hpp"
#include "sim/trace/golden.hpp"
#include "sim/trace/record_filter.hpp"
#include "sim/trace/table.hpp"

namespace ticksim::cli {
namespace {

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

Exit run_one_scenario(const RunCommand& command) {
    refuse_idle_options(command);
    const ScenarioFile scenario = open_scenario(command.file, command.scenario);
    if (std::error_code ignored;
        fs::is_regular_file(path_from(command.file), ignored) &&
        fs::equivalent(path_from(command.file), path_from(command.output), ignored)) {
        throw Problem(command.output,
                      "this is the scenario itself, which the output would replace");
    }
    OutputFile out(path_from(command.output));
    const RunReport report = scenario.run([&] { return write_run(command, scenario, out); });
    out.commit();
    print_messages(scenario.warnings(report.warnings));
    print_messages(scenario.locate_all(report.failed_expectations));
    return report.failed_expectations.empty() ? Exit::Success : Exit::Difference;
}

}  // namespace

void add_run_command(CommandLine& line) {
    Subcommand command = line.add("run", "Simulate a scenario and write its trace");
    RunCommand& run = command.runs(run_one_scenario);
    command.option("FILE", run.file, "The scenario, or - for standard input").required();
    command.option("-o,--output", run.output, "Write here and not to standard output")
        .value_name("FILE");
    command
        .option("--format", run.format,
                "json is the trace, text a table, html a timeline and dot a graph")
        .one_of({"json", "text", "html", "dot"});
    add_scenario_options(command, run.scenario);
    command.option("--shuffle", run.shuffle, "Run another order that the engine could choose")
        .value_name("SEED");
    command.option("--window", run.window, "With html: the frames to show").value_name("FROM-TO");
    command.option("--frame", run.frame, "With dot: the frame to draw").value_name("N");
    command.option("--only", run.only, "With dot: only these tick functions and their neighbours")
        .value_name("PATTERN");
    command.examples({"ticksim run scenarios/first.yaml --format text",
                      "ticksim run scenarios/first.yaml --fps 30 -o slow.json"});
}

}  // namespace ticksim::cli
