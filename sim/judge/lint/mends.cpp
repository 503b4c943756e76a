#include "sim/judge/lint/mends.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <utility>

#include "sim/base/pattern.hpp"
#include "sim/base/text.hpp"
#include "sim/judge/lint/copies.hpp"
#include "sim/judge/lint/lint.hpp"
#include "sim/model/groups.hpp"

namespace ticksim {
namespace {

// Advice with more than this in it is no help to a person, or makes a level that is too large.
constexpr std::size_t kMostDeclarationsNamed = 32;
constexpr std::size_t kMostEdgesAdded = 2'000'000;

// An entry of `depends_on`, and what it would resolve to.
struct MendReference {
    std::string text;
    std::vector<ObjectId> ticks;
    bool is_one_each = false;  // Copy number i gets only ticks[i].
};

class MendFinder {
public:
    MendFinder(const Scenario& scenario, const AccessConflict& conflict)
        : scenario_(scenario), conflict_(conflict) {
        for (const auto& [subject, relations] : conflict.writers) {
            subjects_.insert(subject);
            for (const auto& [writer, relation] : relations) {
                writers_.insert(writer);
            }
        }
    }

    std::vector<OrderMend> find() {
        const bool is_among_copies = std::ranges::any_of(
            conflict_.writers, [](const auto& each) { return each.second.contains(each.first); });
        if (is_among_copies || conflict_.subject_step == Step::Paused ||
            std::max(subjects_.size(), writers_.size()) > kMostDeclarationsNamed) {
            return {};
        }
        if (are_functions(subjects_) && are_functions(writers_) &&
            !conflict_.advice.engine_opposes) {
            add_dependency_mend(false);
            add_dependency_mend(true);
        }
        for (const TickGroup group :
             {TickGroup::PostPhysics, TickGroup::PostUpdateWork, TickGroup::LastDemotable}) {
            if (are_functions(subjects_) && step_of(group) > conflict_.writer_step) {
                add_group_mend(subjects_, group);
            }
        }
        for (const TickGroup group : {TickGroup::PostPhysics, TickGroup::PrePhysics}) {
            if (are_functions(writers_) &&
                step_of(group) < std::min(conflict_.subject_step, conflict_.writer_step)) {
                add_group_mend(writers_, group);
            }
        }
        return std::move(mends_);
    }

private:
    bool are_functions(const std::set<ObjectId>& ticks) const {
        return std::ranges::all_of(
            ticks, [&](ObjectId tick) { return is_tick_function(scenario_.ticks[tick].kind); });
    }

    std::string names_of(const std::set<ObjectId>& declarations) const {
        std::vector<std::string> names;
        names.reserve(declarations.size());
        for (const ObjectId declaration : declarations) {
            names.push_back(name_of_copies(scenario_, declaration));
        }
        return listed(names, names.size());
    }

    // The narrowest reference that covers every case or, if `is_wide`, one for all the copies.
    std::optional<MendReference> reference_to(const WriterRelation& relation, ObjectId subject,
                                              bool is_wide) const {
        const ObjectId writer = relation.example;
        const std::vector<ObjectId> copies = all_copies(scenario_, writer);
        const bool has_copies = copy_number(scenario_, subject).has_value();
        if (relation.is_always_own_actor && has_copies) {
            return MendReference{"self" + name_within_actor(scenario_, writer), copies, true};
        }
        if (is_from_class(scenario_, writer)) {
            return std::nullopt;  // Only add_dependency can name these.
        }
        if (!is_wide && relation.is_always_same_number && !relation.is_always_the_example &&
            !is_from_class(scenario_, subject) &&
            copies.size() >= all_copies(scenario_, subject).size()) {
            return MendReference{name_of_copies(scenario_, writer, "#"), copies, true};
        }
        if (!copy_number(scenario_, writer) || (!is_wide && relation.is_always_the_example)) {
            return MendReference{scenario_.names[writer], {writer}};
        }
        // The pattern may match more than the copies, such as Tank_Boss.
        MendReference reference{name_of_copies(scenario_, writer)};
        for (const ObjectId tick : scenario_.ticks.ids()) {
            if (is_tick_function(scenario_.ticks[tick].kind) &&
                matches_pattern(reference.text, scenario_.names[tick])) {
                if (!can_link(scenario_, subject, tick) || is_from_class(scenario_, tick)) {
                    return std::nullopt;
                }
                reference.ticks.push_back(tick);
            }
        }
        return reference;
    }

    // Adds the edges of one declaration, and says whether that could be done.
    bool add_dependencies(ObjectId subject, bool is_wide, OrderMend& mend) {
        const std::vector<ObjectId> dependants = all_copies(scenario_, subject);
        std::vector<MendReference> references;
        std::vector<std::string> texts;
        std::size_t edges = 0;
        for (const auto& [declaration, relation] : conflict_.writers.at(subject)) {
            std::optional<MendReference> reference = reference_to(relation, subject, is_wide);
            edges += !reference || reference->is_one_each ? 1 : reference->ticks.size();
            if (!reference || edges * dependants.size() > kMostEdgesAdded) {
                return false;
            }
            texts.push_back(reference->text);
            references.push_back(std::move(*reference));
        }
        for (std::size_t copy = 0; copy < dependants.size(); ++copy) {
            std::vector<ObjectId> prerequisites;
            for (const MendReference& reference : references) {
                const std::span<const ObjectId> all = reference.ticks;
                const std::span<const ObjectId> own =
                    reference.is_one_each ? all.subspan(copy, 1) : all;
                prerequisites.insert(prerequisites.end(), own.begin(), own.end());
            }
            mend.added_dependencies.emplace_back(dependants[copy], std::move(prerequisites));
        }
        mend.advice += fmt::format(
            "{}{}", mend.advice.empty() ? "" : ", and ",
            advise_dependency(scenario_, subject, name_of_copies(scenario_, subject), texts));
        return true;
    }

    void add_dependency_mend(bool is_wide) {
        OrderMend mend{.attempt = fmt::format("making {} wait for {}", names_of(subjects_),
                                              names_of(writers_))};
        // If the writer depends on the subject, that has to go first, or the mend makes a cycle.
        const std::vector<Dependency>& opposing = conflict_.advice.opposing_chain;
        const auto written = std::ranges::find_if(opposing, [](const Dependency& link) {
            return link.edge.cause == EdgeCause::Declared && is_removable(link.edge);
        });
        if (written != opposing.end()) {
            mend.removed_dependency = written->edge.place;
            mend.attempt += ", and not the other way round";
            mend.advice = fmt::format("remove the dependency of {} on {} ({})",
                                      name_of_copies(scenario_, written->dependant),
                                      name_of_copies(scenario_, written->edge.prerequisite),
                                      scenario_.source.describe_line(written->edge.place));
        }
        for (const ObjectId subject : subjects_) {
            if (!add_dependencies(subject, is_wide, mend)) {
                return;
            }
        }
        if (mends_.empty() || mends_.back().advice != mend.advice) {
            mends_.push_back(std::move(mend));
        }
    }

    void add_group_mend(const std::set<ObjectId>& declarations, TickGroup group) {
        OrderMend mend{
            .advice = fmt::format("give {} 'group: {}'", names_of(declarations), word_for(group)),
            .attempt = fmt::format("moving {} to {}", names_of(declarations), word_for(group)),
            .group = group};
        for (const ObjectId declaration : declarations) {
            const std::vector<ObjectId> copies = all_copies(scenario_, declaration);
            mend.regrouped.insert(mend.regrouped.end(), copies.begin(), copies.end());
        }
        mends_.push_back(std::move(mend));
    }

    const Scenario& scenario_;
    const AccessConflict& conflict_;
    std::set<ObjectId> subjects_;  // Declarations, each by its first copy.
    std::set<ObjectId> writers_;
    std::vector<OrderMend> mends_;
};

void remove_declared_edges(Scenario& scenario, SourceOffset place) {
    for (const ObjectId tick : scenario.ticks.ids()) {
        const std::span<const Edge> list = scenario.edges[scenario.ticks[tick].prerequisites];
        const auto goes = [&](const Edge& edge) {
            return edge.place == place && is_removable(edge);
        };
        if (std::ranges::any_of(list, goes)) {
            std::vector<Edge> edges(list.begin(), list.end());
            std::erase_if(edges, goes);
            scenario.ticks[tick].prerequisites = scenario.edges.add(edges);
        }
    }
}

}  // namespace

void OrderMend::apply(Scenario& scenario) const {
    if (removed_dependency) {
        remove_declared_edges(scenario, *removed_dependency);
    }
    IdVector<ObjectId, std::optional<ObjectId>> last_listed_by(scenario.ticks.size());
    std::vector<Edge> edges;
    for (const auto& [tick, prerequisites] : added_dependencies) {
        const ObjectId dependant = tick;
        const auto add = [&](const Edge& edge) {
            if (std::exchange(last_listed_by[edge.prerequisite], dependant) != dependant) {
                edges.push_back(edge);
            }
        };
        // As if written at the end of its `depends_on`, which comes before the engine's own edges.
        const std::span<const Edge> list = scenario.edges[scenario.ticks[dependant].prerequisites];
        const auto hidden = std::ranges::find_if(
            list, [](const Edge& edge) { return edge.cause != EdgeCause::Declared; });
        edges.clear();
        std::for_each(list.begin(), hidden, add);
        for (const ObjectId prerequisite : prerequisites) {
            if (prerequisite != dependant) {
                add({prerequisite, scenario.ticks[dependant].place});
            }
        }
        std::for_each(hidden, list.end(), add);
        scenario.ticks[dependant].prerequisites = scenario.edges.add(edges);
    }
    for (const ObjectId tick : regrouped) {
        scenario.ticks[tick].settings.group = group;
    }
}

std::vector<OrderMend> possible_mends(const Scenario& scenario, const AccessConflict& conflict) {
    return MendFinder(scenario, conflict).find();
}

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
