// The command line. CLI11 is slow to compile, so this is the only file that includes it.
#include <CLI/CLI.hpp>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/platform.hpp"
#include "sim/load/schema.hpp"
#include "sim/load/spelling.hpp"

namespace ticksim::cli {
namespace {

// Makes `command` the one that runs when `name` is chosen.
template <class Command>
CLI::App& add_command(CLI::App& app, const Command& command, Exit& exit, const std::string& name,
                      const std::string& job) {
    CLI::App& sub = *app.add_subcommand(name, job);
    sub.callback([&] { exit = command.execute(); });
    return sub;
}

void describe(CLI::App& sub, RunCommand& run) {
    sub.add_option("FILE", run.file, "The scenario, or - for standard input")->required();
    sub.add_option("-o,--output", run.output, "Write here and not to standard output")
        ->type_name("FILE");
    sub.add_option("--format", run.format, "json is the trace; text is a table to read")
        ->check(CLI::IsMember({"json", "text"}))
        ->capture_default_str();
    sub.add_option("--frames", run.frames, "Run so many frames, whatever the scenario says")
        ->type_name("N");
    sub.add_option("--fps", run.fps, "Run at this frame rate, whatever the scenario says")
        ->type_name("N");
    sub.footer(
        "Examples:\n  ticksim run scenarios/first.yaml --format text\n"
        "  ticksim run scenarios/first.yaml --fps 30 -o slow.json");
}

void describe(CLI::App& sub, CheckCommand& check) {
    sub.add_option("PATH", check.paths, "Only the scenarios in these files and folders");
    sub.add_option("--scenarios", check.scenarios, "The scenario folder")
        ->type_name("DIR")
        ->capture_default_str();
    sub.add_option("--golden", check.golden, "The golden files' folder")
        ->type_name("DIR")
        ->capture_default_str();
    CLI::Option* update =
        sub.add_flag("--update", check.update, "Write the golden files that are missing or differ");
    sub.add_flag("--prune", check.prune, "Also remove golden files whose scenario is gone")
        ->needs(update);
    sub.add_flag("--ignore-luck", check.ignore_luck,
                 "Accept a change of order that was never guaranteed");
    sub.add_option("-j,--jobs", check.jobs,
                   "So many scenarios at once; one for each core unless given")
        ->type_name("N")
        ->check(CLI::Range(1, 1024).description(""));
    sub.add_option("--shard", check.shard, "Only the K-th of N equal shares of the scenarios")
        ->type_name("K/N");
    sub.add_option("--format", check.format, "How to print the results")
        ->check(CLI::IsMember({"text", "json"}))
        ->capture_default_str();
    sub.add_flag("--github", check.github, "Also print annotations for GitHub Actions");
    sub.add_option("--junit", check.junit, "Also write a JUnit XML report")->type_name("FILE");
    sub.add_option("--actual", check.actual, "Keep the traces that differed here")
        ->type_name("DIR");
    sub.footer("Examples:\n  ticksim check\n  ticksim check --update scenarios/first.yaml");
}

void describe(CLI::App& sub, DiffCommand& diff) {
    sub.add_option("OLD", diff.before, "The earlier trace")->required();
    sub.add_option("NEW", diff.after, "The later trace, or - for standard input")->required();
    sub.footer("Example:\n  ticksim diff golden/first.json slow.json");
}

void describe(CLI::App& sub, InitCommand& init) {
    sub.add_option("DIR", init.folder, "Where to put them")->capture_default_str();
    sub.footer("Example:\n  ticksim init tick-tests");
}

struct SchemaCommand {
    static Exit execute() {
        print(scenario_schema());
        return Exit::Success;
    }
};

Problem usage_problem(const CLI::App& app, const CLI::ParseError& error,
                      const std::vector<std::string>& arguments) {
    if (const std::vector<CLI::App*> chosen = app.get_subcommands(); !chosen.empty()) {
        return {"ticksim", error.what(), "see 'ticksim " + chosen.front()->get_name() + " --help'"};
    }
    Nearest nearest(arguments.at(1));
    for (const CLI::App* sub : app.get_subcommands({})) {
        nearest.consider(sub->get_name());
    }
    return {"ticksim", "'" + arguments.at(1) + "' is not a command",
            nearest.hint_or("see 'ticksim --help'")};
}

Exit dispatch(const std::vector<std::string>& arguments) {
    CLI::App app("Simulates Unreal Engine's tick order and instance removal, without the engine.",
                 "ticksim");
    app.set_version_flag("--version", "ticksim " TICKSIM_VERSION);
    app.require_subcommand(1);
    app.footer(
        "Examples:\n  ticksim init\n  ticksim run scenarios/first.yaml --format text\n  ticksim "
        "check\n"
        "  ticksim diff golden/first.json new.json\n  ticksim schema > ticksim.schema.json\n\n"
        "Exit status: 0 all is well; 1 a difference or a failed expectation; 2 it could not do the "
        "job.");

    const std::string program = arguments.empty() ? "ticksim" : arguments.front();
    Exit exit = Exit::Success;
    RunCommand run;
    CheckCommand check{.program = program};
    DiffCommand diff;
    InitCommand init{.program = program};
    const SchemaCommand schema;
    describe(add_command(app, run, exit, "run", "Simulate a scenario and write its trace"), run);
    describe(add_command(app, check, exit, "check",
                         "Hold scenarios against their expectations and golden files"),
             check);
    describe(add_command(app, diff, exit, "diff", "Say how two traces differ"), diff);
    describe(add_command(app, init, exit, "init",
                         "Write a first scenario, its golden file and the schema"),
             init);
    add_command(app, schema, exit, "schema", "Print the JSON Schema of a scenario, for editors")
        .footer("Example:\n  ticksim schema > ticksim.schema.json");

    if (arguments.size() < 2) {
        print_aside(app.help());
        return Exit::Trouble;
    }
    try {
        app.parse(std::vector(arguments.rbegin(), arguments.rend() - 1));
    } catch (const CLI::CallForVersion& version) {
        print(std::string(version.what()) + "\n");
    } catch (const CLI::Success&) {
        print(app.help());
    } catch (const CLI::ParseError& error) {
        throw usage_problem(app, error, arguments);
    }
    return exit;
}

}  // namespace
}  // namespace ticksim::cli

int main(int argc, char** argv) {
    using namespace ticksim::cli;
    try {
        return static_cast<int>(dispatch(start_process(argc, argv)));
    } catch (...) {
        print_messages(std::array{current_problem("ticksim")});
        return static_cast<int>(Exit::Trouble);
    }
}
