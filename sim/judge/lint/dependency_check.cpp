// `cycle`, `dropped-dependency` and `dependency-ignored-in-pause`.
#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/judge/lint/lint.hpp"
#include "sim/model/phrases.hpp"

namespace ticksim {
namespace {

constexpr std::size_t kMostDependenciesShown = 50;

// Tick functions that all depend on each other, however many cycles they make: a strongly
// connected component of the dependencies.
struct CycleGroup {
    std::vector<ObjectId> members;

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

// Whether the declared dependencies have a cycle, or an event could close one.
bool may_have_cycle(const Scenario& scenario) {
    if (std::ranges::any_of(scenario.events, [](const Event& event) {
            return !spec_of(event.action).prerequisite.name.empty() &&
                   event.action != Action::RemoveDependency;
        })) {
        return true;
    }
    Graph graph;
    std::vector<Graph::Node> targets;
    for (const ObjectDeclaration& tick : scenario.ticks) {
        targets.clear();
        for (const Edge& edge : scenario.edges[tick.prerequisites]) {
            targets.push_back(index_of(edge.prerequisite));
        }
        graph.add_node(targets);
    }
    const std::vector<Graph::Node> labels = strong_components(graph);
    for (Graph::Node node = 0; node < labels.size(); ++node) {
        if (std::ranges::any_of(graph.edges_of(node),
                                [&](Graph::Node other) { return labels[other] == labels[node]; })) {
            return true;
        }
    }
    return false;
}

class DependencyCheck final : public Observer {
public:
    explicit DependencyCheck(LintContext& context)
        : context_(context),
          scenario_(context.scenario),
          may_have_cycle_(may_have_cycle(scenario_)) {
        for (const auto& [dependant, edge] : scenario_.dropped_edges) {
            // The engine's hidden edges are dropped all the time, and nobody asked for those.
            if (edge.cause == EdgeCause::Declared) {
                note_dropped(dependant, edge, FrameSet({1, scenario_.frames}));
            }
        }
    }

    bool before_frame(FrameNumber /*frame*/) override { return may_have_cycle_; }

    void on_frame(Run& run) override {
        const Frame& frame = run.frame();
        for (const EventRecord& event : frame.events) {
            if (event.action == Action::AddDependency && event.ignored == Ignored::CannotTick) {
                note_dropped(*event.target,
                             {*event.depends_on, scenario_.events[*event.event].place},
                             frame.number);
            }
        }
        if (frame.paused) {
            note_ignored_in_pause(run.view(), run.world());
        }
        if (!frame.cycles.empty()) {
            dependencies_ = &run.view().dependencies();
            note_cycles(frame);
        }
    }

private:
    template <class Frames>
    void note_dropped(ObjectId dependant, const Edge& edge, const Frames& frames) {
        context_.log.report(
            {FindingCode::DroppedDependency, edge.place, {dependant, edge.prerequisite}}, frames,
            [&](Finding& finding) {
                const Diagnostic dropped = describe_dropped(scenario_, dependant, edge);
                finding.message = dropped.message;
                finding.help = dropped.help;
                finding.names = {scenario_.names[dependant], scenario_.names[edge.prerequisite]};
            });
    }

    // If the prerequisite does not tick in the pause, there is no order to lose.
    void note_ignored_in_pause(FrameView& view, const World& world) {
        for (const TickRecord& record : view.frame().ticks) {
            for (const Edge& edge : world.prerequisites(record.tick)) {
                if (edge.prerequisite != record.tick &&
                    view.first_tick_of(edge.prerequisite) != kNoIndex) {
                    context_.log.report({FindingCode::DependencyIgnoredInPause,
                                         edge.place,
                                         {record.tick, edge.prerequisite}},
                                        view.frame().number, [&](Finding& finding) {
                                            describe_pause({record.tick, edge}, view, finding);
                                        });
                }
            }
        }
    }

    void describe_pause(const Dependency& link, FrameView& view, Finding& finding) const {
        const std::string& dependant = scenario_.names[link.dependant];
        const std::string& prerequisite = scenario_.names[link.edge.prerequisite];
        const bool holds =
            view.first_tick_of(link.edge.prerequisite) < view.first_tick_of(link.dependant);
        finding.message = fmt::format("{}, but both tick in a pause, which ignores dependencies",
                                      describe(scenario_, link));
        finding.notes = {fmt::format("in {}, {} runs {}",
                                     scenario_.clock.describe(view.frame().number), dependant,
                                     holds ? "after it only by luck" : "first")};
        finding.help = fmt::format(
            "while paused, call the work of {} from the tick of {}, or make {} a tickable, which "
            "runs after all tick functions",
            dependant, prerequisite, dependant);
        finding.names = {dependant, prerequisite};
    }

    // Labels each visit with its strongly connected component.
    std::vector<Graph::Node> label_visits() const {
        const Reasons& reasons = dependencies_->reasons();
        Graph graph;
        std::vector<Graph::Node> targets;
        for (const Visit& visit : reasons.visits) {
            targets.clear();
            for (const EdgeReason& reason : reasons.edges[visit.edges]) {
                if (dependencies_->visit_of(reason.edge.prerequisite) != nullptr) {
                    targets.push_back(node_of(reason.edge.prerequisite));
                }
            }
            graph.add_node(targets);
        }
        return strong_components(graph);
    }

    Graph::Node node_of(ObjectId tick) const {
        return static_cast<Graph::Node>(dependencies_->visit_of(tick) -
                                        dependencies_->reasons().visits.data());
    }

    void note_cycles(const Frame& frame) {
        const Dependencies& dependencies = *dependencies_;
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
                const ObjectId other = reason.edge.prerequisite;
                if (dependencies.visit_of(other) != nullptr &&
                    labels[node_of(other)] == group->first) {
                    group->second.consider({visit.tick, reason.edge, reason.outcome});
                }
            }
        }
        for (auto& entry : groups) {
            CycleGroup& group = entry.second;
            std::iter_swap(group.members.begin(),
                           std::ranges::find(group.members, group.reported->dependant));
            context_.log.report(
                {FindingCode::Cycle, group.reported->edge.place, group.members}, frame.number,
                [&](Finding& finding) { describe_cycle(group, frame.number, finding); });
        }
    }

    void describe_cycle(const CycleGroup& group, FrameNumber frame, Finding& finding) const {
        const Dependency& reported = *group.reported;
        std::vector<Dependency> links;
        if (reported.edge.prerequisite != reported.dependant) {
            links = dependencies_->planned_path(reported.edge.prerequisite, reported.dependant);
        }
        links.insert(links.begin(), reported);
        for (const Dependency& link :
             std::span(links).first(std::min(links.size(), kMostDependenciesShown))) {
            finding.names.push_back(scenario_.names[link.dependant]);
            finding.notes.push_back(describe(scenario_, link));
            if (link.outcome == EdgeOutcome::ClosedCycle) {
                finding.notes.back() +=
                    fmt::format(", which is ignored in {}", scenario_.clock.describe(frame));
            }
        }
        if (links.size() > kMostDependenciesShown) {
            finding.notes.push_back(fmt::format(
                "and so on for {}", counted(links.size() - kMostDependenciesShown, "more link")));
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
            finding.help = "remove one link, since which one gives way is luck";
        } else if (removable.empty()) {
            finding.help =
                "the engine adds each of these links, so change what is attached to or controlled "
                "by what";
        } else {
            finding.help = fmt::format(
                "remove {} dependency of {}; the engine adds the rest, and which link gives way is "
                "luck",
                removable.size() == 1 ? "the" : "one", listed(removable));
        }
    }

    LintContext& context_;
    const Scenario& scenario_;
    bool may_have_cycle_;
    const Dependencies* dependencies_ = nullptr;  // Of a frame with a cycle.
};

}  // namespace

std::unique_ptr<Observer> make_dependency_check(LintContext& context) {
    return std::make_unique<DependencyCheck>(context);
}

}  // namespace ticksim
