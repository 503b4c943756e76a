#include "cli/commands/suite.hpp"

#include <algorithm>
#include <map>

#include "cli/commands/scenario_search.hpp"
#include "sim/base/text.hpp"
#include "sim/load/read/numbers.hpp"

namespace ticksim::cli {
namespace {

bool is_within(const fs::path& path, const fs::path& folder) {
    return folder == "." ||
           std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
               folder.end();
}

fs::path golden_of(fs::path scenario) { return scenario.replace_extension(".json"); }

// A PATH argument, relative to the scenario folder.
fs::path within_root(const std::string& typed, const fs::path& root) {
    const fs::path path = path_from(typed);
    if (!is_present(path)) {
        throw Problem(typed, "there is no such file or folder");
    }
    // As typed first, since a link inside the folder may lead out of it.
    for (const fs::path& relative :
         {fs::absolute(path).lexically_normal().lexically_relative(
              fs::absolute(root).lexically_normal()),
          fs::relative(path, root),
          fs::path(is_within(fs::canonical(root), fs::weakly_canonical(path)) ? "." : "")}) {
        if (!relative.empty() && *relative.begin() != "..") {
            return relative.has_filename() ? relative : relative.parent_path();
        }
    }
    throw Problem(typed,
                  fmt::format("this is not under the scenario folder {}", in_quotes(shown(root))),
                  "name the folder with --scenarios DIR, and its golden files' with --golden DIR");
}

struct Shard {
    std::size_t index = 0;
    std::size_t count = 1;
};

Shard parse_shard(const std::string& text) {
    const std::vector<std::string_view> parts = split(text, '/');
    const std::int64_t k = parse_whole_number(parts.front()).value.value_or(0);
    const std::int64_t n = parse_whole_number(parts.back()).value.value_or(0);
    if (parts.size() != 2 || k < 1 || k > n) {
        throw Problem("ticksim", fmt::format("--shard must be K/N with K from 1 to N, but it is {}",
                                             in_quotes(text)));
    }
    return {static_cast<std::size_t>(k - 1), static_cast<std::size_t>(n)};
}

class Suite {
public:
    explicit Suite(const CheckCommand& command)
        : root_(path_from(command.scenarios)), golden_(path_from(command.golden)) {
        if (!fs::is_directory(root_)) {
            throw Problem(command.scenarios,
                          "there is no such scenario folder, so no scenario is selected",
                          "name one with --scenarios DIR, or start one with 'ticksim init'");
        }
        for (const fs::path& file : files_under(root_)) {
            if (is_scenario(root_ / file) && !is_golden(file)) {
                scenarios_.push_back(file);
                // Without letter case, as on Windows, so that a suite means the same there.
                owners_[ascii_lower(shown(golden_of(file)))].push_back(file);
            }
        }
        for (const std::string& typed : command.paths) {
            const fs::path& chosen = chosen_.emplace_back(within_root(typed, root_));
            if (std::ranges::none_of(
                    scenarios_, [&](const fs::path& file) { return is_within(file, chosen); })) {
                throw Problem(typed, "no scenario is selected here",
                              "a scenario ends in .yaml, .yml or .json");
            }
        }
        if (scenarios_.empty()) {
            throw Problem(command.scenarios, "no scenario is in this folder",
                          "a scenario ends in .yaml, .yml or .json");
        }
    }

    std::vector<Case> scenario_cases(Shard shard) const {
        std::vector<Case> cases;
        std::size_t number = 0;
        for (const fs::path& file : scenarios_) {
            if (is_chosen(file) && number++ % shard.count == shard.index) {
                const std::vector<fs::path>& owners =
                    owners_.at(ascii_lower(shown(golden_of(file))));
                const auto rival = std::ranges::find_if(
                    owners, [&](const fs::path& other) { return other != file; });
                cases.push_back(
                    {root_ / file, golden_ / golden_of(file), golden_of(file),
                     rival == owners.end() ? std::nullopt : std::optional(root_ / *rival)});
            }
        }
        return cases;
    }

    void add_obsolete_cases(std::vector<Case>& cases) const {
        for (const fs::path& file :
             fs::is_directory(golden_) ? files_under(golden_) : std::vector<fs::path>{}) {
            if (is_chosen(file) && !has_scenario(file) && is_trace(golden_ / file)) {
                cases.push_back({.golden = golden_ / file, .relative_golden = file});
            }
        }
    }

private:
    // A damaged golden file no longer looks like a trace, and may lie among the scenarios.
    bool is_golden(const fs::path& file) const {
        return file.extension() == ".json" &&
               is_within(fs::weakly_canonical(root_ / file), fs::weakly_canonical(golden_));
    }

    bool is_chosen(const fs::path& file) const {
        return chosen_.empty() || std::ranges::any_of(chosen_, [&](const fs::path& chosen) {
                   return is_within(file, chosen);
               });
    }

    // The disk has the last word, so that a scenario which the walk passed over keeps its golden.
    bool has_scenario(const fs::path& golden) const {
        return owners_.contains(ascii_lower(shown(golden))) ||
               std::ranges::any_of(kScenarioExtensions, [&](std::string_view extension) {
                   const fs::path file = (root_ / golden).replace_extension(extension);
                   return is_present(file) && !is_trace(file);
               });
    }

    fs::path root_;
    fs::path golden_;
    std::vector<fs::path> scenarios_;
    std::vector<fs::path> chosen_;
    std::map<std::string, std::vector<fs::path>> owners_;
};

}  // namespace

std::vector<Case> select_cases(const CheckCommand& command) {
    const Shard shard = parse_shard(command.shard);
    const Suite suite(command);
    std::vector<Case> cases = suite.scenario_cases(shard);
    if (shard.index == 0) {
        suite.add_obsolete_cases(cases);
    }
    return cases;
}

}  // namespace ticksim::cli
