#include "cli/commands/check/check_case.hpp"

#include <algorithm>
#include <set>

#include "cli/commands/check/check_variant.hpp"
#include "cli/commands/scenario_search.hpp"
#include "sim/base/text.hpp"

namespace ticksim::cli {
namespace {

// The golden files that a scenario has left behind, since it lost a variant or needs none.
class LeftoverSearch {
public:
    LeftoverSearch(const fs::path& relative, const Suite& suite, const CheckCommand& command,
                   std::vector<CheckResult>& results)
        : relative_(relative), suite_(suite), command_(command), results_(results) {}

    void add_obsolete_of(const ScenarioFile& file) {
        if (file.loaded.is_class_library) {
            add_obsolete({}, "holds only classes");
            return;
        }
        if (!file.loaded.is_valid) {
            return;
        }
        if (!file.loaded.scenario.record.has_golden_file) {
            add_obsolete({}, "has 'record: none'");
            return;
        }
        std::set<std::string> wanted;
        for (const std::string& variant :
             file.loaded.variants.empty() ? std::vector<std::string>{""} : file.loaded.variants) {
            wanted.insert(ascii_lower(shown(golden_of(relative_, variant))));
        }
        add_obsolete(wanted,
                     file.loaded.variants.empty() ? "has no variants" : "has other variants");
    }

private:
    void add_obsolete(const std::set<std::string>& wanted, std::string_view why) {
        // A rival may need the files that this scenario does not, and so may a namesake's variant.
        if (command_.scenario.changes_the_run() ||
            suite_.rival_for(golden_of(relative_), relative_)) {
            return;
        }
        for (const fs::path& golden : suite_.traces_named_after(relative_)) {
            const bool may_be_a_variant =
                golden == golden_of(relative_) && suite_.namesake_of(relative_);
            if (!wanted.contains(ascii_lower(shown(golden))) && !may_be_a_variant &&
                is_trace(suite_.golden_folder() / golden)) {
                results_.push_back(check_obsolete(
                    golden, fmt::format("{} {}", shown(suite_.scenario_folder() / relative_), why),
                    suite_, command_));
            }
        }
    }

    fs::path relative_;
    const Suite& suite_;
    const CheckCommand& command_;
    std::vector<CheckResult>& results_;
};

}  // namespace

std::vector<CheckResult> check_scenario(const fs::path& scenario, const Suite& suite,
                                        const CheckCommand& command) {
    const fs::path path = suite.scenario_folder() / scenario;
    std::vector<CheckResult> results;
    try {
        if (fs::is_other(path)) {
            throw Problem(shown(path), "this is a pipe or a device, not a file");
        }
        ScenarioFile first(path, command.scenario);
        results = judge_variants(first, [&](const ScenarioFile& file, CheckResult& result) {
            check_variant(file, scenario, suite, command, result);
        });
        LeftoverSearch(scenario, suite, command, results).add_obsolete_of(first);
    } catch (const std::exception&) {
        results.push_back(result_of_current_problem(
            {.scenario = shown(path),
             .golden = shown(suite.golden_folder() / golden_of(scenario))}));
    }
    return results;
}

CheckResult check_obsolete(const fs::path& golden, std::string why, const Suite& suite,
                           const CheckCommand& command) {
    const fs::path path = suite.golden_folder() / golden;
    const bool removes = command.prune && command.update;
    CheckResult result{.status = removes ? Status::Pruned : Status::Obsolete,
                       .golden = shown(path),
                       .why_obsolete = std::move(why),
                       .is_due_for_update = command.prune && command.list_changed,
                       .accept_command = removes ? "" : update_command(command, suite, "--prune")};
    try {
        if (removes) {
            remove_output(path, OutputKind::Trace);
        }
    } catch (const std::exception&) {
        return result_of_current_problem(std::move(result));
    }
    return result;
}

}  // namespace ticksim::cli
