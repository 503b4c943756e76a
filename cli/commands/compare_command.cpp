#include "cli/commands/commands.hpp"
#include "cli/commands/scenario_file.hpp"
#include "cli/reports/compare_report.hpp"
#include "cli/system/console.hpp"

namespace ticksim::cli {
namespace {

struct CompareArguments {
    std::string file;
    ScenarioOptions scenario;
    std::string format = "text";
};

Exit compare_removals(const CompareArguments& arguments) {
    const ScenarioFile input = open_scenario(arguments.file, arguments.scenario);
    const Scenario& scenario = input.loaded.scenario;
    if (scenario.meshes.size() == 0) {
        throw Problem(input.name, "this scenario has no mesh, so there is nothing to compare",
                      "a mesh is a component with 'instances'");
    }
    const std::vector<MeshComparison> meshes =
        input.run([&] { return compare_strategies(scenario); });
    if (meshes.empty()) {
        throw Problem(input.name, "no mesh begins play, so there is nothing to compare",
                      "place or spawn the actor of one");
    }
    print(arguments.format == "json" ? comparison_json(meshes) : comparison_text(meshes));
    return Exit::Success;
}

}  // namespace

void add_compare_command(CommandLine& line) {
    Subcommand command =
        line.add("compare", "Run a scenario under each removal strategy, and recommend one");
    CompareArguments& arguments = command.runs(compare_removals);
    command.option("FILE", arguments.file, "The scenario").required();
    command.option("--format", arguments.format, "How to print the results")
        .one_of({"text", "json"});
    add_scenario_options(command, arguments.scenario);
    command.examples({"ticksim compare scenarios/first.yaml"});
}

}  // namespace ticksim::cli
