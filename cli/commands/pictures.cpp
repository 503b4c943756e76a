#include "cli/commands/pictures.hpp"

#include <algorithm>

#include "sim/base/spelling.hpp"
#include "sim/base/text.hpp"
#include "sim/load/read/numbers.hpp"
#include "sim/load/resolve/name_index.hpp"
#include "sim/tools/pictures/divergence.hpp"
#include "sim/tools/pictures/edge_words.hpp"
#include "sim/tools/pictures/pictures.hpp"
#include "sim/trace/golden.hpp"

namespace ticksim::cli {
namespace {

FrameNumber frame_number_in(std::string_view text) {
    return parse_whole_number(text).value.value_or(0);
}

FrameNumber frame_to_draw(const RunCommand& command, const Scenario& scenario) {
    const FrameNumber frame = frame_number_in(command.frame.value_or("1"));
    if (frame < 1 || frame > scenario.frames) {
        throw Problem("ticksim",
                      fmt::format("--frame must be a frame of the run, from 1 to {}, but it is {}",
                                  scenario.frames, in_quotes(*command.frame)));
    }
    return frame;
}

FrameRange parse_window(std::string_view text, const Scenario& scenario) {
    const std::vector<std::string_view> ends = split(text, '-');
    const FrameRange window{frame_number_in(ends.front()), frame_number_in(ends.back())};
    if (ends.size() != 2 || window.from < 1 || window.to < window.from) {
        throw Problem(
            "ticksim",
            fmt::format("--window must be a first and a last frame, such as 100-200, but it is {}",
                        in_quotes(text)));
    }
    if (window.from > scenario.frames) {
        throw Problem("ticksim",
                      fmt::format("--window starts at frame {}, but the run has {}", window.from,
                                  counted(scenario.frames, "frame")),
                      "--frames sets how many frames run");
    }
    return {window.from, std::min(window.to, scenario.frames)};
}

[[noreturn]] void refuse_pattern(const std::string& pattern, const Scenario& scenario) {
    Nearest nearest(pattern);
    for (const TickId id : scenario.ticks.ids()) {
        if (could_tick(scenario.ticks[id])) {
            nearest.consider(scenario.names[id]);
        }
    }
    throw Problem(
        "ticksim", fmt::format("--only {} matches nothing that can tick", in_quotes(pattern)),
        nearest.hint_or("'*' stops at '.' and ':', so an actor's components are 'Name.*'"));
}

std::vector<TickId> functions_matching(const std::vector<std::string>& patterns,
                                       const Scenario& scenario) {
    std::vector<TickId> functions;
    if (patterns.empty()) {
        return functions;
    }
    NameIndex index(scenario);
    for (const TickId id : scenario.names.ids()) {
        index.add(id);
    }
    for (const std::string& pattern : patterns) {
        const std::size_t before = functions.size();
        std::ranges::copy_if(index.match(pattern, SourceOffset{}), std::back_inserter(functions),
                             [&](TickId id) { return could_tick(scenario.ticks[id]); });
        if (functions.size() == before) {
            refuse_pattern(pattern, scenario);
        }
    }
    return functions;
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

RunReport write_run_page(const RunCommand& command, const ScenarioFile& file,
                         const RunOptions& options, ByteSink& output) {
    const Scenario& scenario = file.loaded.scenario;
    WindowChoice choice;
    if (command.window) {
        choice.asked = parse_window(*command.window, scenario);
    }
    const auto [report, picture] = picture_run(scenario, options, choice);
    if (choice.asked && picture.window.to < choice.asked->to) {
        throw Problem("ticksim",
                      fmt::format("--window {} is more than one page can hold", *command.window),
                      fmt::format("the most that fits is --window {}-{}", picture.window.from,
                                  picture.window.to));
    }
    write_page(heading_for(file, {file.locate_all(report.failed_expectations),
                                  file.warnings(report.warnings)}),
               picture, output);
    return report;
}

std::string verdict_on(const Outcome& outcome) {
    switch (outcome.status) {
        case Status::Different:
            return fmt::format("The run differs from {}", outcome.golden);
        case Status::Missing:
            return fmt::format("There is no golden file {}", outcome.golden);
        case Status::Damaged:
            return fmt::format("The golden file {} is damaged", outcome.golden);
        default:
            return fmt::format("The run fails its own expectations{}",
                               outcome.differences.empty()
                                   ? ""
                                   : fmt::format(", and differs from {}", outcome.golden));
    }
}

std::optional<SideBySide> side_by_side(const Scenario& scenario, const fs::path& golden,
                                       const Outcome& outcome) {
    if (outcome.differences.empty()) {
        return std::nullopt;
    }
    // If a strict comparison says anything else, the check passed over differences of luck.
    InputFile for_strictness(golden);
    const bool ignored_luck =
        diff_against(scenario, for_strictness, false).lines != outcome.differences;
    InputFile trace(golden);
    return first_divergence(scenario, trace, ignored_luck);
}

}  // namespace

RunReport write_picture(const RunCommand& command, const ScenarioFile& file,
                        const RunOptions& options, ByteSink& output) {
    if (command.format == "html") {
        return write_run_page(command, file, options, output);
    }
    const Scenario& scenario = file.loaded.scenario;
    const FrameNumber frame = frame_to_draw(command, scenario);
    return write_frame_graph(scenario, options, frame, functions_matching(command.only, scenario),
                             output);
}

void write_failure_page(const ScenarioFile& file, const fs::path& golden, const Outcome& outcome,
                        ByteSink& output) {
    const Scenario& scenario = file.loaded.scenario;
    PageHeading heading =
        heading_for(file, {outcome.errors, outcome.failed_expectations, outcome.warnings});
    heading.verdict = verdict_on(outcome);
    heading.differences = outcome.differences;
    heading.accept_command = outcome.accept_command;
    heading.side_by_side = side_by_side(scenario, golden, outcome);

    WindowChoice choice;
    if (heading.side_by_side) {
        choice.focus =
            std::min(heading.side_by_side->frame.value_or(scenario.frames), scenario.frames);
    }
    write_page(heading, picture_run(scenario, {}, choice).picture, output);
}

}  // namespace ticksim::cli
