#include "sim/trace/summary_table.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "sim/base/columns.hpp"
#include "sim/base/text.hpp"
#include "sim/model/phrases.hpp"
#include "sim/trace/spelling.hpp"

namespace ticksim {
namespace {

// Times the pauses, and the stretches in which the world or an actor is dilated otherwise than it
// was declared.
class Stopwatch {
public:
    explicit Stopwatch(const Scenario& scenario) : scenario_(scenario), copies_(scenario) {}

    void on_frame(const Frame& frame) {
        copies_.on_frame(frame);
        const std::optional<std::vector<FrameRange>>& shown = scenario_.record.frames;
        if (!shown || std::ranges::any_of(
                          *shown, [&](FrameRange range) { return range.contains(frame.number); })) {
            real_time_.seconds += double{scenario_.clock.raw_delta(frame.number).value};
        }
        if (frame.paused && !pause_) {
            pause_ = {"pause", frame.number};
        } else if (!frame.paused && pause_) {
            stop(*std::exchange(pause_, {}), frame.number);
        }
        for (const EventRecord& event : frame.events) {
            // What is done inside a tick shows from the next frame on.
            const FrameNumber from = frame.number + (event.ticks_before > 0 ? 1 : 0);
            if (!event.ignored && event.action == Action::SetTimeDilation) {
                end_dilation(event.target, from);
                start_dilation(event, from);
            } else if (!event.ignored && event.action == Action::Destroy) {
                end_dilation(event.target, from);
            }
        }
    }

    RunSummary finish(const World& world) {
        if (pause_) {
            stop(*pause_, scenario_.frames + 1);
        }
        for (const auto& [target, running] : dilations_) {
            stop(running, scenario_.frames + 1);
        }
        RunSummary run{.durations = std::move(durations_), .real_time = real_time_};
        for (const bool is_per_frame : {true, false}) {
            for (const ObjectId id : scenario_.ticks.ids()) {
                const ObjectDeclaration& tick = scenario_.ticks[id];
                const std::string& name = copies_.names()[copies_[id].declaration];
                if (is_per_frame && (is_tick_function(tick.kind) || !tick.actor)) {
                    run.per_frame.insert(name);
                } else if (!is_per_frame &&
                           (world.function(id).has_cooled || tick.settings.interval > Seconds{0})) {
                    run.per_frame.erase(name);
                }
            }
        }
        return run;
    }

private:
    struct Running {
        std::string label;
        FrameNumber since = 0;
    };

    void start_dilation(const EventRecord& event, FrameNumber frame) {
        const Dilation value = std::get<Dilation>(event.value);
        const Dilation declared =
            event.target ? scenario_.actors[*scenario_.ticks[*event.target].actor].time_dilation
                         : scenario_.time_dilation;
        if (value != declared) {
            const std::string whose =
                event.target ? " of " + copies_.names()[copies_[*event.target].declaration] : "";
            dilations_[event.target] = {fmt::format("time dilation {}{}", value, whose), frame};
        }
    }

    void end_dilation(std::optional<ObjectId> target, FrameNumber frame) {
        if (const auto running = dilations_.extract(target)) {
            stop(running.mapped(), frame);
        }
    }

    void stop(const Running& running, FrameNumber frame) {
        if (frame <= running.since) {
            return;
        }
        const RealTime length =
            scenario_.clock.start_of(frame) - scenario_.clock.start_of(running.since);
        RealDurations& all = durations_[running.label];
        all.shortest = all.count++ == 0 ? length : std::min(all.shortest, length);
        all.longest = std::max(all.longest, length);
        all.total = all.total + length;
    }

    const Scenario& scenario_;
    Copies copies_;
    RealTime real_time_;
    std::optional<Running> pause_;
    std::map<std::optional<ObjectId>, Running> dilations_;  // By actor; the world has none.
    std::map<std::string, RealDurations> durations_;
};

class TimedSummarizer final : public SummaryObserver {
public:
    explicit TimedSummarizer(const Scenario& scenario)
        : summarizer_(make_summarizer(scenario, Waits::Counted)), stopwatch_(scenario) {}

    bool before_frame(FrameNumber frame) override { return summarizer_->before_frame(frame); }
    void on_frame(Run& run) override {
        summarizer_->on_frame(run);
        stopwatch_.on_frame(run.frame());
    }
    void on_end(Run& run) override {
        summarizer_->on_end(run);
        result_ = stopwatch_.finish(run.world());
        result_.summary = summarizer_->take();
    }
    RunSummary take() override { return std::move(result_); }

private:
    std::unique_ptr<Summarizer> summarizer_;
    Stopwatch stopwatch_;
    RunSummary result_;
};

// The first row is the heading. A table without other rows is left out.
std::string as_section(const std::vector<TableRow>& rows) {
    return rows.size() < 2 ? "" : "\n" + laid_out(rows);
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

std::string mesh_label(const std::string& name, const MeshSummary& mesh) {
    return name + (mesh.copies > 1 ? fmt::format(" ({})", mesh.copies) : "");
}

// "0.25", or "0.25 to 0.3".
std::string describe_dt(const TickSummary& tick) {
    const std::string least = fmt::format("{}", tick.least_dt);
    const std::string most = fmt::format("{}", tick.most_dt);
    return least == most ? least : fmt::format("{} to {}", least, most);
}

// "Player", "Tank_* (4)".
std::vector<std::string> describe_waits(const WaitCounts& waits) {
    std::vector<std::string> words;
    words.reserve(waits.size());
    for (const auto& [name, copies] : waits) {
        words.push_back(copies == 1 ? name : fmt::format("{} ({})", name, copies));
    }
    return words;
}

std::string rate_in(const RunSummary& run, std::uint64_t count) {
    return count == 0 ? "0" : describe_rate(static_cast<double>(count) / run.real_time.seconds);
}

// One variant's entry in a row.
struct VariantCell {
    std::string text = "-";
    std::uint64_t unseen = 0;  // A hash of what the text is too short to show.
    double amount = 0;         // A count, or seconds.
    double seconds = 1;        // Of its run.
    double frames = 1;
};

// When a player could feel that the cells of a row differ.
enum class Felt : std::uint8_t {
    Never,
    Always,
    IfLonger,
    IfMoreOften,
    UnlessPerFrame,  // As IfMoreOften, but not if it merely follows the number of frames.
};

bool is_felt(const VariantCell& a, const VariantCell& b, Felt felt) {
    constexpr double kTooLittle = 0.02;
    const auto differ = [](double x, double y, double slack) {
        return std::abs(x - y) > std::max(slack, kTooLittle * std::max(x, y));
    };
    if (felt == Felt::Never || felt == Felt::Always) {
        return felt == Felt::Always && (a.text != b.text || a.unseen != b.unseen);
    }
    if (felt == Felt::IfLonger) {
        return differ(a.amount, b.amount, 0.001);
    }
    // Among many, one more or less is only where the run happened to end.
    const double slack = std::min(a.amount, b.amount) >= 5 ? 1.001 : 0.5;
    const auto differ_per = [&](double VariantCell::*unit) {
        const double shorter = std::min(a.*unit, b.*unit);
        return differ(a.amount * shorter / a.*unit, b.amount * shorter / b.*unit, slack);
    };
    return (a.amount == 0) != (b.amount == 0) ||
           (a.amount != b.amount && differ_per(&VariantCell::seconds) &&
            (felt == Felt::IfMoreOften || differ_per(&VariantCell::frames)));
}

// The rows of the variants' table, gathered one variant at a time.
class VariantRows {
public:
    explicit VariantRows(std::size_t variants) : variants_(variants) {}

    void add_variant(std::size_t variant, const RunSummary& run) {
        variant_ = variant;
        const Summary& summary = run.summary;
        add({Part::Run, "run", 0}, "frames", Felt::Never,
            {with_commas(static_cast<std::uint64_t>(summary.frames))});
        add({Part::Run, "run", 1}, "game time", Felt::IfLonger,
            {.text = in_seconds(summary.time.value), .amount = summary.time.value});
        for (const auto& [label, durations] : run.durations) {
            add({Part::Durations, label, 0}, "lasted", Felt::IfLonger,
                {.text = describe_durations(durations), .amount = durations.total.seconds});
        }
        for (const auto& [name, tick] : summary.ticks) {
            add_tick(name, tick, run);
        }
        for (const auto& [json, event] : summary.events) {
            // A call in every frame is not felt, but a bullet or a felled tree in every frame is.
            const bool is_seen = event.phrase.starts_with("spawn") ||
                                 event.phrase.starts_with("destroy") ||
                                 event.phrase.starts_with("add_instances");
            add({Part::Events, event.phrase, 0}, "times",
                is_seen ? Felt::IfMoreOften : Felt::UnlessPerFrame,
                count_cell(event.times.count - event.ignored, run))
                .text = with_commas(event.times.count) +
                        (event.ignored > 0 ? fmt::format(" ({} ignored)", event.ignored) : "");
        }
        for (const auto& [name, mesh] : summary.meshes) {
            for (const MeshList list : all_of_enum<MeshList>()) {
                const std::vector<InstanceId>& ids = mesh.state[list];
                if (list == MeshList::Survivors || !ids.empty()) {
                    add({Part::Meshes, mesh_label(name, mesh), static_cast<int>(list)},
                        word_for(list), Felt::Always,
                        {describe_ids_briefly(ids, 4), digest_of(ids).hash});
                }
            }
        }
    }

    void append_to(std::vector<TableRow>& table) const {
        for (const auto& [key, row] : rows_) {
            bool is_marked = false;
            for (const VariantCell& cell : row.cells) {
                for (const VariantCell& other : row.cells) {
                    is_marked = is_marked || is_felt(cell, other, row.felt);
                }
            }
            if (is_marked || !row.is_only_shown_if_marked) {
                table.push_back({is_marked ? "!" : "", std::get<std::string>(key), row.measure});
                for (const VariantCell& cell : row.cells) {
                    table.back().push_back(cell.text);
                }
            }
        }
    }

private:
    enum class Part : std::uint8_t { Run, Durations, Ticks, Events, Meshes };
    using Key = std::tuple<Part, std::string, int>;

    struct Row {
        std::string measure;
        Felt felt = Felt::Never;
        std::vector<VariantCell> cells;
        bool is_only_shown_if_marked = false;
    };

    static VariantCell count_cell(std::uint64_t count, const RunSummary& run) {
        return {with_commas(count), 0, static_cast<double>(count), run.real_time.seconds,
                static_cast<double>(run.summary.frames)};
    }

    VariantCell& add(const Key& key, std::string_view measure, Felt felt, VariantCell cell) {
        Row& row = rows_[key];
        row.measure = measure;
        row.felt = std::max(row.felt, felt);
        row.cells.resize(variants_);
        return row.cells[variant_] = std::move(cell);
    }

    void add_tick(const std::string& name, const TickSummary& tick, const RunSummary& run) {
        // Of what ticks in every frame, all that counts is whether it ticks.
        const std::uint64_t count = tick.ticks.count;
        const VariantCell cell = count_cell(
            run.per_frame.contains(name) ? std::min<std::uint64_t>(count, 1) : count, run);
        add({Part::Ticks, name, 0}, "ticks", Felt::UnlessPerFrame, cell).text = with_commas(count);
        if (count == 0) {
            return;
        }
        if (!run.per_frame.contains(name)) {
            add({Part::Ticks, name, 1}, "per second", Felt::UnlessPerFrame, cell).text =
                rate_in(run, count);
        }
        add({Part::Ticks, name, 2}, "dt", Felt::Never, {describe_dt(tick)});
        add({Part::Ticks, name, 3}, "groups", Felt::Always, {listed(groups_of(tick))});
        rows_[{Part::Ticks, name, 3}].is_only_shown_if_marked = true;
        if (!tick.waited_for.empty()) {
            const std::vector<std::string> all = describe_waits(tick.waited_for);
            add({Part::Ticks, name, 4}, "waited for", Felt::Always,
                {listed(all, 4), hash_text(listed(all, all.size()))});
            rows_[{Part::Ticks, name, 4}].is_only_shown_if_marked = true;
        }
    }

    std::size_t variants_;
    std::size_t variant_ = 0;
    std::map<Key, Row> rows_;
};

}  // namespace

std::unique_ptr<SummaryObserver> make_summary_observer(const Scenario& scenario) {
    return std::make_unique<TimedSummarizer>(scenario);
}

std::string summary_table(const Scenario& scenario, const RunSummary& run) {
    const Summary& summary = run.summary;
    const auto when = [&](FrameNumber frame) -> std::string {
        if (frame == 0 || !scenario.clock.uses_seconds()) {
            return frame == 0 ? "-" : fmt::format("{}", frame);
        }
        return fmt::format("{} ({})", frame, in_seconds(scenario.clock.start_of(frame).seconds));
    };
    std::vector<TableRow> ticks{
        {"tick", "count", "per second", "from", "to", "groups", "dt", "waited for"}};
    for (const auto& [name, tick] : summary.ticks) {
        std::vector<std::string> waits = describe_waits(tick.waited_for);
        for (const std::string& other : describe_waits(tick.in_cycle_with)) {
            waits.push_back(other + " (in a cycle)");
        }
        ticks.push_back({name, with_commas(tick.ticks.count), rate_in(run, tick.ticks.count),
                         when(tick.ticks.first), when(tick.ticks.last), listed(groups_of(tick)),
                         tick.ticks.count > 0 ? describe_dt(tick) : "", listed(waits)});
    }
    std::vector<TableRow> events{{"event", "count", "per second", "from", "to", "ignored", "by"}};
    for (const auto& [json, event] : summary.events) {
        events.push_back({event.phrase, with_commas(event.times.count),
                          rate_in(run, event.times.count), when(event.times.first),
                          when(event.times.last), with_commas(event.ignored), listed(event.by)});
    }
    std::vector<TableRow> durations{{"what", "lasted"}};
    for (const auto& [label, lengths] : run.durations) {
        durations.push_back({label, describe_durations(lengths)});
    }
    std::vector<TableRow> meshes{{"mesh", "survivors", "faults"}};
    for (const auto& [name, mesh] : summary.meshes) {
        meshes.push_back({mesh_label(name, mesh),
                          describe_ids_briefly(mesh.state[MeshList::Survivors], 12),
                          has_faults(mesh.state) ? describe_faults(mesh.state) : "none"});
    }
    return fmt::format(
        "{}{}; {} of game time\n{}{}{}{}", counted(summary.frames, "frame"),
        summary.paused_frames > 0 ? fmt::format(", {} of them paused", summary.paused_frames) : "",
        in_seconds(summary.time.value), as_section(ticks), as_section(events),
        as_section(durations), as_section(meshes));
}

std::string variants_table(std::span<const VariantSummary> variants) {
    std::vector<TableRow> table{{"", "", ""}};
    VariantRows rows(variants.size());
    for (std::size_t variant = 0; variant < variants.size(); ++variant) {
        table.front().push_back(variants[variant].name);
        rows.add_variant(variant, variants[variant].run);
    }
    rows.append_to(table);
    return fmt::format("{}; ! marks a difference that a player could feel\n{}",
                       counted(variants.size(), "variant"), as_section(table));
}

}  // namespace ticksim
