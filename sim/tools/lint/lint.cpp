#include "sim/tools/lint/lint.hpp"

#include "sim/model/warnings.hpp"
#include "sim/run/run.hpp"
#include "sim/tools/lint/check.hpp"

namespace ticksim {

LintReport lint(const Scenario& scenario, const LintSettings& settings, Mends /*mends*/) {
    Dependencies dependencies(scenario);
    Allowances allowances(scenario);
    LintFindings findings;
    const LintContext context{scenario, dependencies, allowances, findings};
    const std::array checks{make_access_check(context), make_dependency_check(context),
                            make_interval_check(context), make_event_check(context),
                            make_removal_check(context)};

    Run run(scenario, {.note_all_reasons = true});
    MeshSink end;
    while (run.advance(end)) {
        dependencies.show(run.view().frame(), run.reasons());
        for (const auto& check : checks) {
            check->on_frame(run.view(), run.world());
        }
    }
    for (const auto& check : checks) {
        check->on_end({end.meshes, run.report().warnings, final_meshes});
    }

    LintReport report{.warnings = allowances.unused(settings)};
    for (auto& [key, finding] : findings.all()) {
        const LintLevel level = settings.level_of(key.code);
        const bool is_error = level == LintLevel::Error &&
                              (!finding.warns_by_default || settings.levels.contains(key.code));
        finding.severity = is_error || settings.strict ? Severity::Error : Severity::Warning;
        if (level != LintLevel::Off) {
            report.findings.push_back(std::move(finding));
        }
    }
    for (const Diagnostic& warning : run.report().warnings) {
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
            return true;
        default:
            return false;
    }
}

}  // namespace ticksim
