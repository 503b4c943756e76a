#include "cli/commands/scenario_file.hpp"

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/load/read/numbers.hpp"
#include "sim/model/limits.hpp"

namespace ticksim::cli {
namespace {

void apply_overrides(const ScenarioOptions& options, Scenario& scenario) {
    if (options.frames) {
        const std::int64_t frames = parse_whole_number(*options.frames).value.value_or(0);
        if (frames < 1 || static_cast<std::uint64_t>(frames) > limits::kFrames.most) {
            throw Problem(
                "ticksim",
                fmt::format(
                    "--frames must be a whole number from 1 to the limit of {}, but it is {}",
                    with_commas(limits::kFrames.most), in_quotes(*options.frames)));
        }
        scenario.frames = frames;
    }
    if (options.fps) {
        const double fps = parse_number(*options.fps, Quantity::Plain).value.value_or(0);
        if (fps <= 0) {
            throw Problem("ticksim", fmt::format("--fps must be a number above 0, but it is {}",
                                                 in_quotes(*options.fps)));
        }
        scenario.raw_deltas = {delta_at(fps)};
    }
}

}  // namespace

ScenarioFile::ScenarioFile(const fs::path& path, const ScenarioOptions& options) {
    InputFile file(path);
    name = file.name();
    loaded = load_scenario(file.read_up_to(limits::kFileBytes.most + 1));
    apply_overrides(options, loaded.scenario);
}

std::vector<Message> ScenarioFile::locate_all(const std::vector<Diagnostic>& diagnostics) const {
    // Nobody reads more, and placing each takes a walk along its line, which in JSON is the file.
    constexpr std::size_t kMostShown = 200;
    std::vector<Message> messages;
    for (const Diagnostic& diagnostic : diagnostics) {
        if (messages.size() == kMostShown) {
            messages.push_back(
                {.severity = diagnostic.severity,
                 .file = name,
                 .text = fmt::format("and {} more", diagnostics.size() - kMostShown)});
            break;
        }
        messages.push_back(locate(diagnostic, loaded.scenario.source, name));
    }
    return messages;
}

std::vector<Message> ScenarioFile::warnings(const std::vector<Diagnostic>& of_run) const {
    std::vector<Diagnostic> all = loaded.diagnostics;
    all.insert(all.end(), of_run.begin(), of_run.end());
    std::ranges::stable_sort(all, {}, &Diagnostic::place);
    return locate_all(all);
}

ScenarioFile open_scenario(const std::string& path, const ScenarioOptions& options) {
    ScenarioFile file(path_from(path), options);
    if (!file.loaded.is_valid) {
        throw InvalidScenario(file.locate_all(file.loaded.diagnostics));
    }
    return file;
}

}  // namespace ticksim::cli
