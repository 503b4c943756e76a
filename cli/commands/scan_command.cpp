#include <exception>
#include <set>

#include "cli/commands/commands.hpp"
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

// Finds each header and source once, however many paths and links lead to it.
class SourceSearch {
public:
    void add(const fs::path& path) {
        if (std::error_code error; !fs::exists(path, error)) {
            throw Problem(shown(path), error ? error.message() : "no such file or folder");
        }
        if (!fs::is_directory(path)) {
            add_file(path, fs::canonical(path));
            return;
        }
        for (std::vector<fs::path> folders{path}; !folders.empty();) {
            const fs::path folder = std::move(folders.back());
            folders.pop_back();
            list_folder(folder, folders);
        }
    }

    std::vector<fs::path> files;

private:
    void add_file(const fs::path& path, const fs::path& real_path) {
        if (seen_.insert(real_path.native()).second) {
            files.push_back(path.lexically_normal());
        }
    }

    void list_folder(const fs::path& folder, std::vector<fs::path>& folders) {
        const fs::path real_folder = fs::canonical(folder);
        if (!seen_.insert(real_folder.native()).second) {
            return;
        }
        // Sorted, so that of two links to one file the same is taken everywhere.
        const std::set<fs::directory_entry> entries(fs::directory_iterator(folder), {});
        for (const fs::directory_entry& entry : entries) {
            const fs::path name = entry.path().filename();
            if (std::error_code broken; entry.is_directory(broken)) {
                if (scan::is_source_folder_name(shown(name))) {
                    folders.push_back(entry);
                }
            } else if (scan::is_source_file_name(shown(name)) && entry.is_regular_file(broken)) {
                add_file(entry, entry.is_symlink() ? fs::canonical(entry) : real_folder / name);
            }
        }
    }

    std::set<fs::path::string_type> seen_;
};

std::string read_whole(InputFile& file, const Limit& limit) {
    std::string bytes = file.read_up_to(static_cast<std::size_t>(limit.most) + 1);
    if (bytes.size() > limit.most) {
        throw Problem(file.name(), over_limit_message(limit));
    }
    return bytes;
}

scan::ScannedProject scan_paths(const std::vector<std::string>& paths) {
    SourceSearch search;
    for (const std::string& path : paths) {
        search.add(path_from(path));
    }
    if (search.files.empty()) {
        throw Problem(paths.front(), "there is no C++ header or source here",
                      "give the project's Source and Plugins folders");
    }
    std::vector<scan::CppFile> files(search.files.size());
    std::vector<std::exception_ptr> failures(files.size());
    const auto read = [&](std::size_t index) {
        try {
            InputFile file(search.files[index]);
            files[index] =
                scan::read_cpp_file(file.name(), read_whole(file, scan::kSourceFileBytes));
            if (files[index].text->find('\0') != npos) {
                throw Problem(file.name(), kNotTextMessage, kNotTextHelp);
            }
        } catch (...) {
            failures[index] = std::current_exception();
        }
    };
    for_each_in_parallel(files.size(), 0, read, [&](std::size_t index) {
        if (failures[index]) {
            std::rethrow_exception(failures[index]);
        }
    });
    return scan::scan_project(std::move(files));
}

void print_warnings_and_summary(const scan::ScannedProject& project) {
    std::vector<Message> messages;
    for (const scan::Note& note : notes_of(project, scan::NoteKind::Warning)) {
        messages.push_back({.severity = Severity::Warning,
                            .file = note.source.file,
                            .position = Position{.line = note.source.line},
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
    const scan::ScannedProject project = scan_paths(paths);
    write_file(output, write_classes(project), OutputKind::Classes);
    print_warnings_and_summary(project);
    return Exit::Success;
}

}  // namespace

void add_scan_command(CommandLine& line) {
    Subcommand command =
        line.add("scan", "Read the tick settings of a game's classes from its C++");
    ScanArguments& arguments = command.runs(scan_sources);
    command.option("PATH", arguments.paths,
                   "Headers and sources, or folders of them; the current folder unless given");
    const Option output =
        command.option("-o,--output", arguments.output, "Write here and not to standard output")
            .value_name("FILE");
    command
        .option("--check", arguments.check,
                "Write nothing, and exit 1 if the source no longer agrees with this file")
        .value_name("FILE")
        .excludes(output);
    command.examples({"ticksim scan Source Plugins -o scenarios/game-classes.yaml",
                      "ticksim scan Source Plugins --check scenarios/game-classes.yaml"});
}

}  // namespace ticksim::cli
