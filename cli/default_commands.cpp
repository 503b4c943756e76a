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

[[gnu::weak]] void add_explain_command(CommandLine& line) {
    Subcommand command =
        line.add("explain", "Say why something ticks where it does, or why an instance went");
    auto& arguments = command.runs(execute_command<ExplainCommand>);
    command.option("FILE", arguments.file, "The scenario").required();
    command.option("A", arguments.first, "Something that ticks, or a mesh").required();
    command.option("B", arguments.second, "Something else that ticks, to ask about their order");
    command.option("--frame", arguments.frame, "The frame to explain").value_name("N");
    command.option("--id", arguments.id, "Of a mesh: the instance to follow").value_name("K");
    command.examples({"ticksim explain scenarios/first.yaml Camera Player --frame 2",
                      "ticksim explain scenarios/first.yaml Forest.Trees --id 3"});
}

[[gnu::weak]] void add_lint_command(CommandLine& line) {
    Subcommand command =
        line.add("lint", "Find one-frame lag, order by luck and other likely faults");
    auto& arguments = command.runs(execute_command<LintCommand>);
    command.option("PATH", arguments.paths,
                   "Scenarios, or folders of them; 'scenarios' unless given");
    command.option("--format", arguments.format, "How to print the findings")
        .one_of({"text", "json"});
    command.flag("--github", arguments.github, "Also print annotations for GitHub Actions");
    command.examples({"ticksim lint scenarios/first.yaml"});
}

[[gnu::weak]] void add_compare_command(CommandLine& line) {
    Subcommand command = line.add("compare", "Run a scenario under each removal strategy");
    auto& arguments = command.runs(execute_command<CompareCommand>);
    command.option("FILE", arguments.file, "The scenario").required();
    command.option("--format", arguments.format, "How to print the results")
        .one_of({"text", "json"});
    command.examples({"ticksim compare scenarios/first.yaml"});
}

[[gnu::weak]] void add_import_command(CommandLine& line) {
    Subcommand command = line.add("import", "Turn the engine's dumpticks output into a scenario");
    auto& arguments = command.runs(execute_command<ImportCommand>);
    command.option("LOG", arguments.log, "An engine log that holds the output of dumpticks")
        .required();
    command.option("-o,--output", arguments.output, "Write here and not to standard output")
        .value_name("FILE");
    command.examples({"ticksim import Saved/Logs/Game.log -o scenarios/level.yaml"});
}

[[gnu::weak]] void add_verify_command(CommandLine& line) {
    Subcommand command = line.add("verify", "Hold the engine's tick log against a scenario");
    auto& arguments = command.runs(execute_command<VerifyCommand>);
    command.option("FILE", arguments.file, "The scenario").required();
    command.option("LOG", arguments.log, "An engine log made with tick.LogTicks 1").required();
    command.flag("--strict", arguments.strict,
                 "Also fail on ticks that the scenario does not know");
    command.examples({"ticksim verify scenarios/level.yaml Saved/Logs/Game.log"});
}

[[gnu::weak]] void add_scan_command(CommandLine& /*line*/) {}

}  // namespace ticksim::cli
