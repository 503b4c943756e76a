#include "cli/commands/check/check.hpp"

#include <algorithm>
#include <set>
#include <span>

#include "cli/commands/suite_files.hpp"
#include "cli/system/platform.hpp"
#include "sim/base/text.hpp"
#include "sim/load/values/numbers.hpp"

namespace ticksim::cli {
namespace {

// A PATH argument, relative to the scenario folder. Nothing if neither of the two holds the other.
std::optional<fs::path> within_root(const fs::path& path, const fs::path& root) {
    if (!fs::is_directory(root)) {
        return std::nullopt;
    }
    // As typed first, since a link inside the folder may lead out of it.
    // Windows takes a name in any letter case, and its golden file needs the true one.
    for (const fs::path& relative :
         {kIsWindows ? fs::path() : absolute_path(path).lexically_relative(absolute_path(root)),
          real_path(path).lexically_relative(real_path(root)),
          fs::path(is_within(real_path(root), real_path(path)) ? "." : "")}) {
        if (!relative.empty() && *relative.begin() != "..") {
            return relative.has_filename() ? relative : relative.parent_path();
        }
    }
    return std::nullopt;
}

std::string key_of(const fs::path& golden) { return ascii_lower(shown(golden)); }

// "a/b@30fps.json" gives "a/b.json". A variant's name has no '@', though a scenario's may.
std::optional<fs::path> without_variant(const fs::path& golden) {
    const std::string stem = shown(golden.stem());
    const std::size_t at = stem.rfind('@');
    if (at == npos || at == 0) {
        return std::nullopt;
    }
    return golden.parent_path() / path_from(stem.substr(0, at) + ".json");
}

// Asks the disk, so that a scenario which the walk passed over keeps its golden file.
bool has_scenario_in(const fs::path& folder, const fs::path& golden) {
    for (const fs::path& name : {golden, without_variant(golden).value_or(golden)}) {
        for (const std::string_view extension : kScenarioExtensions) {
            const fs::path file = (folder / name).replace_extension(extension);
            if (is_present(file) && !is_trace(file)) {
                return true;
            }
        }
    }
    return false;
}

// "order", "scenarios/order" and so on, for the folder "/game/scenarios/order".
std::vector<fs::path> endings_of(const fs::path& folder) {
    std::vector<fs::path> endings;
    for (fs::path rest = real_path(folder); rest.has_filename(); rest = rest.parent_path()) {
        endings.push_back(endings.empty() ? rest.filename() : rest.filename() / endings.back());
    }
    return endings;
}

}  // namespace

fs::path golden_of(fs::path scenario, const std::string& variant) {
    scenario.replace_extension();
    return scenario += path_from(variant.empty() ? ".json" : "@" + variant + ".json");
}

Suite::Suite(const CheckCommand& command, SuiteSettings settings,
             const std::vector<std::string>& paths)
    : settings_(std::move(settings)),
      root_(path_from(command.scenarios.value_or(settings_.scenarios))),
      golden_(path_from(command.golden.value_or(settings_.golden))) {
    parse_shard(command.shard);
    find_scenarios(paths);
    find_traces();
}

Suite::Suite(const CheckCommand& command, const fs::path& scenario, std::size_t number)
    : root_(scenario.parent_path()), first_number_(number), scenarios_{scenario.filename()} {
    parse_shard(command.shard);
}

void Suite::parse_shard(const std::string& text) {
    const std::vector<std::string_view> parts = split(text, '/');
    const std::int64_t k = parse_whole_number(parts.front()).value.value_or(0);
    const std::int64_t n = parse_whole_number(parts.back()).value.value_or(0);
    if (parts.size() != 2 || k < 1 || k > n) {
        throw Problem("ticksim", fmt::format("--shard must be K/N with K from 1 to N, but it is {}",
                                             in_quotes(text)));
    }
    shard_index_ = static_cast<std::size_t>(k - 1);
    shard_count_ = static_cast<std::size_t>(n);
}

void Suite::find_scenarios(const std::vector<std::string>& paths) {
    if (!fs::is_directory(root_)) {
        throw Problem(shown(root_), "there is no such scenario folder, so no scenario is selected",
                      "name one with --scenarios DIR, or start one with 'ticksim init'");
    }
    for (const fs::path& file : files_under(root_)) {
        if (is_scenario(root_ / file) && !is_golden(file)) {
            scenarios_.push_back(file);
            owners_[key_of(golden_of(file))].push_back(file);
        } else if (std::error_code ignored; !broken_link_ && !fs::exists(root_ / file, ignored)) {
            broken_link_ = root_ / file;
        }
    }
    for (const std::string& typed : paths) {
        const fs::path& chosen =
            chosen_.emplace_back(within_root(path_from(typed), root_).value_or("."));
        if (std::ranges::none_of(scenarios_,
                                 [&](const fs::path& file) { return is_within(file, chosen); }) &&
            !is_settings_file(path_from(typed))) {
            throw Problem(typed, "no scenario is selected here",
                          "a scenario ends in .yaml, .yml or .json");
        }
    }
    if (scenarios_.empty()) {
        throw Problem(shown(root_), "no scenario is in this folder",
                      "a scenario ends in .yaml, .yml or .json");
    }
}

// Only the files that would be called obsolete are opened, so that a large suite starts at once.
void Suite::find_traces() {
    if (!fs::is_directory(golden_)) {
        return;
    }
    for (const fs::path& file : files_under(golden_)) {
        const std::string own = key_of(file);
        const std::string of_variant = key_of(without_variant(file).value_or(file));
        if (owners_.contains(own) || owners_.contains(of_variant)) {
            golden_files_[owners_.contains(own) ? own : of_variant].push_back(file);
        } else if (!has_scenario_in(root_, file) && is_trace(golden_ / file)) {
            orphans_.push_back(file);
        }
    }
}

// Where the two folders overlap, a damaged golden file lies among the scenarios.
bool Suite::is_golden(const fs::path& file) const {
    return file.extension() == ".json" && is_within(real_path(root_ / file), real_path(golden_)) &&
           may_replace(root_ / file, OutputKind::Trace);
}

bool Suite::is_chosen(const fs::path& file) const {
    return chosen_.empty() || std::ranges::any_of(chosen_, [&](const fs::path& chosen) {
               return is_within(file, chosen);
           });
}

std::vector<fs::path> Suite::selected_scenarios(bool in_any_shard) const {
    std::vector<fs::path> selected;
    std::size_t number = first_number_;
    for (const fs::path& file : scenarios_) {
        if (is_chosen(file) && (in_any_shard || number++ % shard_count_ == shard_index_)) {
            selected.push_back(file);
        }
    }
    return selected;
}

std::vector<fs::path> Suite::selected_orphans() const {
    std::vector<fs::path> selected;
    std::ranges::copy_if(orphans_, std::back_inserter(selected), [this](const fs::path& file) {
        return shard_index_ == 0 && is_chosen(file);
    });
    return selected;
}

std::optional<fs::path> Suite::other_owner_of(const fs::path& golden,
                                              const fs::path& scenario) const {
    if (const auto owners = owners_.find(key_of(golden)); owners != owners_.end()) {
        for (const fs::path& owner : owners->second) {
            if (owner != scenario) {
                return owner;
            }
        }
    }
    return std::nullopt;
}

std::vector<fs::path> Suite::traces_named_after(const fs::path& scenario) const {
    const auto files = golden_files_.find(key_of(golden_of(scenario)));
    return files == golden_files_.end() ? std::vector<fs::path>{} : files->second;
}

std::optional<fs::path> Suite::scenario_before_at_sign(const fs::path& scenario) const {
    const std::optional<fs::path> golden = without_variant(golden_of(scenario));
    return golden ? other_owner_of(*golden, scenario) : std::nullopt;
}

std::optional<std::string> Suite::sign_of_a_wrong_folder() const {
    const fs::path usual_root = path_from(settings_.scenarios);
    const bool is_usual_root = real_path(root_) == real_path(usual_root);
    const bool is_usual_golden = real_path(golden_) == real_path(path_from(settings_.golden));
    const std::vector<fs::path> root_endings = endings_of(root_);
    const std::vector<fs::path> golden_endings = endings_of(golden_);
    for (const fs::path& orphan : orphans_) {
        // The scenario folder is too deep, or the golden folder is, or one is another suite's.
        const bool is_alive =
            std::ranges::any_of(root_endings,
                                [&](const fs::path& ending) {
                                    return is_within(orphan, ending) &&
                                           has_scenario_in(root_,
                                                           orphan.lexically_relative(ending));
                                }) ||
            (!(is_usual_root && is_usual_golden) &&
             std::ranges::any_of(golden_endings,
                                 [&](const fs::path& ending) {
                                     return has_scenario_in(root_, ending / orphan);
                                 })) ||
            (is_usual_golden && !is_usual_root && has_scenario_in(usual_root, orphan));
        if (is_alive) {
            return fmt::format("{} seems to belong to a scenario that still exists",
                               shown(golden_ / orphan));
        }
    }
    // The suite's own folders are a pair, where renaming every scenario could explain this.
    const bool may_be_renames =
        is_usual_root && is_usual_golden && orphans_.size() <= scenarios_.size();
    if (!orphans_.empty() && golden_files_.empty() && !may_be_renames) {
        return "no golden file in the one belongs to any scenario in the other";
    }
    return std::nullopt;
}

void Suite::refuse_unsafe_pruning() const {
    if (broken_link_) {
        throw Problem(shown(*broken_link_),
                      "this link leads nowhere, and may stand for a folder of scenarios, so "
                      "nothing was written or pruned",
                      "mend or remove the link");
    }
    if (const std::optional<std::string> sign = sign_of_a_wrong_folder()) {
        throw Problem(
            "ticksim",
            fmt::format("{} and {} do not look like a pair, so nothing was written or pruned: {}",
                        in_quotes(shown(golden_)), in_quotes(shown(root_)), *sign),
            "check --scenarios and --golden; to work on part of a suite, give its folder as a "
            "PATH");
    }
}

namespace {

SuiteSettings nearest_settings(const CheckCommand& command, const fs::path& path) {
    const std::optional<SuiteSettings> own =
        suite_settings_of(command.scenarios ? path_from(*command.scenarios) : path);
    return own ? *own : current_suite_settings();
}

// Those above the path, nearest first, and then the current folder's. The nearest may not be its
// suite's: a ticksim.yaml among the scenarios sets their levels, but names no folder that holds
// them.
std::vector<SuiteSettings> candidate_settings(const CheckCommand& command, const fs::path& path) {
    std::vector<SuiteSettings> candidates{nearest_settings(command, path)};
    while (candidates.back().folder.has_relative_path()) {
        candidates.push_back(
            find_suite_settings(candidates.back().folder.parent_path()).value_or(SuiteSettings{}));
    }
    candidates.push_back(current_suite_settings());
    return candidates;
}

void give_each_an_output_subfolder(std::vector<Suite>& suites) {
    for (Suite& suite : suites) {
        for (const fs::path& part : suite.scenario_folder().lexically_normal().relative_path()) {
            suite.output_subfolder /= part == ".." ? "up" : part;
        }
    }
}

}  // namespace

std::vector<Suite> find_suites(const CheckCommand& command) {
    if (command.paths.empty()) {
        return {Suite(command, nearest_settings(command, "."), {})};
    }
    // By scenario folder.
    std::map<fs::path, std::pair<SuiteSettings, std::vector<std::string>>> members;
    const auto add_to_its_suite = [&](const std::string& path) {
        for (const SuiteSettings& settings : candidate_settings(command, path_from(path))) {
            const fs::path root = path_from(command.scenarios.value_or(settings.scenarios));
            if (within_root(path_from(path), root)) {
                members.try_emplace(real_path(root), settings, std::vector<std::string>{})
                    .first->second.second.push_back(path);
                return true;
            }
        }
        return false;
    };
    std::set<fs::path> outside;
    for (const std::string& typed : command.paths) {
        if (typed == "-") {
            throw Problem("ticksim", "check takes files and folders, and not standard input");
        }
        if (!is_present(path_from(typed)) || !add_to_its_suite(typed)) {
            for (const fs::path& file : scenarios_in(typed)) {
                if (!is_settings_file(file) && !add_to_its_suite(shown(file))) {
                    outside.insert(file);
                }
            }
        }
    }
    std::vector<Suite> suites;
    suites.reserve(members.size() + outside.size());
    for (const auto& [root, member] : members) {
        suites.emplace_back(command, member.first, member.second);
    }
    for (const fs::path& file : outside) {
        suites.emplace_back(command, file, suites.size());
    }
    if (suites.size() > 1) {
        give_each_an_output_subfolder(suites);
    }
    return suites;
}

}  // namespace ticksim::cli
