// `cycle`, `dropped-dependency` and `dependency-ignored-in-pause`.
#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/model/phrases.hpp"
#include "sim/tools/lint/check.hpp"

namespace ticksim {
namespace {

// Tick functions that all depend on each other, however many cycles they make: a strongly
// connected component of the dependencies.
struct CycleGroup {
    std::vector<TickId> members;

    // The link whose line the finding is reported on: the first that the author wrote, which is the
    // likeliest to be wrong. It does not depend on which link happened to give way.
    std::optional<Dependency> reported;

    void consider(const Dependency& link) {
        const auto rank = [](const Edge& edge) {
            return std::pair(edge.cause > EdgeCause::Event, edge.place);
        };
        if (!reported || rank(link.edge) < rank(reported->edge)) {
            reported = link;
        }
    }
};

class DependencyCheck final : public LintCheck {
public:
    explicit DependencyCheck(const LintContext& context)
        : context_(context), scenario_(context.scenario) {
        for (const auto& [dependant, edge] : scenario_.dropped_edges) {
            // The engine's hidden edges are dropped all the time, and nobody asked for those.
            if (edge.cause == EdgeCause::Declared) {
                note_dropped(dependant, edge, std::nullopt);
            }
        }
    }

    void on_frame(FrameView& view, const WorldState& /*world*/) override {
        const Frame& frame = view.frame();
        for (const EventRecord& event : frame.events) {
            if (event.action == Action::AddDependency && event.ignored == Ignored::CannotTick) {
                note_dropped(*event.target,
                             {*event.depends_on, scenario_.events[*event.event].place},
                             frame.number);
            }
        }
        if (frame.paused) {
            note_ignored_in_pause(view);
        }
        if (!frame.cycles.empty()) {
            note_cycles(frame);
        }
    }

private:
    void note_dropped(TickId dependant, const Edge& edge, std::optional<FrameNumber> frame) {
        if (context_.allowances.accept(LintCode::DroppedDependency,
                                       std::array{dependant, edge.prerequisite})) {
            return;
        }
        LintFinding& finding = context_.findings.at(LintCode::DroppedDependency, edge.place);
        finding.subjects.insert(dependant);
        if (frame) {
            finding.frames.add(*frame);
        }
        if (finding.message.empty()) {
            const Diagnostic dropped = describe_dropped(scenario_, dependant, edge);
            finding.message = dropped.message;
            finding.mend = dropped.help;
            finding.names = {scenario_.names[dependant], scenario_.names[edge.prerequisite]};
            if (!frame) {
                finding.frames = FrameSet({1, scenario_.frames});
            }
        }
    }

    // If the prerequisite does not tick in the pause, there is no order to lose.
    void note_ignored_in_pause(FrameView& view) {
        constexpr LintCode kCode = LintCode::DependencyIgnoredInPause;
        for (const TickRecord& record : view.frame().ticks) {
            for (const Dependency& link : context_.dependencies.of(record.tick)) {
                const TickId other = link.edge.prerequisite;
                if (other == record.tick || view.first_tick_of(other) == kNoIndex ||
                    context_.allowances.accept(kCode, std::array{record.tick, other})) {
                    continue;
                }
                LintFinding& finding = context_.findings.note(kCode, link.edge.place, record.tick,
                                                              view.frame().number);
                if (finding.message.empty()) {
                    describe_pause(link, view, finding);
                }
            }
        }
    }

    void describe_pause(const Dependency& link, FrameView& view, LintFinding& finding) const {
        const std::string& dependant = scenario_.names[link.dependant];
        const std::string& prerequisite = scenario_.names[link.edge.prerequisite];
        const bool holds =
            view.first_tick_of(link.edge.prerequisite) < view.first_tick_of(link.dependant);
        finding.message = fmt::format("{}, but both tick in a pause, which ignores dependencies",
                                      describe(scenario_, link));
        finding.notes = {fmt::format("in {}, {} runs {}",
                                     scenario_.clock.describe(view.frame().number), dependant,
                                     holds ? "after it only by luck" : "first")};
        finding.mend = fmt::format(
            "while paused, call the work of {} from the tick of {}, or make {} a tickable, which "
            "runs after all tick functions",
            dependant, prerequisite, dependant);
        finding.names = {dependant, prerequisite};
    }

    // Labels each visit with its strongly connected component.
    std::vector<Graph::Node> label_visits() const {
        const Reasons& reasons = context_.dependencies.reasons();
        Graph graph;
        std::vector<Graph::Node> targets;
        for (const Visit& visit : reasons.visits) {
            targets.clear();
            for (const EdgeReason& reason : reasons.edges[visit.edges]) {
                if (context_.dependencies.visit_of(reason.edge.prerequisite) != nullptr) {
                    targets.push_back(node_of(reason.edge.prerequisite));
                }
            }
            graph.add_node(targets);
        }
        return strong_components(graph);
    }

    Graph::Node node_of(TickId tick) const {
        return static_cast<Graph::Node>(context_.dependencies.visit_of(tick) -
                                        context_.dependencies.reasons().visits.data());
    }

    void note_cycles(const Frame& frame) {
        const Dependencies& dependencies = context_.dependencies;
        const Reasons& reasons = dependencies.reasons();
        const std::vector<Graph::Node> labels = label_visits();
        std::map<Graph::Node, CycleGroup> groups;
        for (const CycleRecord& cycle : frame.cycles) {
            groups[labels[node_of(cycle.tick)]];
        }
        for (const Visit& visit : reasons.visits) {
            const auto group = groups.find(labels[node_of(visit.tick)]);
            if (group == groups.end()) {
                continue;
            }
            group->second.members.push_back(visit.tick);
            for (const EdgeReason& reason : reasons.edges[visit.edges]) {
                const TickId other = reason.edge.prerequisite;
                if (dependencies.visit_of(other) != nullptr &&
                    labels[node_of(other)] == group->first) {
                    group->second.consider({visit.tick, reason.edge, reason.outcome});
                }
            }
        }
        for (const auto& [label, group] : groups) {
            if (!context_.allowances.accept(LintCode::Cycle, group.members)) {
                LintFinding& finding =
                    context_.findings.note(LintCode::Cycle, group.reported->edge.place,
                                           group.reported->dependant, frame.number);
                if (finding.message.empty()) {
                    describe_cycle(group, frame.number, finding);
                }
            }
        }
    }

    void describe_cycle(const CycleGroup& group, FrameNumber frame, LintFinding& finding) const {
        const Dependency& reported = *group.reported;
        std::vector<Dependency> links;
        if (reported.edge.prerequisite != reported.dependant) {
            links =
                context_.dependencies.planned_path(reported.edge.prerequisite, reported.dependant);
        }
        links.insert(links.begin(), reported);
        for (const Dependency& link : links) {
            finding.names.push_back(scenario_.names[link.dependant]);
            finding.notes.push_back(describe(scenario_, link));
            if (link.outcome == EdgeOutcome::ClosedCycle) {
                finding.notes.back() +=
                    fmt::format(", which is ignored in {}", scenario_.clock.describe(frame));
            }
        }
        if (group.members.size() > links.size()) {
            finding.notes.push_back(
                fmt::format("further cycles tie in {}",
                            counted(group.members.size() - links.size(), "more function")));
        }
        finding.message = fmt::format("dependency cycle through {}", listed(finding.names));
        std::vector<std::string> removable;
        for (const Dependency& link : links) {
            if (is_removable(link.edge)) {
                removable.push_back(fmt::format("{} on {}", scenario_.names[link.dependant],
                                                scenario_.names[link.edge.prerequisite]));
            }
        }
        if (removable.size() == links.size()) {
            finding.mend = "remove one link, since which one gives way is luck";
        } else if (removable.empty()) {
            finding.mend =
                "the engine adds each of these links, so change what is attached to or controlled "
                "by what";
        } else {
            finding.mend = fmt::format(
                "remove {} dependency of {}; the engine adds the rest, and which link gives way is "
                "luck",
                removable.size() == 1 ? "the" : "one", listed(removable));
        }
    }

    LintContext context_;
    const Scenario& scenario_;
};

}  // namespace

std::unique_ptr<LintCheck> make_dependency_check(const LintContext& context) {
    return std::make_unique<DependencyCheck>(context);
}

}  // namespace ticksim
