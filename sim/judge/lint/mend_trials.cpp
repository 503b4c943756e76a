#include "sim/judge/lint/mend_trials.hpp"

#include <map>
#include <span>
#include <utility>

#include "sim/base/text.hpp"
#include "sim/judge/lint/lint.hpp"
#include "sim/judge/lint/order_mends.hpp"

namespace ticksim {
namespace {

// Each trial is a run, and a large level has both more findings and longer runs. So that lint's
// time grows only in step with the level, all trials share a budget: a few seconds, and a few runs.
constexpr std::uint64_t kWorkForAnyLevel = 20'000'000;
constexpr std::uint64_t kRunsForAnyLevel = 6;

struct TrialResult {
    bool keeps_finding = false;
    std::string harm;  // The first finding that it gains, in words.

    bool passes() const { return !keeps_finding && harm.empty(); }
};

class MendTrials {
public:
    MendTrials(const LintContext& context, std::uint64_t work)
        : scenario_(context.scenario),
          loaded_(context.run.loaded()),
          options_(context.options),
          original_(context.log.all()),
          original_conflicts_(context.conflicts),
          budget_(kWorkForAnyLevel + kRunsForAnyLevel * work) {
        options_.tries_mends = false;
    }

    void advise(const AccessConflict& conflict, Finding& finding) {
        std::vector<OrderMend> mends =
            spent_ < budget_ ? possible_mends(scenario_, conflict) : std::vector<OrderMend>{};
        const OrderMend* good_alone = nullptr;
        std::string rejection;
        for (OrderMend& mend : mends) {
            if (spent_ >= budget_) {
                break;
            }
            if (const TrialResult alone = run_trial(mend, false, finding); !alone.passes()) {
                if (rejection.empty() && !alone.harm.empty()) {
                    rejection =
                        fmt::format("lint tried {}, and that brings {}", mend.attempt, alone.harm);
                }
            } else if (offered_.empty() || run_trial(mend, true, finding).passes()) {
                finding.help = mend.advice;
                offered_.push_back(std::move(mend));
                break;
            } else if (good_alone == nullptr) {
                good_alone = &mend;
            }
        }
        if (!rejection.empty()) {
            finding.notes.push_back(rejection);
        }
        if (finding.help.empty()) {
            finding.help = second_best(conflict, good_alone, finding);
        }
    }

private:
    std::string second_best(const AccessConflict& conflict, const OrderMend* good_alone,
                            Finding& finding) const {
        if (good_alone != nullptr) {
            finding.notes.emplace_back(
                "this mend works alone, but not together with those above; make one, and lint "
                "again");
            return good_alone->advice;
        }
        if (spent_ >= budget_) {
            return fmt::format(
                "there are too many findings to try a mend for each, so mend those above and lint "
                "again; if this one is meant, add {}",
                allow_for(scenario_, conflict, finding.code));
        }
        return advise_without_mend(scenario_, conflict, finding.code);
    }

    // A line keeps its finding if only the cause changes, as a cause can while a run goes on.
    bool is_new(const FindingKey& key) const {
        const auto same = original_.lower_bound({key.place, key.code});
        return same == original_.end() || same->first.place != key.place ||
               same->first.code != key.code;
    }

    TrialResult compare(const std::map<FindingKey, Finding>& findings, const FindingKey& target,
                        const OrderMend& mend) const {
        TrialResult result{.keeps_finding = findings.contains(target)};
        for (const auto& [key, finding] : findings) {
            if (is_new(key) && key.code != FindingCode::AllowUnused &&
                options_.settings.level_of(key.code) != LintLevel::Off) {
                // A cycle through the new edge may stand on that edge, which has no line yet.
                const bool has_line =
                    key.code != FindingCode::Cycle || mend.added_dependencies.empty();
                result.harm =
                    fmt::format("a new {}{}", word_for(key.code),
                                has_line ? " on " + scenario_.source.describe_line(key.place) : "");
                break;
            }
        }
        return result;
    }

    // A stale read that was told as part of a loop, and now has a finding of its own, is new too.
    std::string moved_lag_of_loop(const AccessConflicts& conflicts) const {
        for (const auto& [key, conflict] : conflicts) {
            const auto before = original_conflicts_.find(key);
            if (before != original_conflicts_.end() && before->second.loop_told_at &&
                !conflict.loop_told_at) {
                return fmt::format("a new stale-read on {}",
                                   scenario_.source.describe_line(key.place));
            }
        }
        return {};
    }

    // With `with_others`, the mends offered so far are made too, as by someone who follows all the
    // advice.
    TrialResult run_trial(const OrderMend& mend, bool with_others, const FindingKey& target) {
        Scenario changed = loaded_;
        for (const OrderMend& other : with_others ? std::span(offered_) : std::span<OrderMend>{}) {
            other.apply(changed);
            spent_ += changed.ticks.size() / 16;
        }
        mend.apply(changed);
        Run run(changed);
        Lint checks(run, options_);
        run.watch(checks);
        const std::map<FindingKey, Finding>& findings = checks.context().log.all();
        TrialResult result;
        try {
            std::size_t compared = 0;
            for (bool has_more = true; has_more && result.passes();) {
                has_more = run.advance();
                if (std::exchange(compared, findings.size()) != findings.size() || !has_more) {
                    result = compare(findings, target, mend);
                    spent_ += findings.size();
                }
            }
        } catch (const ScenarioError&) {
            result.harm = "a run that goes past a limit";
        }
        if (result.passes()) {
            result.harm = moved_lag_of_loop(checks.context().conflicts);
        }
        spent_ += checks.work() + 100 * findings.size();
        return result;
    }

    const Scenario& scenario_;
    const Scenario& loaded_;
    LintOptions options_;
    const std::map<FindingKey, Finding>& original_;
    const AccessConflicts& original_conflicts_;
    std::uint64_t budget_;
    std::uint64_t spent_ = 0;
    std::vector<OrderMend> offered_;
};

}  // namespace

void advise_on_conflicts(LintContext& context, std::uint64_t work) {
    MendTrials trials(context, work);
    for (const auto& [key, conflict] : context.conflicts) {
        Finding& finding = context.log.all().at(key);
        if (!conflict.loop.empty()) {
            finding.help = fmt::format(
                "no order cures a loop, it only moves the lag; if this is the link that should "
                "lag, add {}",
                allow_for(context.scenario, conflict, key.code));
        } else if (context.options.tries_mends && !conflict.loop_told_at &&
                   context.is_shown(finding)) {
            trials.advise(conflict, finding);
        }
    }
}

}  // namespace ticksim
