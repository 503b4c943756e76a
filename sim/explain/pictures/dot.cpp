// One frame's dependency graph, for Graphviz.
#include "sim/explain/pictures/pictures.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"
#include "sim/explain/pictures/page.hpp"
#include "sim/model/spawning.hpp"

namespace ticksim {
namespace {

constexpr std::string_view kDotDefaults = R"(  rankdir=LR; newrank=true; labelloc=t; nodesep=0.35;
  graph [fontname="Helvetica", fontsize=12];
  node [fontname="Helvetica", fontsize=11, shape=box, style="rounded,filled", color="#445066"];
  edge [fontname="Helvetica", fontsize=9, color="#222b38"];
)";

constexpr std::string_view kDotKey =
    R"(An arrow leads from a prerequisite to its dependant.\n)"
    R"(Solid: declared. Dashed blue: hidden. Dotted grey: ignored. Bold red: closes a cycle.)";
constexpr std::string_view kDroppedKey =
    R"(\nPale dotted: dropped, because one side can never tick.)";
constexpr std::string_view kLinkKey = R"(\nOrange, from writer to reader: a finding of lint.)";

// In a label Graphviz gives a meaning to backslashes and to HTML's entities.
std::string dot_text(std::string_view text) {
    static constexpr std::array<Escape, 3> kEscapes{
        {{'"', "\\\""}, {'\\', "\\\\"}, {'&', "&amp;"}}};
    return escaped(printable(text), kEscapes);
}

std::string_view hidden_cause(EdgeCause cause) {
    switch (cause) {
        case EdgeCause::Attachment:
            return "attachment";
        case EdgeCause::Movement:
        case EdgeCause::Moved:
            return "movement";
        case EdgeCause::CharacterMovement:
            return "character movement";
        case EdgeCause::Controller:
            return "controller";
        case EdgeCause::Base:
            return "base";
        case EdgeCause::EngineTick:
            return "engine tick";
        case EdgeCause::Declared:
        case EdgeCause::Event:
            break;
    }
    return {};
}

bool includes_frame(const FrameSet& frames, FrameNumber frame) {
    return std::ranges::any_of(frames.ranges(),
                               [frame](FrameRange range) { return range.contains(frame); });
}

// Keeps the frame of a graph, with its reasons.
struct KeptFrame final : Observer {
    explicit KeptFrame(const GraphChoice& graph) : choice(graph) {}

    bool before_frame(FrameNumber number) override { return number == choice.frame; }
    void on_frame(Run& run) override {
        if (run.frame().number != choice.frame) {
            return;
        }
        frame = run.frame();
        reasons = run.reasons();
        keep_those_in_frame(run);
        if (choice.only) {
            only = asked_for(run);
        }
    }

    // Of a class, a pattern stands for those that are alive in the frame.
    std::vector<ObjectId> asked_for(Run& run) const {
        std::vector<ObjectId> ids = run.world().living(*choice.only);
        for (const Match& match : run.scenario().matches[*choice.only]) {
            if (!match.is_template) {
                ids.push_back(match.id);
            }
        }
        const MatchLookup lookup(run.scenario(), *choice.only);
        for (const TickRecord& tick : frame.ticks) {
            if (lookup.contains(tick.tick)) {
                ids.push_back(tick.tick);
            }
        }
        for (const ObjectId id : ids) {
            run.world().keep(id);
        }
        return ids;
    }

    const GraphChoice& choice;
    Frame frame;
    Reasons reasons;
    std::optional<std::vector<ObjectId>> only;
};

class DotWriter {
public:
    DotWriter(const Scenario& scenario, const KeptFrame& kept, const std::vector<Finding>& findings,
              ByteSink& sink)
        : scenario_(scenario),
          frame_(kept.frame),
          reasons_(kept.reasons),
          sink_(sink),
          nodes_(scenario_.ticks.size()) {
        for (const Finding& finding : findings) {
            note_finding(finding);
        }
    }

    // With `only`, the graph holds just those functions and their neighbours.
    void choose(const std::optional<std::vector<ObjectId>>& only) {
        for (const ObjectId id : only.value_or(std::vector<ObjectId>{})) {
            nodes_[id].is_asked_for = nodes_[id].is_drawn = true;
        }
        for (const TickRecord& tick : frame_.ticks) {
            ++nodes_[tick.tick].calls;
            nodes_[tick.tick].is_drawn |= !only;
        }
        const auto draw_ends = [&](ObjectId a, ObjectId b) {
            if (!only || nodes_[a].is_asked_for || nodes_[b].is_asked_for) {
                nodes_[a].is_drawn = nodes_[b].is_drawn = true;
            }
        };
        for_each_edge([&](const Visit& visit, const EdgeReason& reason) {
            draw_ends(visit.tick, reason.edge.prerequisite);
        });
        for (const auto& [code, pair] : links_) {
            draw_ends(pair->writer, pair->reader);
        }
        for (const DroppedEdge& dropped : dropped_edges_in_play()) {
            if (!frame_.paused &&
                nodes_[dropped.dependant].calls + nodes_[dropped.edge.prerequisite].calls > 0) {
                dropped_edges_.push_back(dropped);
                draw_ends(dropped.dependant, dropped.edge.prerequisite);
            }
        }
    }

    void write(std::string_view options) {
        sink_.write(fmt::format("digraph ticks {{\n{}  label=\"F{}{}\\n{}{}{}\";\n", kDotDefaults,
                                scenario_.clock.describe(frame_.number).substr(1),
                                options.empty() ? "" : ", with " + dot_text(options),
                                frame_.paused ? "Paused, so no dependency applies." : kDotKey,
                                dropped_edges_.empty() ? "" : kDroppedKey,
                                links_.empty() ? "" : kLinkKey));
        // Graphviz stacks clusters from the bottom up, and the first group should be on top.
        auto steps = all_of_enum<Step>();
        std::ranges::reverse(steps);
        for (const Step step : steps) {
            write_cluster(word_for(step), word_for(step), ticking_nodes(step));
        }
        write_cluster("idle", "did not tick", idle_nodes());
        for_each_edge([this](const Visit& visit, const EdgeReason& reason) {
            write_edge(reason.edge.prerequisite, visit.tick, edge_looks(visit, reason));
        });
        for (const auto& [dependant, edge] : dropped_edges_) {
            write_edge(edge.prerequisite, dependant,
                       looks_of("dropped", "#98a2b1", "style=dotted, arrowhead=odot",
                                origin_label(edge) + "dropped"));
        }
        for (const auto& [code, pair] : links_) {
            write_edge(
                pair->writer, pair->reader,
                looks_of(word_for(code), "#c25e00", "penwidth=2, arrowhead=vee, constraint=false",
                         fmt::format("{}: {}", word_for(code), dot_text(pair->value))));
        }
        sink_.write("}\n");
    }

private:
    struct Node {
        std::uint32_t calls = 0;  // A timer can fire many times.
        bool is_asked_for = false;
        bool is_drawn = false;
        bool is_written = false;
    };

    // A spawned class lists its dropped edges once, so they are made here for each of its actors
    // that ticked.
    std::vector<DroppedEdge> dropped_edges_in_play() const {
        std::vector<DroppedEdge> edges = scenario_.dropped_edges;
        std::erase_if(edges, [this](const DroppedEdge& edge) {
            return is_from_class(scenario_, edge.dependant);
        });
        std::set<ActorId> copies;
        for (const TickRecord& tick : frame_.ticks) {
            const std::optional<ActorId> actor = scenario_.ticks[tick.tick].actor;
            if (is_from_class(scenario_, tick.tick) && copies.insert(*actor).second) {
                const std::vector<DroppedEdge> own = dropped_edges_of(scenario_, *actor);
                edges.insert(edges.end(), own.begin(), own.end());
            }
        }
        return edges;
    }

    // A finding about two ticks is an arrow, and any other is a line in the box of each subject.
    void note_finding(const Finding& finding) {
        for (const AccessPair& pair : finding.pairs) {
            if (includes_frame(pair.frames, frame_.number)) {
                links_.emplace_back(finding.code, &pair);
            }
        }
        if (finding.pairs.empty() && includes_frame(finding.frames, frame_.number)) {
            for (const ObjectId subject : finding.subjects) {
                codes_of_nodes_[subject].insert(finding.code);
            }
        }
    }

    void write_edge(ObjectId from, ObjectId to, std::string_view looks) {
        if (nodes_[from].is_drawn && nodes_[to].is_drawn) {
            sink_.write(fmt::format("  n{} -> n{} [{}];\n", index_of(from), index_of(to), looks));
        }
    }

    template <class Act>
    void for_each_edge(Act act) const {
        for (const Visit& visit : reasons_.visits) {
            for (const EdgeReason& reason : reasons_.edges[visit.edges]) {
                act(visit, reason);
            }
        }
    }

    std::string node_line(ObjectId id, std::string note, std::string looks) {
        nodes_[id].is_written = true;
        // A finding about a class's template is about each of its copies.
        std::set<FindingCode> codes = codes_of_nodes_[id];
        codes.merge(std::set(codes_of_nodes_[template_of(scenario_, id)]));
        if (!codes.empty()) {
            for (const FindingCode code : codes) {
                note += fmt::format("\\n[{}]", word_for(code));
            }
            looks += R"(, class="finding", color="#c25e00", peripheries=2)";
        }
        return fmt::format("    n{} [label=\"{}{}\", {}{}];\n", index_of(id),
                           dot_text(scenario_.names[id]), note, looks,
                           nodes_[id].is_asked_for ? ", penwidth=2.5" : "");
    }

    bool is_wanted(ObjectId id) const { return nodes_[id].is_drawn && !nodes_[id].is_written; }

    std::string ticking_nodes(Step step) {
        std::string lines;
        for (std::size_t place = 0; place < frame_.ticks.size(); ++place) {
            const TickRecord& tick = frame_.ticks[place];
            if (tick.step == step && is_wanted(tick.tick)) {
                const std::uint32_t calls = nodes_[tick.tick].calls;
                lines += node_line(tick.tick,
                                   fmt::format("\\n#{}{}", place + 1,
                                               calls > 1 ? fmt::format(", {} calls", calls) : ""),
                                   fmt::format("fillcolor=\"{}\"", colour_of(step)));
            }
        }
        return lines;
    }

    std::string idle_nodes() {
        std::vector<ObjectId> idle;
        for (const ObjectId id : scenario_.ticks.ids()) {
            if (is_wanted(id)) {
                idle.push_back(id);
            }
        }
        std::ranges::sort(idle, {},
                          [this](ObjectId id) { return declaration_order(scenario_, id); });
        std::string lines;
        for (const ObjectId id : idle) {
            lines += node_line(id, "", R"(style="rounded,dashed", fontcolor="#5b6675")");
        }
        return lines;
    }

    void write_cluster(std::string_view id, std::string_view label, const std::string& nodes) {
        constexpr std::string_view kLooks =
            R"(style="rounded,filled"; color="#c9d0da"; fillcolor="#f5f7fa";)";
        if (!nodes.empty()) {
            sink_.write(fmt::format("  subgraph cluster_{} {{\n    label=\"{}\"; {}\n{}  }}\n", id,
                                    label, kLooks, nodes));
        }
    }

    static std::string origin_label(const Edge& edge) {
        return is_hidden_edge(edge) ? fmt::format("hidden: {}\\n", hidden_cause(edge.cause)) : "";
    }

    static std::string looks_of(std::string_view kind, std::string_view colour,
                                std::string_view line, std::string_view label) {
        return fmt::format(R"(class="{0}", color="{1}", fontcolor="{1}", {2}, label="{3}")", kind,
                           colour, line, label);
    }

    static std::string edge_looks(const Visit& visit, const EdgeReason& reason) {
        const std::string origin = origin_label(reason.edge);
        if (reason.outcome == EdgeOutcome::ClosedCycle) {
            return looks_of("cycle", "#c62828", "penwidth=2.5, arrowhead=tee",
                            fmt::format("{}{}", origin, why_not_waited(reason.outcome)));
        }
        if (reason.outcome != EdgeOutcome::Waited || !visit.has_task) {
            return looks_of("ignored", "#6b7685", "style=dotted, arrowhead=empty",
                            fmt::format("{}ignored: {}", origin,
                                        visit.has_task ? why_not_waited(reason.outcome)
                                                       : "the dependant is cooling"));
        }
        return origin.empty() ? R"(class="declared")"
                              : looks_of("hidden", "#1d5fc2", "style=dashed", origin);
    }

    const Scenario& scenario_;
    const Frame& frame_;
    const Reasons& reasons_;
    ByteSink& sink_;
    IdVector<ObjectId, Node> nodes_;
    std::vector<DroppedEdge> dropped_edges_;  // Those with an end that ticked.
    std::vector<std::pair<FindingCode, const AccessPair*>> links_;
    std::map<ObjectId, std::set<FindingCode>> codes_of_nodes_;
};

}  // namespace

RunReport write_frame_graph(const Scenario& scenario, Luck luck, const GraphChoice& choice,
                            const LintOptions& lint_options, ByteSink& sink) {
    KeptFrame kept(choice);
    Run run(scenario, luck);
    RunReport report = judge(run.watch(kept), lint_options);
    DotWriter writer(run.scenario(), kept, report.findings, sink);
    writer.choose(kept.only);
    writer.write(choice.options);
    return report;
}

}  // namespace ticksim
