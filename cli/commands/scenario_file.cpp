#include "cli/commands/scenario_file.hpp"

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/model/limits.hpp"

namespace ticksim::cli {

ScenarioFile::ScenarioFile(const fs::path& path) {
    InputFile file(path);
    name = file.name();
    loaded = load_scenario(file.read_up_to(limits::kFileBytes.most + 1));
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

}  // namespace ticksim::cli
