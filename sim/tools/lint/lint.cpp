#include "sim/tools/lint/lint.hpp"

#include <set>

#include "sim/model/warnings.hpp"
#include "sim/tools/lint/corrected_rules.hpp"
#include "sim/tools/lint/mend_trials.hpp"

namespace ticksim {
namespace {

void set_severities(const Scenario& scenario, const LintSettings& settings,
                    LintFindings& findings) {
    std::set<FindingKey> errors_by_default;
    for (auto& [key, finding] : findings.all()) {
        const bool is_default = !settings.levels.contains(key.code);
        const bool is_error = settings.level_of(key.code) == LintLevel::Error &&
                              !(is_default && finding.warns_by_default);
        finding.severity = is_error || settings.strict ? Severity::Error : Severity::Warning;
        if (is_error && is_default && !settings.strict) {
            errors_by_default.insert(key);
        }
    }
    for (const FindingKey& key : brought_by_corrected_rules(scenario, errors_by_default)) {
        findings.all().at(key).severity = Severity::Warning;
    }
}

// A loop is one finding, however many of its links lag, and is an error if any of them is.
void merge_loops(const AccessConflicts& conflicts, LintFindings& findings) {
    for (const auto& [key, conflict] : conflicts) {
        if (conflict.loop_told_at) {
            if (findings.all().extract(key).mapped().severity == Severity::Error) {
                findings.at(key.code, *conflict.loop_told_at).severity = Severity::Error;
            }
        }
    }
}

}  // namespace

LintReport lint(const Scenario& scenario, const LintSettings& settings, Mends mends) {
    LintRun run(scenario, mends);
    while (run.advance()) {
    }
    advise_on_conflicts(scenario, settings, mends, run);
    set_severities(scenario, settings, run.findings());
    merge_loops(run.conflicts(), run.findings());

    LintReport report{.idle_allowances = run.allowances().unused(settings)};
    for (auto& [key, finding] : run.findings().all()) {
        if (settings.level_of(key.code) != LintLevel::Off) {
            report.findings.push_back(std::move(finding));
        }
    }
    for (const Diagnostic& warning : run.warnings()) {
        if (!has_lint_code(warning)) {
            report.warnings.push_back(warning);
        }
    }
    return report;
}

bool has_lint_code(const Diagnostic& warning) {
    switch (warning.warning.value_or(Warning::SettingWithoutEffect)) {
        case Warning::DroppedPrerequisite:
        case Warning::Cycle:
        case Warning::IdleEvent:
        case Warning::NoneLeftToSpawn:
        case Warning::RemovalStillWaiting:
        case Warning::WrongRemoval:
        case Warning::IndexOutOfRange:
        case Warning::RemovalHitsNothing:
        case Warning::UnwrittenValue:
            return true;
        default:
            return false;
    }
}

}  // namespace ticksim
