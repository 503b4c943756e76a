// `skeletal-mesh-moved` and `ticks-while-inactive`.
#include <algorithm>
#include <array>
#include <map>

#include "sim/judge/lint/copies.hpp"
#include "sim/judge/lint/lint.hpp"

namespace ticksim {
namespace {

bool is_skeletal_mesh(const ObjectDeclaration& tick) {
    return tick.component_kind == ComponentKind::SkeletalMesh;
}

class ComponentCheck final : public Observer {
public:
    explicit ComponentCheck(LintContext& context) : context_(context), scenario_(context.scenario) {
        for (const ObjectDeclaration& tick : scenario_.ticks) {
            is_meant_to_be_off_.add(!tick.auto_activate.value_or(true));
            has_work_ = has_work_ || tick.auto_activate == false || is_skeletal_mesh(tick);
        }
        has_work_ = has_work_ ||
                    std::ranges::count(scenario_.events, Action::Deactivate, &Event::action) > 0;
    }

    bool before_frame(FrameNumber /*frame*/) override { return has_work_; }

    void on_frame(Run& run) override {
        if (!has_work_) {
            return;
        }
        is_meant_to_be_off_.grow_to(scenario_.ticks.size());
        for (const ObjectId id : run.frame().spawned_ids) {
            is_meant_to_be_off_[id] = scenario_.ticks[id].auto_activate == false;
            ignored_deactivates_.erase(id);
        }
        judge_activation(run.reasons(), run.frame().number);
        for (const Visit& visit : run.reasons().visits) {
            // Joining late moves it too, but only in the frame that it joins in.
            if (visit.has_task && visit.group > visit.own_group &&
                visit.earliest_open <= visit.own_group &&
                is_skeletal_mesh(scenario_.ticks[visit.tick])) {
                context_.log.report({FindingCode::SkeletalMeshMoved,
                                     scenario_.ticks[visit.tick].place,
                                     {visit.tick}},
                                    run.frame().number, [&](Finding& finding) {
                                        describe_moved_mesh(visit, run.view().dependencies(),
                                                            finding);
                                    });
            }
        }
    }

private:
    // A component can be activated or deactivated between two ticks, so it takes them in turn.
    void judge_activation(const Reasons& reasons, FrameNumber frame) {
        std::size_t next_change = 0;
        const auto note_changes_before = [&](std::size_t end) {
            for (; next_change < end; ++next_change) {
                note_change(reasons.changes[next_change]);
            }
        };
        for (const Turn& turn : reasons.turns) {
            note_changes_before(turn.changes_before);
            if (turn.ticked && is_meant_to_be_off_[turn.tick]) {
                report_inactive(turn.tick, frame);
            }
        }
        note_changes_before(reasons.changes.size());
    }

    void note_change(const WorldChange& change) {
        if (change.kind == ChangeKind::DeactivateIgnored) {
            is_meant_to_be_off_[*change.tick] = true;
            ignored_deactivates_.try_emplace(*change.tick, *change.cause.event);
        } else if (change.kind == ChangeKind::Activated || change.kind == ChangeKind::Disabled) {
            // Whoever enables its tick after this means it to tick, active or not.
            is_meant_to_be_off_[*change.tick] = false;
            ignored_deactivates_.erase(*change.tick);
        }
    }

    void report_inactive(ObjectId tick, FrameNumber frame) {
        const auto deactivate = ignored_deactivates_.find(tick);
        const bool is_after_deactivate = deactivate != ignored_deactivates_.end();
        const SourceOffset place = is_after_deactivate ? scenario_.events[deactivate->second].place
                                                       : scenario_.ticks[tick].auto_activate_place;
        context_.log.report(
            {FindingCode::TicksWhileInactive, place, {tick}}, frame,
            [&](Finding& finding) { describe_inactive(tick, is_after_deactivate, finding); });
    }

    void describe_inactive(ObjectId tick, bool is_after_deactivate, Finding& finding) const {
        const std::string& name = scenario_.names[tick];
        finding.names = {name};
        if (is_after_deactivate) {
            finding.message =
                fmt::format("{} goes on ticking after this deactivate, which did nothing", name);
            finding.notes = {
                "it was inactive already, and deactivating disables only an active component's "
                "tick"};
            finding.help = fmt::format("use disable_tick, or give {} 'auto_activate: true'",
                                       name_of_copies(scenario_, tick));
        } else {
            finding.message = fmt::format(
                "{} ticks while it is inactive, in spite of 'auto_activate: false'", name);
            finding.notes = {
                "the engine ticks a component whose tick is enabled, whether it is active or not"};
            finding.help = scenario_.ticks[tick].settings.start_enabled
                               ? fmt::format(
                                     "give the tick of {} 'start_enabled: false'; activating it "
                                     "enables the tick",
                                     name_of_copies(scenario_, tick))
                               : "start it with activate, which also enables its tick";
        }
    }

    void describe_moved_mesh(const Visit& visit, const Dependencies& dependencies,
                             Finding& finding) const {
        finding.names = {scenario_.names[visit.tick]};
        finding.message = fmt::format(
            "the skeletal mesh {} is moved out of its group, from {} to {}, which costs it "
            "parallel animation",
            finding.names.front(), word_for(visit.own_group), word_for(visit.group));
        const std::vector<Dependency> chain = dependencies.moved_by(visit.tick);
        for (const Dependency& link : chain) {
            finding.notes.push_back(describe(scenario_, link));
        }
        finding.help =
            fmt::format("let it wait only for what runs by {}, or allow this if the cost is meant",
                        word_for(visit.own_group));
        if (!chain.empty()) {
            finding.notes.back() +=
                fmt::format(", which runs in {}",
                            word_for(dependencies.visit_of(chain.back().edge.prerequisite)->group));
        }
    }

    LintContext& context_;
    const Scenario& scenario_;
    bool has_work_ = false;  // Without such components, the run need record no reasons.

    // Inactive by `auto_activate: false` or a deactivate. Most components are never activated and
    // tick all the same, which is no fault.
    IdVector<ObjectId, bool> is_meant_to_be_off_;
    std::map<ObjectId, EventId> ignored_deactivates_;
};

}  // namespace

std::unique_ptr<Observer> make_component_check(LintContext& context) {
    return std::make_unique<ComponentCheck>(context);
}

}  // namespace ticksim
