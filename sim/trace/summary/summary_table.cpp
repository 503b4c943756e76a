#include "sim/trace/summary/summary_table.hpp"

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"
#include "sim/model/instance_phrases.hpp"
#include "sim/model/phrases.hpp"
#include "sim/trace/digest.hpp"

namespace ticksim {
namespace {

using TableRow = std::vector<std::string>;

// The first row is the heading. A table without other rows is left out.
std::string laid_out(std::vector<TableRow> rows) {
    if (rows.size() < 2) {
        return {};
    }
    std::vector<std::size_t> widths(rows.front().size());
    for (TableRow& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            row[column] = printable(row[column]);
            widths[column] = std::max(widths[column], display_width(row[column]));
        }
    }
    std::string text = "\n";
    for (const TableRow& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            text += row[column] + std::string(widths[column] - display_width(row[column]) + 2, ' ');
        }
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    return text;
}

// To the millisecond.
std::string in_seconds(double seconds) {
    std::string text = fmt::format("{:.3f}", seconds);
    text.erase(text.find_last_not_of('0') + 1);
    return (text.ends_with('.') ? text.substr(0, text.size() - 1) : text) + " s";
}

// "3 s", or "0.1 s to 0.117 s, 4 times".
std::string describe_durations(const RealDurations& durations) {
    const std::string shortest = in_seconds(durations.shortest.seconds);
    const std::string longest = in_seconds(durations.longest.seconds);
    return fmt::format("{}{}{}", shortest, shortest == longest ? "" : " to " + longest,
                       durations.count == 1 ? "" : ", " + counted(durations.count, "time"));
}

std::string describe_ids_briefly(const std::vector<InstanceId>& ids, std::size_t most) {
    return ids.empty() ? "none" : fmt::format("{}: {}", with_commas(ids.size()), listed(ids, most));
}

std::string label_of(const MeshSummary& mesh, const Names& names) {
    return names[mesh.state.mesh] + (mesh.copies > 1 ? fmt::format(" ({})", mesh.copies) : "");
}

// The rows of the variants' table, gathered one variant at a time.
class VariantRows {
public:
    explicit VariantRows(std::size_t variants) : variants_(variants) {}

    void add_variant(std::size_t variant, const RunSummary& run) {
        variant_ = variant;
        const Summary& summary = run.summary;
        add({Part::Run, "run", 0}, "frames",
            with_commas(static_cast<std::uint64_t>(summary.frames)));
        add({Part::Run, "run", 1}, "game time", in_seconds(summary.time.value));
        for (const auto& [label, durations] : run.durations) {
            add({Part::Durations, label, 0}, "lasted", describe_durations(durations));
        }
        for (const TickSummary& tick : summary.ticks) {
            add_tick(tick, run.names);
        }
        for (const EventSummary& event : summary.events) {
            add({Part::Events, describe(event.event, run.names), 0}, "times",
                with_commas(event.times.count) +
                    (event.ignored > 0 ? fmt::format(" ({} ignored)", event.ignored) : ""));
        }
        for (const MeshSummary& mesh : summary.meshes) {
            for (const MeshList list : all_of_enum<MeshList>()) {
                const std::vector<InstanceId>& ids = mesh.state[list];
                if (list == MeshList::Survivors || !ids.empty()) {
                    add({Part::Meshes, label_of(mesh, run.names), static_cast<int>(list)},
                        word_for(list), describe_ids_briefly(ids, 4))
                        .unseen = Digester(run.names)(ids).hash;
                }
            }
        }
    }

    void append_to(std::vector<TableRow>& table) const {
        for (const auto& [key, row] : rows_) {
            const bool differs =
                std::ranges::count(row.cells, row.cells.front()) != std::ssize(row.cells);
            if (differs || !row.only_if_it_differs) {
                table.push_back({differs ? "!" : "", std::get<std::string>(key), row.measure});
                for (const Cell& cell : row.cells) {
                    table.back().push_back(cell.text);
                }
            }
        }
    }

private:
    enum class Part : std::uint8_t { Run, Durations, Ticks, Events, Meshes };
    using Key = std::tuple<Part, std::string, int>;

    struct Cell {
        std::string text = "-";
        std::uint64_t unseen = 0;  // A hash of what the text is too short to show.

        bool operator==(const Cell&) const = default;
    };

    struct Row {
        std::string measure;
        std::vector<Cell> cells;
        bool only_if_it_differs = false;
    };

    Cell& add(const Key& key, std::string_view measure, std::string text, bool is_minor = false) {
        Row& row = rows_[key];
        row.measure = measure;
        row.only_if_it_differs = is_minor;
        row.cells.resize(variants_);
        return row.cells[variant_] = {std::move(text)};
    }

    void add_tick(const TickSummary& tick, const Names& names) {
        const std::string& name = names[tick.name];
        add({Part::Ticks, name, 0}, "ticks", with_commas(tick.ticks.count));
        if (tick.ticks.count > 0) {
            add({Part::Ticks, name, 1}, "dt", describe_dt(tick));
            add({Part::Ticks, name, 2}, "groups", listed(groups_of(tick)), true);
        }
        if (!tick.waited_for.empty()) {
            const std::vector<std::string> all = describe(tick.waited_for, names);
            add({Part::Ticks, name, 3}, "waited for", listed(all, 4), true).unseen =
                hash_text(listed(all, all.size()));
        }
    }

    std::size_t variants_;
    std::size_t variant_ = 0;
    std::map<Key, Row> rows_;
};

}  // namespace

std::string summary_table(const Scenario& scenario, const RunSummary& run) {
    const Summary& summary = run.summary;
    const auto when = [&](FrameNumber frame) -> std::string {
        if (frame == 0 || !scenario.clock.uses_seconds()) {
            return frame == 0 ? "-" : fmt::format("{}", frame);
        }
        return fmt::format("{} ({})", frame, in_seconds(scenario.clock.start_of(frame).seconds));
    };
    std::vector<TableRow> ticks{{"tick", "count", "from", "to", "groups", "dt", "waited for"}};
    for (const TickSummary& tick : summary.ticks) {
        std::vector<std::string> waits = describe(tick.waited_for, run.names);
        for (const std::string& other : describe(tick.in_cycle_with, run.names)) {
            waits.push_back(other + " (in a cycle)");
        }
        ticks.push_back({run.names[tick.name], with_commas(tick.ticks.count),
                         when(tick.ticks.first), when(tick.ticks.last), listed(groups_of(tick)),
                         tick.ticks.count > 0 ? describe_dt(tick) : "", listed(waits)});
    }
    std::vector<TableRow> events{{"event", "count", "from", "to", "ignored", "by"}};
    for (const EventSummary& event : summary.events) {
        events.push_back({describe(event.event, run.names), with_commas(event.times.count),
                          when(event.times.first), when(event.times.last),
                          with_commas(event.ignored), listed(sorted_names(event.by, run.names))});
    }
    std::vector<TableRow> durations{{"what", "lasted"}};
    for (const auto& [label, lengths] : run.durations) {
        durations.push_back({label, describe_durations(lengths)});
    }
    std::vector<TableRow> meshes{{"mesh", "survivors", "faults"}};
    for (const MeshSummary& mesh : summary.meshes) {
        meshes.push_back({label_of(mesh, run.names),
                          describe_ids_briefly(mesh.state[MeshList::Survivors], 12),
                          has_faults(mesh.state) ? describe_faults(mesh.state) : "none"});
    }
    return fmt::format(
        "{}{}; {} of game time\n{}{}{}{}", counted(summary.frames, "frame"),
        summary.paused_frames > 0 ? fmt::format(", {} of them paused", summary.paused_frames) : "",
        in_seconds(summary.time.value), laid_out(ticks), laid_out(events), laid_out(durations),
        laid_out(meshes));
}

std::string variants_table(std::span<const VariantSummary> variants) {
    std::vector<TableRow> table{{"", "", ""}};
    VariantRows rows(variants.size());
    for (std::size_t variant = 0; variant < variants.size(); ++variant) {
        table.front().push_back(variants[variant].name);
        rows.add_variant(variant, variants[variant].run);
    }
    rows.append_to(table);
    return fmt::format("{}; ! marks what differs\n{}", counted(variants.size(), "variant"),
                       laid_out(table));
}

}  // namespace ticksim
