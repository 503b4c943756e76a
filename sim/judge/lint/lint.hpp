#pragma once

#include <functional>
#include <memory>
#include <set>
#include <vector>

#include "sim/judge/lint/access_conflict.hpp"
#include "sim/judge/lint/finding_log.hpp"
#include "sim/order/data_flow.hpp"
#include "sim/run/run.hpp"

// Lint's checks. Each is an observer that looks for one family of faults, and reports their cases
// to the FindingLog. It is not shown a frame that only repeats the one before, with no event or
// removal in either. To add one, write a make_ function and list it in lint.cpp.
namespace ticksim {

struct LintOptions {
    LintSettings settings;

    // Leaves out the checks that would slow a run: those that look at every tick of every frame.
    bool is_quick = false;

    // Each mend is tried in a further run, which a caller that shows none can save.
    bool tries_mends = true;

    // Whether to report the findings that the scenario expects.
    bool shows_expected = true;

    // Whether another variant makes use of a line, as Lint::lines_in_use() has it. An event that
    // does nothing, say, is an error only if none does. Without this, one is taken to.
    std::function<bool(SourceOffset)> is_used_by_another_variant;
};

// What all the checks of one run share.
struct LintContext {
    Run& run;
    const LintOptions& options;
    const Scenario& scenario = run.scenario();
    FindingLog log{run.world(), options.settings};
    FrameUses uses{scenario};
    AccessConflicts conflicts;
    std::set<SourceOffset> lines_in_use;

    void note_use(SourceOffset line) {
        if (!scenario.variant.empty()) {
            lines_in_use.insert(scenario.source.written_at(line));
        }
    }

    bool is_used_elsewhere(SourceOffset line) const {
        return !scenario.variant.empty() &&
               (!options.is_used_by_another_variant ||
                options.is_used_by_another_variant(scenario.source.written_at(line)));
    }

    bool is_shown(const Finding& finding) const {
        return options.settings.level_of(finding.code) != LintLevel::Off &&
               (options.shows_expected || !finding.is_expected);
    }
};

std::unique_ptr<Observer> make_access_check(LintContext& context);
std::unique_ptr<Observer> make_dependency_check(LintContext& context);
std::unique_ptr<Observer> make_interval_check(LintContext& context);
std::unique_ptr<Observer> make_unwritten_check(LintContext& context);
std::unique_ptr<Observer> make_timer_check(LintContext& context);
std::unique_ptr<Observer> make_component_check(LintContext& context);
std::unique_ptr<Observer> make_event_check(LintContext& context);
std::unique_ptr<Observer> make_removal_check(LintContext& context);
std::unique_ptr<Observer> make_spawn_reference_check(LintContext& context);

// Looks for likely faults in a run, with all the checks.
class Lint final : public Observer {
public:
    Lint(Run& run, LintOptions options);
    Lint(const Lint&) = delete;
    Lint& operator=(const Lint&) = delete;

    bool before_frame(FrameNumber frame) override;
    void on_frame(Run& run) override;
    void on_end(Run& run) override;

    // The rest is for a run that has ended.

    // Gives the findings their mends, and hands them over in file order.
    std::vector<Finding> take_findings();

    // A failure for each `finding` expectation that no case has met.
    std::vector<Diagnostic> failed_expectations() const;

    // Of a variant: the events that did something, the reads that were written, and the `allow`
    // entries that accepted something.
    const std::set<SourceOffset>& lines_in_use() const { return context_.lines_in_use; }

    LintContext& context() { return context_; }

    // What the run has cost, roughly in ticks. Unlike a time, it is the same on every machine.
    std::uint64_t work() const { return work_; }

private:
    void report_plain(const PlainFindings& findings);
    void report_unused_allowances();

    LintOptions options_;
    LintContext context_;
    std::vector<std::unique_ptr<Observer>> checks_;
    bool was_uneventful_ = false;
    std::uint64_t work_ = 0;
};

// From a run that nothing else watches. Throws ScenarioError past a limit.
std::vector<Finding> lint(const Scenario& scenario, LintOptions options = {});

}  // namespace ticksim
