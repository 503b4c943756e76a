#include "cli/commands/commands.hpp"
#include "cli/system/console.hpp"
#include "cli/system/files.hpp"
#include "sim/base/unicode.hpp"
#include "sim/trace/diff.hpp"
#include "sim/trace/json_cursor.hpp"

namespace ticksim::cli {

Exit DiffCommand::execute() const {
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

}  // namespace ticksim::cli
