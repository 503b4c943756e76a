#include "cli/commands/commands.hpp"
#include "cli/commands/log_file.hpp"
#include "cli/commands/scenario_file.hpp"
#include "cli/system/console.hpp"
#include "sim/game/logs/verify.hpp"

namespace ticksim::cli {
namespace {

struct VerifyArguments {
    std::string file;
    std::string log;
    bool strict = false;
    ScenarioOptions options;
};

Exit verify_log(const VerifyArguments& arguments) {
    const auto& [file, log, strict, options] = arguments;
    if (file == "-" && log == "-") {
        throw Problem("ticksim",
                      "only one of the scenario and the log can come from standard input");
    }
    const ScenarioFile scenario = open_scenario(file, options);
    LogFile capture(path_from(log));
    const enginelog::VerifyReport report = capture.read([&](ByteSource& bytes) {
        return scenario.run(
            [&] { return enginelog::verify_capture(scenario.loaded.scenario, bytes); });
    });
    print(enginelog::describe(report, capture.input.name(), strict));
    capture.print_warnings(report.warnings);
    return report.passes(strict) ? Exit::Success : Exit::Difference;
}

}  // namespace

void add_verify_command(CommandLine& line) {
    Subcommand command = line.add("verify", "Compare the engine's tick log with a scenario");
    VerifyArguments& arguments = command.runs(verify_log);
    command.option("FILE", arguments.file, "The scenario").required();
    command.option("LOG", arguments.log, "An engine log made with tick.LogTicks 1").required();
    command.flag("--strict", arguments.strict,
                 "Also fail on ticks that the scenario does not know");
    add_scenario_options(command, arguments.options);
    command.examples({"ticksim verify scenarios/level.yaml Saved/Logs/Game.log"});
}

}  // namespace ticksim::cli
