#include <fstream>

#include "cli/commands/commands.hpp"
#include "cli/commands/game_files.hpp"
#include "cli/commands/log_file.hpp"
#include "cli/commands/scenario_file.hpp"
#include "cli/system/console.hpp"
#include "sim/base/text.hpp"
#include "sim/game/logs/import.hpp"
#include "sim/game/packages/level.hpp"
#include "sim/load/yaml/yaml_tree.hpp"

namespace ticksim::cli {
namespace {

struct ImportArguments {
    std::string input;
    std::string output = "-";
    std::vector<std::string> includes;
};

void write_scenario(const fs::path& path, std::string_view text) {
    const bool is_already_written = path != "-" && fs::is_regular_file(path) &&
                                    InputFile(path).read_up_to(text.size() + 1) == text;
    if (!is_already_written) {
        write_file(path, text, OutputKind::Editable);
    }
}

scan::Level read_level_files(const fs::path& map) {
    std::vector<fs::path> packages = external_actors_of(map);
    packages.insert(packages.begin(), map);
    scan::Level level;
    ProgressLine progress("reading package", packages.size());
    for (std::size_t index = 0; index < packages.size(); ++index) {
        const std::string name = InputFile(packages[index]).name();  // It says why, if it cannot.
        try {
            std::ifstream bytes(packages[index], std::ios::binary);
            scan::read_level(bytes, level);
        } catch (const scan::PackageError& error) {
            throw Problem(name, fmt::format("this package cannot be read: {}", error.what()));
        }
        progress.show(index + 1);
    }
    return level;
}

void import_level(const ImportArguments& arguments) {
    // The scenario names each file from its own folder.
    const fs::path scenario = destination_of(path_from(arguments.output));
    const fs::path folder = scenario.parent_path();
    std::vector<std::string> includes;
    for (const std::string& include : arguments.includes) {
        const fs::path file = destination_of(path_from(InputFile(path_from(include)).name()));
        includes.push_back(shown(file.lexically_proximate(folder)));
    }
    if (!fs::is_directory(folder)) {
        throw Problem(arguments.output, "cannot write it: there is no such folder");
    }
    IncludeCache cache;
    const scan::ImportedLevel imported = scan::import_level(
        read_level_files(path_from(arguments.input)), includes,
        {.path = shown(scenario), .read_file = read_named_file, .include_cache = &cache});
    if (!imported.loaded.is_valid) {
        Message why = locate(imported.loaded.diagnostics.front(), imported.loaded.scenario.source,
                             arguments.input);
        throw why.file != arguments.input
            ? Problem(std::move(why))
            : Problem(why.file, "this level makes a scenario that would not load: " + why.text);
    }
    write_scenario(path_from(arguments.output), imported.scenario);
    print_aside(fmt::format("imported {}\n", imported.summary));
    if (includes.empty()) {
        print_aside("only the engine's classes are known; give --include the file from 'scan'\n");
    }
}

Exit import_file(const ImportArguments& arguments) {
    const std::string& log = arguments.input;
    if (has_extension(path_from(log), ".umap")) {
        import_level(arguments);
        return Exit::Success;
    }
    if (has_extension(path_from(log), ".uasset")) {
        throw Problem(log, "this is an asset, and no level", "'ticksim scan' reads Blueprints");
    }
    if (!arguments.includes.empty()) {
        throw Problem(log, "--include is for a level, and this is no .umap");
    }
    LogFile file(path_from(log));
    const enginelog::ImportResult imported =
        enginelog::import_dump(file.read(enginelog::read_last_dump));
    // A dump can be larger than any scenario may be, and the loader is what knows the limits.
    if (const LoadResult loaded = load_scenario(imported.scenario); !loaded.is_valid) {
        throw Problem(file.input.name(), "this dump makes a scenario that would not load: " +
                                             loaded.diagnostics.front().message);
    }
    write_scenario(path_from(arguments.output), imported.scenario);
    file.print_warnings(imported.warnings);
    return Exit::Success;
}

}  // namespace

void add_import_command(CommandLine& line) {
    Subcommand command =
        line.add("import", "Turn a level, or the engine's dumpticks output, into a scenario");
    ImportArguments& arguments = command.runs(import_file);
    command.option("FILE", arguments.input, "A .umap, or a log that holds the output of dumpticks")
        .required();
    command.option("--include", arguments.includes, "For a level: a file of classes, from 'scan'")
        .value_name("FILE");
    command.option("-o,--output", arguments.output, "Write here and not to standard output")
        .value_name("FILE");
    command.examples({"ticksim import Content/Maps/Town.umap --include classes.yaml -o town.yaml",
                      "ticksim import Saved/Logs/Game.log -o scenarios/level.yaml"});
}

}  // namespace ticksim::cli
