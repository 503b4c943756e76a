#include "cli/commands/commands.hpp"
#include "cli/commands/log_file.hpp"
#include "sim/load/load.hpp"
#include "sim/tools/import/import.hpp"

namespace ticksim::cli {
namespace {

struct ImportArguments {
    std::string log;
    std::string output = "-";
};

Exit import_log(const ImportArguments& arguments) {
    const auto& [log, output] = arguments;
    if (std::error_code ignored; fs::is_regular_file(path_from(log), ignored) &&
                                 fs::equivalent(path_from(log), path_from(output), ignored)) {
        throw Problem(output, "this is the log itself, which the output would replace");
    }
    LogFile file(path_from(log));
    const enginelog::ImportResult imported =
        enginelog::import_dump(file.read(enginelog::read_last_dump));
    // A dump can be larger than any scenario may be, and the loader is what knows the limits.
    if (const LoadResult loaded = load_scenario(imported.scenario); !loaded.is_valid) {
        throw Problem(file.input.name(), "this dump makes a scenario that would not load: " +
                                             loaded.diagnostics.front().message);
    }
    write_file(path_from(output), imported.scenario, OutputKind::Scenario);
    file.print_warnings(imported.warnings);
    return Exit::Success;
}

}  // namespace

void add_import_command(CommandLine& line) {
    Subcommand command = line.add("import", "Turn the engine's dumpticks output into a scenario");
    ImportArguments& arguments = command.runs(import_log);
    command.option("LOG", arguments.log, "An engine log that holds the output of dumpticks")
        .required();
    command.option("-o,--output", arguments.output, "Write here and not to standard output")
        .value_name("FILE");
    command.examples({"ticksim import Saved/Logs/Game.log -o scenarios/level.yaml"});
}

}  // namespace ticksim::cli
