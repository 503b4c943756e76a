#include "sim/trace/golden.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "sim/base/text.hpp"
#include "sim/model/phrases.hpp"
#include "sim/model/spawning.hpp"
#include "sim/trace/luck.hpp"
#include "sim/trace/summary.hpp"

namespace ticksim {
namespace {

// A number as it is read back from a trace.
double as_written(double number) {
    const std::string text = decimal(number);
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

// Plays a scenario in step with its golden file, as that is read.
class RunBesideGolden {
public:
    RunBesideGolden(const Scenario& scenario, NameTable& names, bool ignore_luck)
        : run_(scenario),
          scenario_(run_.scenario()),
          names_(names),
          ignores_luck_(ignore_luck),
          luck_(scenario_, names.names()),
          filter_(scenario_),
          prerequisites_(scenario_),
          comparison_(names, &scenario) {
        if (ignore_luck) {
            run_.record_all_reasons();
        }
    }

    void on_golden_frame(RecordedFrame golden) {
        const Frame* frame = play_up_to(golden.number);
        if (frame == nullptr) {
            comparison_.add(std::move(golden), std::nullopt);
            return;
        }
        RecordedFrame now = record(*frame);
        if (ignores_luck_) {
            luck_.erase(golden, now, frame->ticks, run_.view());
        }
        comparison_.add(std::move(golden), std::move(now));
    }

    TraceDiff finish(RecordedTrace golden) {
        play_up_to(kLastPossibleFrame + 1);
        run_.finish();
        RecordedTrace now{.detail = scenario_.record.detail};
        for (const MeshState& mesh : run_.meshes()) {
            TraceRow& row =
                now.rows.emplace_back(TraceRow{RowKind::Mesh, scenario_.names[mesh.mesh]});
            for (const MeshList list : all_of_enum<MeshList>()) {
                row.facts.push_back({.key = std::string(word_for(list)), .ids = mesh[list]});
            }
        }
        for (const auto& [dependant, list] : prerequisites_.finish()) {
            now.rows.push_back(prerequisites_row(dependant, list));
        }
        if (golden.detail != Detail::Digest && now.detail != Detail::Digest) {
            luck_.erase(golden.rows);
            luck_.erase(now.rows);
        }
        return comparison_.finish(std::move(golden), std::move(now));
    }

private:
    // Returns that frame, if the run records it. The golden file lacks any before it.
    const Frame* play_up_to(FrameNumber number) {
        while (played_ < std::min(number, scenario_.frames)) {
            run_.advance();
            ++played_;
            prerequisites_.on_frame(run_.frame());
            for (const ObjectId id : run_.frame().spawned_ids) {
                if (index_of(id) < table_ids_.size()) {
                    table_ids_[id].reset();
                }
            }
            const Frame* frame = filter_.narrow(run_.frame());
            if (frame != nullptr && played_ == number) {
                return frame;
            }
            if (frame != nullptr) {
                comparison_.add(std::nullopt, record(*frame));
            } else if (ignores_luck_) {
                luck_.skip_unrecorded(run_.view());
            }
        }
        return nullptr;
    }

    ObjectId in_table(ObjectId id) {
        while (table_ids_.size() <= index_of(id)) {
            table_ids_.add({});
        }
        if (!table_ids_[id]) {
            table_ids_[id] = names_.id_of(scenario_.names[id]);
        }
        return *table_ids_[id];
    }

    std::optional<ObjectId> in_table(std::optional<ObjectId> id) {
        return id ? std::optional(in_table(*id)) : std::nullopt;
    }

    // The frame as it would be read back from a full trace.
    RecordedFrame record(const Frame& frame) {
        const auto round_dt = [](const TickRecord& tick) {
            return narrow_seconds(as_written(tick.dt.value));
        };
        if (!frame.repeats_ticks) {
            RecordedFrame::Ticks ticks = frame.ticks;
            for (TickRecord& tick : ticks) {
                tick = {in_table(tick.tick), rounded_dts_.get(tick, round_dt), tick.step};
            }
            last_ticks_ = std::make_shared<RecordedFrame::Ticks>(std::move(ticks));
        }
        RecordedFrame recorded{.number = frame.number,
                               .time = {as_written(frame.time.value)},
                               .delta = narrow_seconds(as_written(frame.delta.value)),
                               .paused = frame.paused,
                               .ticks = last_ticks_,
                               .events = frame.events,
                               .cycles = frame.cycles,
                               .removals = frame.removals};
        for (EventRecord& event : recorded.events) {
            const std::optional<ObjectId> by =
                event.trigger == Trigger::Tick
                    ? in_table(event.by)
                    : names_.id_of(name_of_trigger(event, scenario_.names));
            event = {event.action,
                     event.ignored,
                     event.restart,
                     event.reverse,
                     event.target_number ? names_.id_of(name_of_target(event, scenario_.names))
                                         : in_table(event.target),
                     by,
                     in_table(event.depends_on),
                     event.value,
                     event.count};
        }
        for (CycleRecord& cycle : recorded.cycles) {
            cycle = {in_table(cycle.tick), in_table(cycle.ignored)};
        }
        for (RemovalRecord& removal : recorded.removals) {
            removal.mesh = in_table(removal.mesh);
        }
        return recorded;
    }

    Run run_;
    const Scenario& scenario_;
    NameTable& names_;
    bool ignores_luck_;
    LuckEraser luck_;
    RecordFilter filter_;
    PrerequisiteLog prerequisites_;
    TraceComparison comparison_;
    FrameNumber played_ = 0;

    IdVector<ObjectId, std::optional<ObjectId>> table_ids_;  // By the run's ids.
    GroupAndDtCache<Seconds> rounded_dts_;
    std::shared_ptr<const RecordedFrame::Ticks> last_ticks_;
};

TraceDiff diff_against_summary(const Scenario& scenario, ByteSource& golden) {
    NameTable names;
    RecordedTrace before = read_trace(golden, names, [](const RecordedFrame& /*frame*/) {});
    if (before.detail != Detail::Summary) {
        throw SummaryMismatch(StringSource(""));  // It is the run that is the summary.
    }
    StringSink written;
    Run run(scenario);
    const std::unique_ptr<Observer> writer = make_summary_writer(
        run.scenario(), written, before.is_older_format ? Waits::Counted : Waits::LeftOut);
    run.watch(*writer).finish();
    StringSource summary(written.text);
    RecordedTrace after = read_trace(summary, names);
    if (before.is_older_format) {
        // With its waits and without its prerequisites, it says all that the older format does.
        after.is_older_format = true;
        std::erase_if(after.rows,
                      [](const TraceRow& row) { return row.kind == RowKind::Prerequisites; });
    }
    return TraceComparison(names, &scenario).finish(std::move(before), std::move(after));
}

// The first tick with this name, or with this name once its number is a '*'.
std::optional<ObjectId> tick_called(const Scenario& scenario, const std::string& name) {
    const bool is_of_copies = name.find('*') != npos;
    for (const ObjectId id : scenario.names.ids()) {
        if (is_of_copies ? name_of_all_copies(scenario.names[id]) == name
                         : scenario.names[id] == name) {
            return id;
        }
    }
    for (const SpawnedClass& spawned : scenario.spawned_classes) {
        for (const ObjectId id : scenario.actors[spawned.template_actor].ticks) {
            if (scenario.names[id] == name_of_all_copies(name)) {
                return id;
            }
        }
    }
    return std::nullopt;
}

std::optional<SourceOffset> place_of_event(const Scenario& scenario, Action action,
                                           std::optional<ObjectId> target) {
    for (const Event& event : scenario.events) {
        const auto names_target = [&](const Binding& binding) {
            return !target ||
                   std::ranges::count(scenario.matches[binding.targets], *target, &Match::id) > 0;
        };
        if (event.action == action && std::ranges::any_of(event.bindings, names_target)) {
            return event.place;
        }
    }
    return std::nullopt;
}

std::optional<SourceOffset> place_of_thing(const Scenario& scenario, const ChangedThing& thing) {
    if (thing.aspect == "delta") {
        return scenario.clock.place_of_delta(1);
    }
    const std::optional<ObjectId> id = tick_called(scenario, thing.name);
    if (thing.action && (id || thing.name.empty())) {
        if (const auto place = place_of_event(scenario, *thing.action, id)) {
            return place;
        }
    }
    if (!id) {
        return std::nullopt;
    }
    const ObjectDeclaration& tick = scenario.ticks[*id];
    const bool is_of_interval = !thing.action &&
                                (thing.aspect == "count" || thing.aspect == "dt") &&
                                tick.interval_place != SourceOffset{};
    return is_of_interval ? tick.interval_place : tick.place;
}

}  // namespace

void ComparingSink::write(std::string_view bytes) {
    while (is_identical_ && !bytes.empty()) {
        rest_ = rest_.empty() ? other_.read() : rest_;
        const std::size_t length = std::min(bytes.size(), rest_.size());
        is_identical_ = length > 0 && bytes.substr(0, length) == rest_.substr(0, length);
        bytes.remove_prefix(length);
        rest_.remove_prefix(length);
    }
}

TraceDiff diff_against(const Scenario& scenario, ByteSource& golden, bool ignore_luck) {
    if (scenario.record.detail == Detail::Summary) {
        return diff_against_summary(scenario, golden);
    }
    NameTable names;
    RunBesideGolden run(scenario, names, ignore_luck);
    RecordedTrace before = read_trace(
        golden, names, [&](RecordedFrame frame) { run.on_golden_frame(std::move(frame)); });
    if (before.detail == Detail::Summary) {
        throw SummaryMismatch(golden);
    }
    return run.finish(std::move(before));
}

std::optional<SourceOffset> place_of_change(const Scenario& scenario, const TraceDiff& diff) {
    for (const ChangedThing& thing : diff.things) {
        if (const std::optional<SourceOffset> place = place_of_thing(scenario, thing)) {
            return place;
        }
    }
    return std::nullopt;
}

}  // namespace ticksim
