// The options of the commands that do not yet declare their own. A command's own definition
// replaces the weak one here.
#include "cli/commands/commands.hpp"

namespace ticksim::cli {
namespace {

template <class Command>
Exit execute_command(const Command& command) {
    return command.execute();
}

}  // namespace

[[gnu::weak]] void add_compare_command(CommandLine& line) {
    Subcommand command = line.add("compare", "Run a scenario under each removal strategy");
    auto& arguments = command.runs(execute_command<CompareCommand>);
    command.option("FILE", arguments.file, "The scenario").required();
    command.option("--format", arguments.format, "How to print the results")
        .one_of({"text", "json"});
    command.examples({"ticksim compare scenarios/first.yaml"});
}

[[gnu::weak]] void add_scan_command(CommandLine& /*line*/) {}

}  // namespace ticksim::cli
