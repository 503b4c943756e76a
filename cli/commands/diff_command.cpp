#include "cli/commands/commands.hpp"
#include "cli/system/console.hpp"
#include "cli/system/files.hpp"
#include "sim/base/unicode.hpp"
#include "sim/trace/diff.hpp"

namespace ticksim::cli {
namespace {

struct DiffArguments {
    std::string before;
    std::string after;
};

Exit diff_files(const DiffArguments& arguments) {
    const auto& [before, after] = arguments;
    if (before == "-" && after == "-") {
        throw Problem("ticksim", "only one of the two traces can come from standard input");
    }
    InputFile old_file(path_from(before));
    InputFile new_file(path_from(after));
    try {
        const TraceDiff diff = diff_traces(old_file, new_file);
        for (const std::string& line : diff.lines) {
            print(printable(line) + "\n");
        }
        return diff.lines.empty() ? Exit::Success : Exit::Difference;
    } catch (const TraceError& error) {
        throw Problem({.file = (error.is_from(old_file) ? old_file : new_file).name(),
                       .position = error.position(),
                       .text = error.what()});
    }
}

}  // namespace

void add_diff_command(CommandLine& line) {
    Subcommand command = line.add("diff", "Say how two traces differ");
    DiffArguments& arguments = command.runs(diff_files);
    command.option("OLD", arguments.before, "The earlier trace").required();
    command.option("NEW", arguments.after, "The later trace, or - for standard input").required();
    command.examples({"ticksim diff golden/first.json slow.json"});
}

}  // namespace ticksim::cli
