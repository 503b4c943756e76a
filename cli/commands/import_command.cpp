#include "cli/commands/commands.hpp"
#include "cli/commands/log_file.hpp"
#include "sim/load/load.hpp"
#include "sim/tools/import/import.hpp"

namespace ticksim::cli {

Exit ImportCommand::execute() const {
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
    write_file(path_from(output), imported.scenario);
    file.print_warnings(imported.warnings);
    return Exit::Success;
}

}  // namespace ticksim::cli
