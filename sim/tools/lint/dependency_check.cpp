// `cycle`, `dropped-dependency` and `dependency-ignored-in-pause`.
#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/model/phrases.hpp"
#include "sim/tools/lint/check.hpp"

namespace ticksim {
namespace {

// Functions that all depend on each other, however many cycles they make.
struct Knot {
    std::vector<TickId> members;

    // The link that the finding stands on. It must not depend on which link gave way, and one that
    // the author wrote is the likeliest to be wrong.
    std::optional<Dependency> anchor;

    void consider(const Dependency& link) {
        const auto rank = [](const Edge& edge) {
            return std::pair(edge.cause > EdgeCause::Event, edge.place);
        };
        if (!anchor || rank(link.edge) < rank(anchor->edge)) {
            anchor = link;
        }
    }
};

class DependencyCheck final : public LintCheck {
public:
    explicit DependencyCheck(const LintContext& context)
        : context_(context), scenario_(context.scenario) {
        for (const auto& [dependant, edge] : scenario_.dropped_edges) {
            // The engine's hidden edges are dropped all the time, and their author meant nothing.
            if (edge.cause == EdgeCause::Declared) {
                note_dropped(dependant, edge, std::nullopt);
            }
        }
    }

    void on_frame(FrameView& view, const WorldState& /*world*/) override {
        const Frame& frame = view.frame();
        for (const EventRecord& event : frame.events) {
            if (event.depends_on && event.ignored == Ignored::CannotTick) {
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

    // Where the prerequisite sits the pause out, there is no order to lose.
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
        finding.notes = {fmt::format("in frame {}, {} runs {}", view.frame().number, dependant,
                                     holds ? "after it only by luck" : "first")};
        finding.mend = fmt::format(
            "while paused, call the work of {} from the tick of {}, or make {} a tickable, which "
            "runs after all tick functions",
            dependant, prerequisite, dependant);
        finding.names = {dependant, prerequisite};
    }

    // Labels each visit with its knot.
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
        std::map<Graph::Node, Knot> knots;
        for (const CycleRecord& cycle : frame.cycles) {
            knots[labels[node_of(cycle.tick)]];
        }
        for (const Visit& visit : reasons.visits) {
            const auto knot = knots.find(labels[node_of(visit.tick)]);
            if (knot == knots.end()) {
                continue;
            }
            knot->second.members.push_back(visit.tick);
            for (const EdgeReason& reason : reasons.edges[visit.edges]) {
                const TickId other = reason.edge.prerequisite;
                if (dependencies.visit_of(other) != nullptr &&
                    labels[node_of(other)] == knot->first) {
                    knot->second.consider({visit.tick, reason.edge, reason.outcome});
                }
            }
        }
        for (const auto& [label, knot] : knots) {
            if (!context_.allowances.accept(LintCode::Cycle, knot.members)) {
                LintFinding& finding = context_.findings.note(
                    LintCode::Cycle, knot.anchor->edge.place, knot.anchor->dependant, frame.number);
                if (finding.message.empty()) {
                    describe_cycle(knot, frame.number, finding);
                }
            }
        }
    }

    void describe_cycle(const Knot& knot, FrameNumber frame, LintFinding& finding) const {
        const Dependency& anchor = *knot.anchor;
        std::vector<Dependency> links;
        if (anchor.edge.prerequisite != anchor.dependant) {
            links = context_.dependencies.planned_path(anchor.edge.prerequisite, anchor.dependant);
        }
        links.insert(links.begin(), anchor);
        for (const Dependency& link : links) {
            finding.names.push_back(scenario_.names[link.dependant]);
            finding.notes.push_back(describe(scenario_, link));
            if (link.outcome == EdgeOutcome::ClosedCycle) {
                finding.notes.back() += fmt::format(", which is ignored in frame {}", frame);
            }
        }
        if (knot.members.size() > links.size()) {
            finding.notes.push_back(
                fmt::format("further cycles tie in {}",
                            counted(knot.members.size() - links.size(), "more function")));
        }
        finding.message = fmt::format("dependency cycle through {}", listed(finding.names));
        const bool has_movement = std::ranges::any_of(
            links, [](const Dependency& link) { return link.edge.cause == EdgeCause::Movement; });
        finding.mend = fmt::format(
            "remove one link, since which one gives way is luck{}",
            has_movement ? "; 'tick_before_owner: false' removes a movement component's" : "");
    }

    LintContext context_;
    const Scenario& scenario_;
};

}  // namespace

std::unique_ptr<LintCheck> make_dependency_check(const LintContext& context) {
    return std::make_unique<DependencyCheck>(context);
}

}  // namespace ticksim
