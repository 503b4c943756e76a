#include "sim/tools/pictures/dot.hpp"

#include <algorithm>
#include <array>

#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"
#include "sim/tools/pictures/edge_words.hpp"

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
            return "movement";
        case EdgeCause::CharacterMovement:
            return "character movement";
        case EdgeCause::Controller:
            return "controller";
        default:
            return "engine tick";
    }
}

class DotWriter {
public:
    DotWriter(const Scenario& scenario, const Frame& frame, const Reasons& reasons, ByteSink& sink)
        : scenario_(scenario),
          frame_(frame),
          reasons_(reasons),
          sink_(sink),
          nodes_(scenario.ticks.size()) {}

    void choose(const std::vector<TickId>& only) {
        for (const TickId id : only) {
            nodes_[id].is_asked_for = nodes_[id].is_drawn = true;
        }
        for (const TickRecord& tick : frame_.ticks) {
            ++nodes_[tick.tick].calls;
            nodes_[tick.tick].is_drawn |= only.empty();
        }
        for_each_edge([&](const Visit& visit, const EdgeReason& reason) {
            Node& dependant = nodes_[visit.tick];
            Node& prerequisite = nodes_[reason.edge.prerequisite];
            if (only.empty() || dependant.is_asked_for || prerequisite.is_asked_for) {
                dependant.is_drawn = prerequisite.is_drawn = true;
            }
        });
    }

    void write() {
        sink_.write(fmt::format("digraph ticks {{\n{}  label=\"Frame {}\\n{}\";\n", kDotDefaults,
                                frame_.number,
                                frame_.paused ? "Paused, so no dependency applies." : kDotKey));
        // Graphviz stacks clusters from the bottom up, and the first group should be on top.
        auto steps = all_of_enum<Step>();
        std::ranges::reverse(steps);
        for (const Step step : steps) {
            write_cluster(word_for(step), word_for(step), ticking_nodes(step));
        }
        write_cluster("idle", "did not tick", idle_nodes());
        for_each_edge([this](const Visit& visit, const EdgeReason& reason) {
            if (nodes_[visit.tick].is_drawn && nodes_[reason.edge.prerequisite].is_drawn) {
                sink_.write(fmt::format("  n{} -> n{} [{}];\n", index_of(reason.edge.prerequisite),
                                        index_of(visit.tick), edge_looks(visit, reason)));
            }
        });
        sink_.write("}\n");
    }

private:
    struct Node {
        std::uint32_t calls = 0;  // A timer can fire many times.
        bool is_asked_for = false;
        bool is_drawn = false;
        bool is_written = false;
    };

    template <class Act>
    void for_each_edge(Act act) const {
        for (const Visit& visit : reasons_.visits) {
            for (const EdgeReason& reason : reasons_.edges[visit.edges]) {
                act(visit, reason);
            }
        }
    }

    std::string node_line(TickId id, std::string_view note, std::string_view looks) {
        nodes_[id].is_written = true;
        return fmt::format("    n{} [label=\"{}{}\", {}{}];\n", index_of(id),
                           dot_text(scenario_.names[id]), note, looks,
                           nodes_[id].is_asked_for ? ", penwidth=2.5" : "");
    }

    bool is_wanted(TickId id) const { return nodes_[id].is_drawn && !nodes_[id].is_written; }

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
        std::string lines;
        for (const TickId id : scenario_.ticks.ids()) {
            if (is_wanted(id)) {
                lines += node_line(id, "", R"(style="rounded,dashed", fontcolor="#5b6675")");
            }
        }
        return lines;
    }

    void write_cluster(std::string_view id, std::string_view label, const std::string& nodes) {
        if (!nodes.empty()) {
            sink_.write(fmt::format(
                "  subgraph cluster_{} {{\n    label=\"{}{}\n{}  }}\n", id, label,
                R"("; style="rounded,filled"; color="#c9d0da"; fillcolor="#f5f7fa";)", nodes));
        }
    }

    static std::string edge_looks(const Visit& visit, const EdgeReason& reason) {
        const bool is_hidden = is_hidden_edge(reason.edge);
        const std::string origin =
            is_hidden ? fmt::format("hidden: {}\\n", hidden_cause(reason.edge.cause)) : "";
        const auto looks = [&](std::string_view kind, std::string_view colour,
                               std::string_view line, std::string_view label) {
            return fmt::format("class=\"{}\", color=\"{}\", fontcolor=\"{}\", {}, label=\"{}{}\"",
                               kind, colour, colour, line, origin, label);
        };
        if (reason.outcome == EdgeOutcome::ClosedCycle) {
            return looks("cycle", "#c62828", "penwidth=2.5, arrowhead=tee",
                         why_not_waited(reason.outcome));
        }
        if (reason.outcome != EdgeOutcome::Waited || !visit.has_task) {
            return looks("ignored", "#6b7685", "style=dotted, arrowhead=empty",
                         fmt::format("ignored: {}", visit.has_task ? why_not_waited(reason.outcome)
                                                                   : "the dependant is cooling"));
        }
        return is_hidden ? looks("hidden", "#1d5fc2", "style=dashed", "") : "class=\"declared\"";
    }

    const Scenario& scenario_;
    const Frame& frame_;
    const Reasons& reasons_;
    ByteSink& sink_;
    IdVector<TickId, Node> nodes_;
};

}  // namespace

void write_dot(const Scenario& scenario, const Frame& frame, const Reasons& reasons,
               const std::vector<TickId>& only, ByteSink& sink) {
    DotWriter writer(scenario, frame, reasons, sink);
    writer.choose(only);
    writer.write();
}

}  // namespace ticksim
