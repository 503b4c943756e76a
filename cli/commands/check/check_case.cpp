#include "cli/commands/check/check_case.hpp"

#include <algorithm>
#include <chrono>
#include <set>

#include "cli/commands/check/check_variant.hpp"
#include "cli/commands/lint_command.hpp"
#include "cli/commands/scenario_search.hpp"
#include "sim/base/text.hpp"

namespace ticksim::cli {
namespace {

void note_current_problem(CheckResult& result) {
    result.status = Status::Error;
    result.errors.push_back(current_problem(result.file()));
}

// Checks one scenario file: its variants, the golden files that it has left behind, and its lint.
class ScenarioCheck {
public:
    ScenarioCheck(const fs::path& relative, const Suite& suite, const CheckCommand& command)
        : relative_(relative),
          path_(suite.scenario_folder() / relative),
          suite_(suite),
          command_(command) {}

    std::vector<CheckResult> run() {
        try {
            check_variants();
        } catch (const std::exception&) {
            note_current_problem(results_.emplace_back(
                CheckResult{.scenario = shown(path_),
                            .golden = shown(suite_.golden_folder() / golden_of(relative_))}));
        }
        return std::move(results_);
    }

private:
    using Clock = std::chrono::steady_clock;

    void check_variants() {
        if (fs::is_other(path_)) {
            throw Problem(shown(path_), "this is a pipe or a device, not a file");
        }
        ScenarioOptions options = command_.scenario;
        options.variant.reset();
        const bool needs_each_actor = command_.report || command_.shuffles > 0;
        const ScenarioFile first(path_, options,
                                 needs_each_actor ? IdReuse::Never : IdReuse::IfLarge);
        if (first.loaded.is_class_library) {
            add_obsolete({}, "holds only classes");
            return;
        }
        const std::vector<std::string>& variants = first.loaded.variants;
        // A file that does not load may not have shown its variants, and must not be passed over.
        if (variants.empty() && (!command_.scenario.variant || !first.loaded.is_valid)) {
            add_variant(first, "");
        }
        for (const std::string& variant : variants) {
            if (ascii_lower(command_.scenario.variant.value_or(variant)) == ascii_lower(variant)) {
                variant == first.loaded.variant ? add_variant(first, variant)
                                                : add_variant(first.with_variant(variant), variant);
            }
        }
        if (command_.lint && !results_.empty()) {
            add_findings();
        }
        if (first.loaded.is_valid) {
            add_obsolete_of(first);
        }
    }

    void add_variant(const ScenarioFile& file, const std::string& variant) {
        CheckResult& result =
            results_.emplace_back(CheckResult{.scenario = shown(path_), .variant = variant});
        try {
            check_variant(file, relative_, suite_, command_, result);
        } catch (const std::exception&) {
            note_current_problem(result);
        }
        const Clock::time_point now = Clock::now();
        result.seconds = std::chrono::duration<double>(now - std::exchange(start_, now)).count();
    }

    // Each finding goes to the first variant that has it, and fails all that have it.
    void add_findings() {
        LintSettings settings = command_.suite.lint;
        settings.strict = command_.strict;
        LintedFile linted = lint_file(path_, settings, command_.scenario);
        if (!linted.has_run &&
            std::ranges::count(results_, Status::Error, &CheckResult::status) == 0) {
            results_.front().status = Status::Error;
            results_.front().errors = std::move(linted.asides);
        }
        for (const LocatedFinding& found : linted.findings) {
            bool is_given = false;
            for (CheckResult& result : results_) {
                if (!found.variants.empty() && !result.variant.empty() &&
                    std::ranges::count(found.variants, result.variant) == 0) {
                    continue;
                }
                if (!std::exchange(is_given, true)) {
                    result.findings.push_back(found);
                }
                if (finding_as_message(found).severity == Severity::Error) {
                    result.status = std::max(result.status, Status::Findings);
                }
            }
        }
    }

    void add_obsolete_of(const ScenarioFile& file) {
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
                results_.push_back(check_obsolete(golden, fmt::format("{} {}", shown(path_), why),
                                                  suite_, command_));
            }
        }
    }

    fs::path relative_;
    fs::path path_;
    const Suite& suite_;
    const CheckCommand& command_;
    std::vector<CheckResult> results_;
    Clock::time_point start_ = Clock::now();
};

}  // namespace

std::vector<CheckResult> check_scenario(const fs::path& scenario, const Suite& suite,
                                        const CheckCommand& command) {
    return ScenarioCheck(scenario, suite, command).run();
}

CheckResult check_obsolete(const fs::path& golden, std::string why, const Suite& suite,
                           const CheckCommand& command) {
    const fs::path path = suite.golden_folder() / golden;
    const bool removes = command.prune && command.update;
    CheckResult result{.status = removes ? Status::Pruned : Status::Obsolete,
                       .golden = shown(path),
                       .why_obsolete = std::move(why),
                       .is_due_for_update = command.prune && command.list_changed,
                       .accept_command = removes ? "" : update_command(command, "--prune")};
    try {
        if (removes) {
            remove_output(path, OutputKind::Trace);
        }
    } catch (const std::exception&) {
        note_current_problem(result);
    }
    return result;
}

}  // namespace ticksim::cli
