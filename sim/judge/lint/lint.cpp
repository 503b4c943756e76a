#include "sim/judge/lint/lint.hpp"

#include <algorithm>
#include <utility>

#include "sim/base/text.hpp"
#include "sim/judge/lint/mends.hpp"

namespace ticksim {

Lint::Lint(Run& run, LintOptions options) : options_(std::move(options)), context_{run, options_} {
    const Scenario& scenario = run.scenario();
    // Copying the scenario and setting a world up cost each of these about ten ticks.
    work_ = 10 * (scenario.ticks.size() + scenario.accesses.size() + scenario.events.size());
    if (!options_.is_quick) {
        for (const auto make :
             {make_access_check, make_interval_check, make_timer_check, make_component_check}) {
            checks_.push_back(make(context_));
        }
    }
    for (const auto make : {make_unwritten_check, make_dependency_check, make_event_check,
                            make_removal_check, make_spawn_reference_check}) {
        checks_.push_back(make(context_));
    }
    for (const MeshDeclaration& mesh : scenario.meshes) {
        work_ += instance_count(mesh.placement);
    }
}

bool Lint::before_frame(FrameNumber frame) {
    return std::ranges::any_of(checks_,
                               [&](const auto& check) { return check->before_frame(frame); });
}

void Lint::on_frame(Run& run) {
    const Frame& frame = run.frame();
    const bool is_uneventful =
        frame.events.empty() && frame.removals.empty() && run.reasons().changes.empty();
    if (std::exchange(was_uneventful_, is_uneventful) && is_uneventful && frame.repeats_ticks) {
        work_ += 1 + context_.log.repeat_frame(frame.number);
        return;
    }
    const bool has_values = !options_.is_quick && !context_.scenario.accesses.empty();
    context_.log.begin_frame(frame, has_values ? &run.view().accesses() : nullptr);
    if (!options_.is_quick) {
        context_.uses.gather(run.view());
    }
    for (const auto& check : checks_) {
        check->on_frame(run);
    }
    work_ += 10 + frame.ticks.size() + frame.events.size() + context_.uses.count() +
             run.reasons().edges.size();
}

void Lint::on_end(Run& run) {
    for (const auto& check : checks_) {
        check->on_end(run);
    }
    report_plain(context_.scenario.load_findings);
    report_plain(run.world().findings());
    report_unused_allowances();
}

void Lint::report_plain(const PlainFindings& findings) {
    for (const auto& entry : findings.all()) {
        const PlainFinding& plain = entry.second;
        const FrameSet frames = plain.frame ? FrameSet({*plain.frame, *plain.frame}) : FrameSet();
        context_.log.report({plain.code, plain.place, plain.involved}, frames,
                            [&](Finding& finding) {
                                finding.message = plain.message;
                                finding.help = plain.help;
                                for (const ObjectId tick : plain.involved) {
                                    finding.names.push_back(context_.scenario.names[tick]);
                                }
                            });
    }
}

void Lint::report_unused_allowances() {
    const Scenario& scenario = context_.scenario;
    const bool has_seen_all = !options_.is_quick && !scenario.is_cut_short;
    for (std::size_t number = 0; number < scenario.finding_patterns.size(); ++number) {
        const FindingPattern& entry = scenario.finding_patterns[number];
        if (context_.log.has_matched(number)) {
            context_.note_use(entry.place);
        } else if (has_seen_all && !entry.is_expectation &&
                   entry.code != FindingCode::AllowUnused &&
                   options_.settings.level_of(entry.code) != LintLevel::Off &&
                   !context_.is_used_elsewhere(entry.place)) {
            context_.log.report(
                {FindingCode::AllowUnused, entry.place}, FrameSet(), [&](Finding& finding) {
                    finding.message =
                        fmt::format("this entry accepts no {} finding", word_for(entry.code));
                    finding.help =
                        "a finding must involve every one of its names; if the fault is mended, "
                        "remove the entry";
                });
        }
    }
}

std::vector<Finding> Lint::take_findings() {
    advise_on_conflicts(context_, work_);
    std::vector<Finding> findings;
    for (auto& [key, finding] : context_.log.all()) {
        // A loop is one finding, however many of its links lag.
        const auto conflict = context_.conflicts.find(key);
        const bool is_part_of_loop =
            conflict != context_.conflicts.end() && conflict->second.loop_told_at;
        if (context_.is_shown(finding) && !is_part_of_loop) {
            findings.push_back(std::move(finding));
        }
    }
    return findings;
}

std::vector<Diagnostic> Lint::failed_expectations() const {
    std::vector<Diagnostic> failures;
    const std::vector<FindingPattern>& patterns = context_.scenario.finding_patterns;
    for (std::size_t number = 0; number < patterns.size(); ++number) {
        const FindingPattern& wanted = patterns[number];
        // It might have come in the frames that --frames or --duration cut off.
        if (wanted.is_expectation && !context_.log.has_matched(number) &&
            !context_.scenario.is_cut_short) {
            failures.push_back(
                {Severity::Error, wanted.place,
                 fmt::format("expected the finding {}, but there is none{}", word_for(wanted.code),
                             wanted.names.empty() ? "" : " that involves each of these names"),
                 "if the fault is mended, remove this expectation"});
        }
    }
    return failures;
}

std::vector<Finding> lint(const Scenario& scenario, LintOptions options) {
    Run run(scenario);
    Lint checks(run, std::move(options));
    run.watch(checks).finish();
    return checks.take_findings();
}

}  // namespace ticksim
