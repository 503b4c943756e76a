#include "cli/commands/commands.hpp"
#include "cli/system/console.hpp"
#include "sim/load/schema.hpp"

namespace ticksim::cli {

void add_schema_command(CommandLine& line) {
    Subcommand command = line.add("schema", "Print the JSON Schema of a scenario, for editors");
    command.runs([] {
        print(scenario_schema());
        return Exit::Success;
    });
    command.examples({"ticksim schema > ticksim.schema.json"});
}

}  // namespace ticksim::cli
