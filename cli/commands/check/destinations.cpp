#include "cli/commands/check/destinations.hpp"

#include <map>
#include <set>

#include "cli/commands/scenario_file.hpp"
#include "cli/system/platform.hpp"
#include "sim/base/text.hpp"

namespace ticksim::cli {
namespace {

// A folder that gets one file for each variant of each scenario, named as its golden file is.
struct OutputFolder {
    std::string_view option;
    fs::path path;
    std::string_view extension;
    OutputKind kind;

    fs::path file_for(const fs::path& scenario, const std::string& variant = {}) const {
        return (path / golden_of(scenario, variant)).replace_extension(extension);
    }
};

// The files that bear a variant's name, by the file of their scenario: "a@30fps.json" by "a.json".
std::multimap<fs::path, fs::path> variant_files_in(const OutputFolder& folder,
                                                   const std::vector<fs::path>& scenarios) {
    std::set<fs::path> parents;
    for (const fs::path& scenario : scenarios) {
        parents.insert(folder.file_for(scenario).parent_path());
    }
    std::multimap<fs::path, fs::path> files;
    for (const fs::path& parent : parents) {
        std::error_code absent;
        for (const fs::path& file : fs::directory_iterator(parent, absent)) {
            const std::string stem = shown(file.stem());
            if (const std::size_t at = stem.rfind('@'); at != npos) {
                files.emplace(parent / path_from(stem.substr(0, at)) += file.extension(), file);
            }
        }
    }
    return files;
}

// Only loading a scenario tells which files it has.
void check_files_of(const fs::path& scenario, const OutputFolder& folder, const Suite& suite) {
    const ScenarioFile file(suite.scenario_folder() / scenario);
    const LoadResult& loaded = file.loaded;
    if (!loaded.is_valid ||
        (folder.kind == OutputKind::Trace && !loaded.scenario.record.has_golden_file)) {
        return;
    }
    for (const std::string& variant :
         loaded.variants.empty() ? std::vector<std::string>{""} : loaded.variants) {
        refuse_to_replace(folder.file_for(scenario, variant), folder.kind);
    }
}

// A scenario is loaded only if a file that is named after it is in doubt, which is rare.
void check_output_folder(const OutputFolder& folder, const Suite& suite) {
    if (fs::exists(folder.path) && !fs::is_directory(folder.path)) {
        throw Problem(shown(folder.path),
                      fmt::format("{} needs a folder, but this is a file", folder.option));
    }
    const std::vector<fs::path> scenarios = suite.selected_scenarios();
    const std::multimap<fs::path, fs::path> variant_files = variant_files_in(folder, scenarios);
    for (const fs::path& scenario : scenarios) {
        const fs::path own = folder.file_for(scenario);
        bool is_in_doubt = !may_replace(own, folder.kind);
        for (auto [file, end] = variant_files.equal_range(own); file != end; ++file) {
            is_in_doubt = is_in_doubt || !may_replace(file->second, folder.kind);
        }
        if (is_in_doubt && fs::is_regular_file(suite.scenario_folder() / scenario)) {
            check_files_of(scenario, folder, suite);
        }
    }
}

// Its traces are of the same kind as golden files, so only their place keeps the two apart.
void keep_apart_from_suite(const OutputFolder& actual, const Suite& suite) {
    const fs::path golden = real_path(suite.golden_folder() / "x").parent_path();
    for (const fs::path& scenario : suite.selected_scenarios()) {
        const fs::path file = destination_of(actual.file_for(scenario));
        if (is_within(file, golden) ||
            file == real_path(suite.golden_folder() / golden_of(scenario)) ||
            file == real_path(suite.scenario_folder() / golden_of(scenario))) {
            throw Problem(shown(actual.path),
                          "--actual needs a folder of its own, or it would overwrite what it is "
                          "compared with");
        }
    }
}

void check_junit(const fs::path& junit, const std::vector<OutputFolder>& folders) {
    check_destination(junit, OutputKind::Junit);
    const fs::path file = destination_of(junit);
    for (const OutputFolder& folder : folders) {
        const fs::path real_folder = real_path(folder.path / "x").parent_path();
        if (is_within(real_folder, file) ||
            (is_within(file, real_folder) && file.extension() == folder.extension)) {
            throw Problem(shown(junit),
                          fmt::format("--junit needs a name that {} does not use", folder.option));
        }
    }
}

}  // namespace

void check_destinations(const Suite& suite, const CheckCommand& command) {
    std::vector<OutputFolder> folders;
    if (suite.has_golden_folder()) {
        folders.push_back({"--golden", suite.golden_folder(), ".json", OutputKind::Trace});
    }
    if (command.update && suite.has_golden_folder()) {
        check_output_folder(folders.back(), suite);
    }
    if (command.actual && suite.has_golden_folder()) {
        folders.push_back(
            {"--actual", suite.evidence_in(*command.actual), ".json", OutputKind::Trace});
        keep_apart_from_suite(folders.back(), suite);
        check_output_folder(folders.back(), suite);
    }
    if (command.report) {
        folders.push_back(
            {"--report", suite.evidence_in(*command.report), ".html", OutputKind::Page});
        check_output_folder(folders.back(), suite);
    }
    if (command.junit && *command.junit != "-") {
        check_junit(path_from(*command.junit), folders);
    }
}

}  // namespace ticksim::cli
