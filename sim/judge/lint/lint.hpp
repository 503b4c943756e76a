#pragma once

#include <memory>
#include <set>
#include <vector>

#include "sim/judge/lint/checks.hpp"

namespace ticksim {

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
