#include <array>

#include "cli/commands/commands.hpp"
#include "cli/system/console.hpp"
#include "cli/system/files.hpp"
#include "cli/system/shell.hpp"
#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"
#include "sim/load/keys/schema.hpp"
#include "sim/load/load.hpp"
#include "sim/trace/golden.hpp"

namespace ticksim::cli {
namespace {

constexpr std::string_view kStarter =
#include "cli/commands/starter.yaml.inc"
    ;

struct InitArguments {
    std::string program;
    std::string folder = ".";
};

Exit start_suite(const InitArguments& arguments) {
    const auto& [program, folder] = arguments;
    StringSink trace;
    write_trace(load_scenario(kStarter).scenario, trace);
    const fs::path root = folder == "." ? fs::path() : path_from(folder);
    const std::array<std::pair<fs::path, std::string>, 3> files{{
        {root / "scenarios" / "first.yaml", std::string(kStarter)},
        {root / "golden" / "first.json", trace.text},
        {root / "ticksim.schema.json", scenario_schema()},
    }};
    for (const auto& [path, text] : files) {
        if (is_present(path)) {
            throw Problem(shown(path), "this file exists already, so nothing was written",
                          "'init' overwrites nothing; name another folder");
        }
        make_folder_for(path);
    }
    for (const auto& [path, text] : files) {
        write_file(path, text);
        print(fmt::format("wrote {}\n", printable(shown(path))));
    }
    print(fmt::format(
        "\nNext{}:\n  {}\n  {}\n", root.empty() ? "" : fmt::format(", in {}", printable(folder)),
        printable(shell_command({program, "run", "scenarios/first.yaml", "--format", "text"})),
        printable(shell_command({program, "check"}))));
    return Exit::Success;
}

}  // namespace

void add_init_command(CommandLine& line) {
    Subcommand command = line.add("init", "Write a first scenario, its golden file and the schema");
    InitArguments& arguments = command.runs(start_suite);
    arguments.program = line.program();
    command.option("DIR", arguments.folder, "Where to put them").show_default();
    command.examples({"ticksim init tick-tests"});
}

}  // namespace ticksim::cli
