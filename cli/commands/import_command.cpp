#include "cli/commands/commands.hpp"
#include "cli/commands/log_file.hpp"
#include "sim/game/logs/import.hpp"
#include "sim/load/load.hpp"

namespace ticksim::cli {
namespace {

struct ImportArguments {
    std::string log;
    std::string output = "-";
};

bool is_already_written(const fs::path& path, std::string_view text) {
    return path != "-" && fs::is_regular_file(path) &&
           InputFile(path).read_up_to(text.size() + 1) == text;
}

Exit import_log(const ImportArguments& arguments) {
    const auto& [log, output] = arguments;
    LogFile file(path_from(log));
    const enginelog::ImportResult imported =
        enginelog::import_dump(file.read(enginelog::read_last_dump));
    // A dump can be larger than any scenario may be, and the loader is what knows the limits.
    if (const LoadResult loaded = load_scenario(imported.scenario); !loaded.is_valid) {
        throw Problem(file.input.name(), "this dump makes a scenario that would not load: " +
                                             loaded.diagnostics.front().message);
    }
    if (!is_already_written(path_from(output), imported.scenario)) {
        write_file(path_from(output), imported.scenario, OutputKind::Editable);
    }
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
