#include "cli/commands/commands.hpp"
#include "cli/system/files.hpp"
#include "sim/load/schema.hpp"

namespace ticksim::cli {
namespace {

struct SchemaArguments {
    std::string output = "-";
};

Exit write_schema(const SchemaArguments& arguments) {
    write_file(path_from(arguments.output), scenario_schema(), OutputKind::Schema);
    return Exit::Success;
}

}  // namespace

void add_schema_command(CommandLine& line) {
    Subcommand command = line.add("schema", "Print the JSON Schema of a scenario, for editors");
    SchemaArguments& arguments = command.runs(write_schema);
    command.option("-o,--output", arguments.output, "Write here and not to standard output")
        .value_name("FILE");
    command.examples({"ticksim schema -o ticksim.schema.json"});
}

}  // namespace ticksim::cli
