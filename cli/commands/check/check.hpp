#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cli/commands/options.hpp"
#include "cli/commands/suite_files.hpp"
#include "cli/reports/results.hpp"
#include "cli/system/files.hpp"

namespace ticksim::cli {

// The arguments of `ticksim check`, as they were typed.
struct CheckCommand {
    std::string program;  // As the user calls it, for the commands that it suggests.
    std::vector<std::string> paths;
    std::optional<std::string> scenarios;
    std::optional<std::string> golden;
    ScenarioOptions scenario;
    bool update = false;
    bool prune = false;
    bool list = false;
    bool list_changed = false;
    bool ignore_luck = false;
    bool lint = true;
    bool strict = false;
    unsigned jobs = 0;  // 0: one for each core.
    std::string shard = "1/1";
    std::string format = "text";
    bool github = false;
    std::optional<std::string> junit;
    std::optional<std::string> actual;
    std::optional<std::string> report;
    unsigned shuffles = 0;
};

// "a/b.yaml" has "a/b.json", and its variant 30fps has "a/b@30fps.json".
fs::path golden_of(fs::path scenario, const std::string& variant = {});

// A scenario folder and its golden folder: what is in them, and what belongs to what. Every path
// that it takes or gives is relative to one of the two, and every list is in the same order on
// every machine. Names are compared without letter case, as on Windows, so that a suite means the
// same there.
class Suite {
public:
    // `paths` are those PATH arguments that belong to it. Throws a Problem if there is no scenario,
    // or if one of them selects none.
    Suite(const CheckCommand& command, SuiteSettings settings,
          const std::vector<std::string>& paths);

    // A scenario that lies in no suite's scenario folder, and so can have no golden file. Its
    // `number` decides its shard.
    Suite(const CheckCommand& command, const fs::path& scenario, std::size_t number);

    bool has_golden_folder() const { return !golden_.empty(); }
    const fs::path& scenario_folder() const { return root_; }
    const fs::path& golden_folder() const { return golden_; }

    // What the PATH arguments and the shard select.
    std::vector<fs::path> selected_scenarios(bool in_any_shard = false) const;
    std::vector<fs::path> selected_orphans() const;  // Golden files whose scenario is gone.

    // Another scenario than `scenario` whose own golden file would be `golden`.
    std::optional<fs::path> other_owner_of(const fs::path& golden, const fs::path& scenario) const;

    // The traces that are named as this scenario's golden files are, for any variant or none. Only
    // loading it can tell which of them are obsolete.
    std::vector<fs::path> traces_named_after(const fs::path& scenario) const;

    // For the scenario "b@30fps.yaml": "b.yaml", if there is one.
    std::optional<fs::path> scenario_before_at_sign(const fs::path& scenario) const;

    // Throws a Problem unless it is safe to take a golden file without a scenario for obsolete.
    void refuse_unsafe_pruning() const;

    // Its part of the folders of --actual and --report. Empty unless several suites share them.
    fs::path output_subfolder;

    fs::path output_folder_in(const std::string& folder) const {
        return output_subfolder.empty() ? path_from(folder) : path_from(folder) / output_subfolder;
    }

private:
    void find_scenarios(const std::vector<std::string>& paths);
    void find_traces();
    void parse_shard(const std::string& text);
    bool is_golden(const fs::path& file) const;
    bool is_chosen(const fs::path& file) const;
    std::optional<std::string> sign_of_a_wrong_folder() const;

    SuiteSettings settings_;
    fs::path root_;
    fs::path golden_;
    std::size_t shard_index_ = 0;
    std::size_t shard_count_ = 1;
    std::size_t first_number_ = 0;
    std::vector<fs::path> scenarios_;
    std::vector<fs::path> chosen_;
    std::vector<fs::path> orphans_;
    std::optional<fs::path> broken_link_;
    // Both by the golden file without a variant, in lower case.
    std::map<std::string, std::vector<fs::path>> owners_;
    std::map<std::string, std::vector<fs::path>> golden_files_;
};

// The suites that the PATH arguments lie in, or without any the current folder's.
std::vector<Suite> find_suites(const CheckCommand& command);

// The work of `check` on one file. Neither function prints or throws: whatever goes wrong is in the
// results, so that any number can run side by side.

// Checks each variant of a scenario, and updates its golden file if the command says so. Then it
// deals with those of the scenario's golden files that no variant has any more.
std::vector<CheckResult> check_scenario(const fs::path& scenario, const Suite& suite,
                                        const CheckCommand& command);

// Reports a golden file as obsolete, or prunes it.
CheckResult check_obsolete(const fs::path& golden, std::string why, const Suite& suite,
                           const CheckCommand& command);

}  // namespace ticksim::cli
