#include <exception>
#include <fstream>

#include "cli/commands/commands.hpp"
#include "cli/commands/game_files.hpp"
#include "cli/system/console.hpp"
#include "cli/system/files.hpp"
#include "cli/system/parallel.hpp"
#include "sim/base/encoding.hpp"
#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"
#include "sim/game/cpp/scan.hpp"
#include "sim/load/yaml/yaml_tree.hpp"
#include "sim/model/limits.hpp"

namespace ticksim::cli {
namespace {

struct ScanArguments {
    std::vector<std::string> paths;
    std::string output = "-";
    std::optional<std::string> check;
};

std::string read_whole(InputFile& file, const Limit& limit) {
    std::string bytes = file.read_up_to(static_cast<std::size_t>(limit.most) + 1);
    if (bytes.size() > limit.most) {
        throw Problem(file.name(), over_limit_message(limit));
    }
    return bytes;
}

// What one file came to.
struct GameFile {
    std::optional<scan::CppFile> cpp;
    std::optional<scan::Blueprint> blueprint;
    std::exception_ptr failure;
};

GameFile read_game_file(const fs::path& path) {
    GameFile read;
    try {
        if (has_extension(path, ".uasset")) {
            std::ifstream bytes(path, std::ios::binary);
            read.blueprint = scan::read_blueprint(bytes, shown(path));
            if (read.blueprint) {
                read.blueprint->folder = engine_folder_of(path);
            }
            return read;
        }
        InputFile file(path);
        read.cpp = scan::read_cpp_file(file.name(), read_whole(file, scan::kSourceFileBytes));
        if (read.cpp->text->find('\0') != npos) {
            throw Problem(file.name(), kNotTextMessage, kNotTextHelp);
        }
    } catch (...) {
        read.failure = std::current_exception();
    }
    return read;
}

scan::ScannedProject scan_paths(const std::vector<std::string>& paths) {
    GameFileSearch search;
    for (const std::string& path : paths) {
        search.add(path_from(path));
    }
    if (search.files.empty()) {
        throw Problem(paths.front(), "there is no C++ header or source here, and no .uasset",
                      "give the project's folder");
    }
    std::vector<GameFile> read(search.files.size());
    std::vector<scan::CppFile> files;
    std::vector<scan::Blueprint> blueprints;
    ProgressLine progress("scanning file", read.size());
    for_each_in_parallel(
        read.size(), 0,
        [&](std::size_t index) { read[index] = read_game_file(search.files[index]); },
        [&](std::size_t index) {
            GameFile& file = read[index];
            if (file.failure) {
                std::rethrow_exception(file.failure);
            }
            if (file.cpp) {
                files.push_back(std::move(*file.cpp));
            } else if (file.blueprint) {
                blueprints.push_back(std::move(*file.blueprint));
            }
            progress.show(index + 1);
        });
    return scan::scan_project(std::move(files), std::move(blueprints));
}

void print_warnings_and_summary(const scan::ScannedProject& project) {
    std::vector<Message> messages;
    for (const scan::Note& note : notes_of(project, scan::NoteKind::Warning)) {
        messages.push_back({.severity = Severity::Warning,
                            .file = note.source.file,
                            .position = note.source.line == 0
                                            ? std::nullopt
                                            : std::optional(Position{.line = note.source.line}),
                            .text = note.text});
    }
    print_messages(messages);
    print_aside(fmt::format("scanned {}\n", summarize(project)));
}

Exit check_classes(const std::string& file, const std::vector<std::string>& paths) {
    InputFile saved(path_from(file));
    const SourceText text(decode_text(read_whole(saved, limits::kFileBytes)));
    const scan::ScannedProject project = scan_paths(paths);
    std::vector<std::string> differences;
    try {
        differences = differences_from(text, project);
    } catch (const ScenarioError& error) {
        throw Problem(locate(error.diagnostic(), text, saved.name()));
    }
    print_warnings_and_summary(project);
    // What it holds is not known, so any other answer could be wrong.
    if (project.unreadable_packages > 0) {
        throw Problem(saved.name(),
                      fmt::format("it cannot be checked, since {} above cannot be read",
                                  counted(project.unreadable_packages, "package")));
    }
    for (const std::string& difference : differences) {
        print(printable(difference) + "\n");
    }
    if (differences.empty()) {
        print(printable(file) + " agrees with the source\n");
        return Exit::Success;
    }
    print(fmt::format("{} is out of date: {}; scan again with -o in place of --check\n",
                      printable(file), counted(differences.size(), "difference")));
    return Exit::Difference;
}

Exit scan_sources(const ScanArguments& arguments) {
    const std::vector<std::string> paths =
        arguments.paths.empty() ? std::vector<std::string>{"."} : arguments.paths;
    if (arguments.check) {
        return check_classes(*arguments.check, paths);
    }
    const fs::path output = path_from(arguments.output);
    check_destination(output, OutputKind::Classes);
    if (output != "-" && fs::is_regular_file(output)) {
        InputFile saved(output);
        const SourceText text(decode_text(read_whole(saved, limits::kFileBytes)));
        if (const std::optional<Diagnostic> key = scan::find_added_key(text)) {
            throw Problem(locate(*key, text, saved.name()));
        }
    }
    const scan::ScannedProject project = scan_paths(paths);
    write_file(output, write_classes(project), OutputKind::Classes);
    print_warnings_and_summary(project);
    return Exit::Success;
}

}  // namespace

void add_scan_command(CommandLine& line) {
    Subcommand command = line.add("scan", "Read the tick settings of a game's C++ and Blueprints");
    ScanArguments& arguments = command.runs(scan_sources);
    command.option("PATH", arguments.paths,
                   "A project, or some of its folders and files; the current folder unless given");
    const Option output =
        command.option("-o,--output", arguments.output, "Write here and not to standard output")
            .value_name("FILE");
    command
        .option("--check", arguments.check,
                "Write nothing, and exit 1 if the source no longer agrees with this file")
        .value_name("FILE")
        .excludes(output);
    command.examples({"ticksim scan MyGame -o scenarios/game-classes.yaml",
                      "ticksim scan MyGame --check scenarios/game-classes.yaml"});
}

}  // namespace ticksim::cli
