#include "cli/commands/scenario_file.hpp"

#include <algorithm>
#include <cassert>

#include "cli/system/console.hpp"
#include "cli/system/platform.hpp"
#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"
#include "sim/model/limits.hpp"

namespace ticksim::cli {
namespace {

FileContent read_named_file(const fs::path& path) {
    try {
        // Reading a pipe or a device might never end.
        if (!fs::is_regular_file(path)) {
            return {.failure =
                        fs::exists(path) ? "it is not a regular file" : "there is no such file"};
        }
        return {
            .bytes = InputFile(path == "-" ? "./-" : path).read_up_to(limits::kFileBytes.most + 1),
            .identity = shown(real_path(path))};
    } catch (const std::exception&) {
        return {.failure = current_problem(shown(path)).text};
    }
}

}  // namespace

ScenarioFile::ScenarioFile(const fs::path& path, const ScenarioOptions& options, IdReuse reuse)
    : options_(parse_scenario_options(options)), reuse_(reuse) {
    InputFile file(path);
    name = file.name();
    options_.path = name;
    bytes_ = std::make_shared<const std::string>(file.read_up_to(limits::kFileBytes.most + 1));
    load();
}

void ScenarioFile::load() {
    LoadOptions options = options_;
    options.read_file = [](const std::string& path) { return read_named_file(path_from(path)); };
    loaded = load_for_play(*bytes_, options, reuse_);
    if (loaded.variants.empty()) {
        bytes_.reset();
    }
}

ScenarioFile ScenarioFile::with_variant(const std::string& variant) const {
    assert(bytes_ != nullptr);
    ScenarioFile other;
    other.name = name;
    other.options_ = options_;
    other.options_.variant = variant;
    other.reuse_ = reuse_;
    other.bytes_ = bytes_;
    other.load();
    return other;
}

void ScenarioFile::require_valid() const {
    if (loaded.is_valid) {
        return;
    }
    if (loaded.diagnostics.empty()) {
        throw Problem(name, "this file holds only classes", "name a scenario that includes it");
    }
    throw InvalidScenario(locate_all(loaded.diagnostics));
}

std::vector<Message> ScenarioFile::locate_all(const std::vector<Diagnostic>& diagnostics) const {
    // Nobody reads more. And finding a column scans its line, which in a JSON scenario may be the
    // whole file.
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

ScenarioFile open_scenario(const std::string& path, const ScenarioOptions& options, IdReuse reuse) {
    ScenarioFile file(path_from(path), options, reuse);
    file.require_valid();
    if (!options.variant && file.loaded.variants.size() > 1) {
        print_aside(
            printable(fmt::format("{}: note: using the variant {}; --variant chooses among {}",
                                  file.name, file.loaded.variant, listed(file.loaded.variants))) +
            "\n");
    }
    return file;
}

}  // namespace ticksim::cli
