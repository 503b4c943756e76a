// The command line. CLI11 is slow to compile, so this is the only file that includes it.
#include <CLI/CLI.hpp>

#include "cli/commands/commands.hpp"
#include "cli/system/console.hpp"
#include "cli/system/platform.hpp"
#include "sim/base/spelling.hpp"
#include "sim/load/keys/schema.hpp"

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
    sub.add_option("--format", run.format,
                   "json is the trace, text a table, html a timeline and dot a graph")
        ->check(CLI::IsMember({"json", "text", "html", "dot"}))
        ->capture_default_str();
    sub.add_option("--frames", run.frames, "Run so many frames, whatever the scenario says")
        ->type_name("N");
    sub.add_option("--fps", run.fps, "Run at this frame rate, whatever the scenario says")
        ->type_name("N");
    sub.add_option("--shuffle", run.shuffle, "Run another order that the engine could choose")
        ->type_name("SEED");
    sub.add_option("--window", run.window, "With html: the frames to show")->type_name("FROM-TO");
    sub.add_option("--frame", run.frame, "With dot: the frame to draw")->type_name("N");
    sub.add_option("--only", run.only, "With dot: only these tick functions and their neighbours")
        ->type_name("PATTERN")
        ->allow_extra_args(false);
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
    sub.add_option("--report", check.report, "Write an HTML page for each failure here")
        ->type_name("DIR");
    sub.add_option("--shuffle", check.shuffles, "Also try so many other legal orders")
        ->type_name("N")
        ->check(CLI::Range(1, 1'000'000).description(""));
    sub.footer("Examples:\n  ticksim check\n  ticksim check --update scenarios/first.yaml");
}

void describe(CLI::App& sub, DiffCommand& diff) {
    sub.add_option("OLD", diff.before, "The earlier trace")->required();
    sub.add_option("NEW", diff.after, "The later trace, or - for standard input")->required();
    sub.footer("Example:\n  ticksim diff golden/first.json slow.json");
}

void describe(CLI::App& sub, ExplainCommand& explain) {
    sub.add_option("FILE", explain.file, "The scenario")->required();
    sub.add_option("A", explain.first, "Something that ticks, or a mesh")->required();
    sub.add_option("B", explain.second, "Something else that ticks, to ask about their order");
    sub.add_option("--frame", explain.frame, "The frame to explain")->type_name("N");
    sub.add_option("--id", explain.id, "Of a mesh: the instance to follow")->type_name("K");
    sub.footer(
        "Examples:\n  ticksim explain scenarios/first.yaml Camera Player --frame 2\n  ticksim "
        "explain scenarios/first.yaml Forest.Trees --id 3");
}

void describe(CLI::App& sub, LintCommand& lint) {
    sub.add_option("PATH", lint.paths, "Scenarios, or folders of them; 'scenarios' unless given");
    sub.add_option("--format", lint.format, "How to print the findings")
        ->check(CLI::IsMember({"text", "json"}))
        ->capture_default_str();
    sub.add_flag("--github", lint.github, "Also print annotations for GitHub Actions");
    sub.footer("Example:\n  ticksim lint scenarios/first.yaml");
}

void describe(CLI::App& sub, CompareCommand& compare) {
    sub.add_option("FILE", compare.file, "The scenario")->required();
    sub.add_option("--format", compare.format, "How to print the results")
        ->check(CLI::IsMember({"text", "json"}))
        ->capture_default_str();
    sub.footer("Example:\n  ticksim compare scenarios/first.yaml");
}

void describe(CLI::App& sub, ImportCommand& import) {
    sub.add_option("LOG", import.log, "An engine log that holds the output of dumpticks")
        ->required();
    sub.add_option("-o,--output", import.output, "Write here and not to standard output")
        ->type_name("FILE");
    sub.footer("Example:\n  ticksim import Saved/Logs/Game.log -o scenarios/level.yaml");
}

void describe(CLI::App& sub, VerifyCommand& verify) {
    sub.add_option("FILE", verify.file, "The scenario")->required();
    sub.add_option("LOG", verify.log, "An engine log made with tick.LogTicks 1")->required();
    sub.add_flag("--strict", verify.strict, "Also fail on ticks that the scenario does not know");
    sub.footer("Example:\n  ticksim verify scenarios/level.yaml Saved/Logs/Game.log");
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
        "Exit status: 0 all is well; 1 a difference, a failed expectation or a finding; 2 it could "
        "not do the job.");

    const std::string program = arguments.empty() ? "ticksim" : arguments.front();
    Exit exit = Exit::Success;
    RunCommand run;
    CheckCommand check{.program = program};
    DiffCommand diff;
    ExplainCommand explain;
    LintCommand lint;
    CompareCommand compare;
    ImportCommand import_log;
    VerifyCommand verify;
    InitCommand init{.program = program};
    const SchemaCommand schema;
    describe(add_command(app, run, exit, "run", "Simulate a scenario and write its trace"), run);
    describe(add_command(app, check, exit, "check",
                         "Hold scenarios against their expectations and golden files"),
             check);
    describe(add_command(app, diff, exit, "diff", "Say how two traces differ"), diff);
    describe(add_command(app, explain, exit, "explain",
                         "Say why something ticks where it does, or why an instance went"),
             explain);
    describe(add_command(app, lint, exit, "lint",
                         "Find one-frame lag, order by luck and other likely faults"),
             lint);
    describe(
        add_command(app, compare, exit, "compare", "Run a scenario under each removal strategy"),
        compare);
    describe(add_command(app, import_log, exit, "import",
                         "Turn the engine's dumpticks output into a scenario"),
             import_log);
    describe(
        add_command(app, verify, exit, "verify", "Hold the engine's tick log against a scenario"),
        verify);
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
