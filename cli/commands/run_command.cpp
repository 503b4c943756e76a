#include "cli/commands/options.hpp"

#include <map>

#include "cli/commands/commands.hpp"
#include "cli/commands/pictures.hpp"
#include "cli/commands/scenario_file.hpp"
#include "cli/reports/reports.hpp"
#include "cli/system/console.hpp"
#include "cli/system/platform.hpp"
#include "sim/base/text.hpp"
#include "sim/judge/verdict.hpp"
#include "sim/load/values/numbers.hpp"
#include "sim/trace/golden.hpp"
#include "sim/trace/summary_table.hpp"
#include "sim/trace/table.hpp"

namespace ticksim::cli {
namespace {

void refuse_idle_options(const RunCommand& command) {
    const bool is_table = command.format == "text" || command.format == "summary";
    if (command.window && !is_table && command.format != "html") {
        throw Problem("ticksim", "--window needs --format html, text or summary",
                      "a trace is narrowed by the scenario's 'record'");
    }
    if (!command.only.empty() && !is_table && command.format != "dot") {
        throw Problem("ticksim", "--only needs --format dot, text or summary",
                      "a trace is narrowed by the scenario's 'record'");
    }
    if (command.frame && command.format != "dot") {
        throw Problem("ticksim", "--frame needs --format dot",
                      "--frames sets how many frames run, and --window which are shown");
    }
}

Luck luck_for(const RunCommand& command) {
    if (!command.shuffle) {
        return {};
    }
    const std::int64_t seed = parse_whole_number(*command.shuffle).value.value_or(-1);
    if (seed < 0) {
        throw Problem("ticksim",
                      fmt::format("--shuffle must be a whole number, 0 or more, but it is {}",
                                  in_quotes(*command.shuffle)));
    }
    return Luck(static_cast<std::uint64_t>(seed));
}

// For a table, --window and --only take the place of the scenario's own `record`.
void narrow_recording(const RunCommand& command, Scenario& scenario) {
    if (command.window) {
        scenario.record.frames = std::vector{frames_in_window(*command.window, scenario)};
    }
    if (!command.only.empty()) {
        scenario.record.ticks = ticks_matching(command.only, scenario);
        scenario.record.narrows_events = true;
    }
}

class FrameProgress final : public Observer {
public:
    explicit FrameProgress(FrameNumber frames)
        : line_("frame", static_cast<std::uint64_t>(frames)) {}

    void on_frame(Run& run) override { line_.show(static_cast<std::uint64_t>(run.frame().number)); }

private:
    ProgressLine line_;
};

RunReport write_run(const RunCommand& command, ScenarioFile& file, ByteSink& output) {
    if (command.format == "html" || command.format == "dot") {
        return write_picture(command, file, luck_for(command), output);
    }
    Scenario& scenario = file.loaded.scenario;
    FrameProgress progress(scenario.frames);
    if (command.format != "json") {
        narrow_recording(command, scenario);
    }
    Run run(scenario, luck_for(command));
    if (command.output != "-" || !is_terminal(stdout)) {
        run.watch(progress);
    }
    const LintOptions lint_options = quick(file.lint_options());
    if (command.format == "json") {
        const auto trace = make_trace_observer(run.scenario(), output);
        return judge(run.watch(*trace), lint_options);
    }
    if (command.format == "summary") {
        const auto summary = make_summary_observer(run.scenario());
        RunReport report = judge(run.watch(*summary), lint_options);
        output.write(summary_table(scenario, summary->take()));
        return report;
    }
    TableWriter table(run.scenario(), output);
    return judge(run.watch(table), lint_options);
}

OutputKind kind_of_output(const RunCommand& command) {
    const std::map<std::string_view, OutputKind> kinds{{"json", OutputKind::Trace},
                                                       {"text", OutputKind::Table},
                                                       {"summary", OutputKind::Summary},
                                                       {"html", OutputKind::Page},
                                                       {"dot", OutputKind::Graph}};
    return kinds.at(command.format);
}

// By this the next run knows the file for one that it may replace.
std::string_view first_line_of_output(const RunCommand& command) {
    const bool needs_none =
        command.output == "-" || command.format == "json" || command.format == "html";
    return needs_none ? "" : start_of(kind_of_output(command));
}

// Findings are shown, but only expectations set the status.
Exit print_verdict(std::span<const CheckResult> results) {
    print_aside(findings_text(results, style_of(stderr)));
    const std::vector<Message> failures =
        merged_messages(results, &CheckResult::failed_expectations);
    print_messages(failures);
    return failures.empty() ? Exit::Success : Exit::Difference;
}

Exit run_one_variant(const RunCommand& command, ScenarioFile file) {
    OutputFile out(path_from(command.output), kind_of_output(command));
    out.write(first_line_of_output(command));
    CheckResult result;
    file.add_to(result, file.run([&] { return write_run(command, file, out); }));
    out.commit();
    return print_verdict({&result, 1});
}

Exit summarize_variants(const RunCommand& command, ScenarioFile& first) {
    OutputFile out(path_from(command.output), kind_of_output(command));
    out.write(first_line_of_output(command));
    std::vector<VariantSummary> summaries;
    const std::vector<CheckResult> results =
        judge_variants(first, [&](ScenarioFile& file, CheckResult& result) {
            file.require_valid();
            narrow_recording(command, file.loaded.scenario);
            file.run([&] {
                Run run(file.loaded.scenario, luck_for(command));
                const auto summary = make_summary_observer(run.scenario());
                file.add_to(result, judge(run.watch(*summary), quick(file.lint_options())));
                summaries.push_back({result.variant, summary->take()});
            });
        });
    if (std::vector<Message> errors = merged_messages(results, &CheckResult::errors);
        !errors.empty()) {
        throw InvalidScenario(std::move(errors));
    }
    out.write(variants_table(summaries));
    out.commit();
    return print_verdict(results);
}

Exit run_one_scenario(const RunCommand& command) {
    refuse_idle_options(command);
    if (command.format != "summary") {
        return run_one_variant(command, open_scenario(command.file, command.scenario));
    }
    ScenarioFile file(path_from(command.file), command.scenario);
    file.require_valid();
    return file.loaded.selected_variants.size() > 1 ? summarize_variants(command, file)
                                                    : run_one_variant(command, std::move(file));
}

}  // namespace

void add_run_command(CommandLine& line) {
    Subcommand command = line.add("run", "Simulate a scenario and write its trace");
    RunCommand& run = command.runs(run_one_scenario);
    command.option("FILE", run.file, "The scenario, or - for standard input").required();
    command.option("-o,--output", run.output, "Write here and not to standard output")
        .value_name("FILE");
    command
        .option(
            "--format", run.format,
            "json is the trace, text a table, summary an overview, html a timeline and dot a graph")
        .one_of({"json", "text", "summary", "html", "dot"});
    add_scenario_options(command, run.scenario);
    command.option("--shuffle", run.shuffle, "Run another order that the engine could choose")
        .value_name("SEED");
    command
        .option("--window", run.window, "With text, summary or html: the frames or times to show")
        .value_name("FROM-TO");
    command.option("--frame", run.frame, "With dot: the frame to draw, or a time such as 12s")
        .value_name("N");
    command
        .option("--only", run.only,
                "With text, summary or dot: only these ticks; in a graph, with their neighbours")
        .value_name("PATTERN");
    command.examples({"ticksim run scenarios/first.yaml --format text",
                      "ticksim run scenarios/first.yaml --format summary",
                      "ticksim run scenarios/first.yaml --fps 30 -o slow.json"});
}

}  // namespace ticksim::cli
