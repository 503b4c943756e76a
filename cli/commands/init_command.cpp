#include <array>

#include "cli/commands/commands.hpp"
#include "cli/commands/suite_files.hpp"
#include "cli/system/console.hpp"
#include "cli/system/files.hpp"
#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"
#include "sim/load/load.hpp"
#include "sim/trace/golden.hpp"

namespace ticksim::cli {
namespace {

constexpr std::string_view kStarter =
#include "cli/commands/starter.yaml.inc"
    ;

constexpr std::string_view kStarterSettings =
    R"(# This suite's settings. ticksim finds them from this folder, and from any folder under it.
scenarios: scenarios
golden: golden

# A summary keeps a level's golden file short. A scenario can ask for every tick with `record: full`.
record: summary

# Each kind of finding can be an error, a warning or off:
# lint:
#   interval-spike: error
#   order-by-luck: warning
)";

// Git then keeps the line ends that ticksim writes, on Windows too.
constexpr std::string_view kAttributesLine = "golden/**/*.json text eol=lf";

// What to add to the end of this .gitattributes: nothing, if it has the line. None if it is UTF-16,
// which a line of 8-bit text would spoil.
std::optional<std::string> missing_attributes(const fs::path& path) {
    const std::string text = fs::is_regular_file(path) ? InputFile(path).read_up_to(npos) : "";
    if (("\n" + text).find(fmt::format("\n{}", kAttributesLine)) != npos) {
        return "";
    }
    if (text.find('\0') != npos) {
        return std::nullopt;
    }
    require_writable(path);
    const std::string_view line_end = text.find("\r\n") == npos ? "\n" : "\r\n";
    return fmt::format("{}{}{}", text.empty() || text.ends_with('\n') ? "" : line_end,
                       kAttributesLine, line_end);
}

struct InitArguments {
    std::string program;
    std::string folder = ".";
};

Exit start_suite(const InitArguments& arguments) {
    const auto& [program, folder] = arguments;
    StringSink trace;
    write_trace(load_scenario(kStarter).scenario, trace);
    const fs::path root = folder == "." ? fs::path() : path_from(folder);
    const std::array<std::pair<fs::path, std::string>, 4> files{{
        {root / "scenarios" / "first.yaml", std::string(kStarter)},
        {root / "golden" / "first.json", trace.text},
        {root / kSettingsFileName, std::string(kStarterSettings)},
        {root / "ticksim.schema.json", scenario_schema()},
    }};
    for (const auto& [path, text] : files) {
        if (is_present(path)) {
            throw Problem(shown(path), "this file exists already, so nothing was written",
                          "'init' overwrites nothing; name another folder");
        }
        require_writable(path);
    }
    const fs::path attributes = root / ".gitattributes";
    const std::optional<std::string> addition = missing_attributes(attributes);
    for (const auto& [path, text] : files) {
        make_folder_for(path);
    }
    for (const auto& [path, text] : files) {
        write_file(path, text, OutputKind::Editable);
        print(fmt::format("wrote {}\n", printable(shown(path))));
    }
    if (!addition) {
        print(fmt::format("left {} alone: Git cannot read UTF-16. Save it as UTF-8, and add: {}\n",
                          printable(shown(attributes)), kAttributesLine));
    } else if (!addition->empty()) {
        const std::string_view done = is_present(attributes) ? "added a line to" : "wrote";
        append_to_file(attributes, *addition);
        print(fmt::format("{} {}\n", done, printable(shown(attributes))));
    }
    print(fmt::format(
        "\nNext{}:\n  {}\n  {}\n", root.empty() ? "" : fmt::format(", in {}", printable(folder)),
        printable(shell_command({program, "run", "scenarios/first.yaml", "--format", "text"})),
        printable(shell_command({program, "check"}))));
    return Exit::Success;
}

}  // namespace

void add_init_command(CommandLine& line) {
    Subcommand command = line.add(
        "init", "Write a first scenario, its golden file, the suite's settings and the schema");
    InitArguments& arguments = command.runs(start_suite);
    arguments.program = line.program();
    command.option("DIR", arguments.folder, "Where to put them").show_default();
    command.examples({"ticksim init tick-tests"});
}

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
