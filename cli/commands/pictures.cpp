#include "cli/commands/pictures.hpp"

#include <algorithm>

#include "cli/commands/options.hpp"
#include "cli/system/console.hpp"
#include "sim/base/text.hpp"
#include "sim/explain/pictures/pictures.hpp"

namespace ticksim::cli {
namespace {

// The options that make this run another than the file alone would give.
std::string options_of(const ScenarioFile& file, const ScenarioOptions& options,
                       const std::optional<std::string>& shuffle) {
    std::vector<std::string> words;
    const auto add = [&](std::string_view name, const std::optional<std::string>& value) {
        if (value) {
            words.insert(words.end(), {std::string(name), *value});
        }
    };
    add("--variant",
        file.loaded.variant.empty() ? std::nullopt : std::optional(file.loaded.variant));
    add("--frames", options.frames);
    add("--duration", options.duration);
    add("--fps", options.fps);
    add("--engine", options.engine);
    add("--shuffle", shuffle);
    return shell_command(words);
}

PageHeading heading_for(const ScenarioFile& file,
                        std::initializer_list<std::vector<Message>> messages) {
    const Scenario& scenario = file.loaded.scenario;
    PageHeading heading{
        .file = file.name, .name = scenario.name, .description = scenario.description};
    for (const std::vector<Message>& some : messages) {
        heading.messages.insert(heading.messages.end(), some.begin(), some.end());
    }
    return heading;
}

RunReport write_run_page(const RunCommand& command, const ScenarioFile& file, Luck luck,
                         ByteSink& output) {
    const Scenario& scenario = file.loaded.scenario;
    WindowChoice choice;
    if (command.window) {
        choice.asked = frames_in_window(*command.window, scenario);
    }
    const auto [report, picture] = picture_run(scenario, luck, choice, file.lint_options());
    if (choice.asked && picture.window.to < choice.asked->to) {
        throw Problem("ticksim",
                      fmt::format("--window {} is more than one page can hold", *command.window),
                      fmt::format("the most that fits is --window {}-{}", picture.window.from,
                                  picture.window.to));
    }
    PageHeading heading = heading_for(file, {file.locate_all(report.failed_expectations)});
    heading.options = options_of(file, command.scenario, command.shuffle);
    write_page(heading, picture, output);
    return report;
}

std::string verdict_on(const CheckResult& result) {
    switch (result.status) {
        case Status::Different:
            return fmt::format("The run differs from {}", result.golden);
        case Status::Missing:
            return fmt::format("There is no golden file {}", result.golden);
        case Status::Damaged:
            return fmt::format("The golden file {} is damaged", result.golden);
        case Status::Findings:
            return "The scenario has findings that are errors";
        default:
            if (result.failed_shuffle) {
                return fmt::format("The run fails with --shuffle {}", *result.failed_shuffle);
            }
            return fmt::format("The run fails its own expectations{}",
                               result.differences.empty()
                                   ? ""
                                   : fmt::format(", and differs from {}", result.golden));
    }
}

std::optional<SideBySide> side_by_side(const Scenario& scenario, const fs::path& golden,
                                       const CheckResult& result) {
    if (result.differences.empty()) {
        return std::nullopt;
    }
    try {
        InputFile trace(golden);
        return first_divergence(scenario, trace, result.ignored_luck);
    } catch (const SummaryMismatch&) {
        return std::nullopt;  // A summary has no frames to set beside a trace's.
    }
}

}  // namespace

RunReport write_picture(const RunCommand& command, ScenarioFile& file, Luck luck,
                        ByteSink& output) {
    if (command.format == "html") {
        return write_run_page(command, file, luck, output);
    }
    Scenario& scenario = file.loaded.scenario;
    const GraphChoice choice{chosen_frame(command.frame.value_or("1"), scenario),
                             ticks_matching(command.only, scenario),
                             options_of(file, command.scenario, command.shuffle)};
    LintOptions options = file.lint_options();
    options.tries_mends = false;  // A graph shows none.
    return write_frame_graph(scenario, luck, choice, options, output);
}

void write_failure_page(const ScenarioFile& file, const fs::path& golden, const CheckResult& result,
                        ByteSink& output, const ScenarioOptions& given, bool is_strict) {
    const Scenario& scenario = file.loaded.scenario;
    PageHeading heading = heading_for(file, {result.errors, result.failed_expectations});
    heading.verdict = verdict_on(result);
    heading.fails_for_findings = result.first_error() != nullptr;
    heading.differences = result.differences;
    heading.accept_command = result.accept_command;
    heading.side_by_side = side_by_side(scenario, golden, result);

    Luck luck;
    WindowChoice choice;
    std::optional<std::string> seed;
    if (result.failed_shuffle) {
        luck = Luck(*result.failed_shuffle);
        seed = std::to_string(*result.failed_shuffle);
    } else if (const std::optional<SideBySide>& sides = heading.side_by_side;
               sides && (sides->frame || !sides->is_summary || !sides->instances.empty())) {
        choice.focus =
            std::clamp<FrameNumber>(sides->frame.value_or(scenario.frames), 1, scenario.frames);
    }
    heading.options = options_of(file, given, seed);
    write_page(heading, picture_run(scenario, luck, choice, file.lint_options(is_strict)).picture,
               output);
}

}  // namespace ticksim::cli
