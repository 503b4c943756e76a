#include "sim/trace/summary/summarize.hpp"

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/order/guaranteed_constraints.hpp"
#include "sim/trace/diff/differences.hpp"
#include "sim/trace/json_text.hpp"
#include "sim/trace/record_filter.hpp"
#include "sim/trace/recorded.hpp"

namespace ticksim {
namespace {

// Gives each of a scenario's ids its name in the summary, which the copies of an actor share.
class DeclarationNames {
public:
    explicit DeclarationNames(const Scenario& scenario) {
        for (const TickId id : scenario.ticks.ids()) {
            const std::optional<ActorId> actor = scenario.ticks[id].actor;
            const bool is_copy = actor && scenario.actors[*actor].number;
            declaration_of_.add(
                table.id_of(is_copy ? name_of_all_copies(scenario.names[id]) : scenario.names[id]));
        }
    }

    TickId operator[](TickId id) const { return declaration_of_[id]; }

    NameTable table;

private:
    IdVector<TickId, TickId> declaration_of_;
};

// Times the pauses, and the stretches in which the world or an actor is dilated otherwise than it
// was declared.
class Stopwatch {
public:
    Stopwatch(const Scenario& scenario, const DeclarationNames& declarations)
        : scenario_(scenario), declarations_(declarations) {}

    void on_frame(const Frame& frame) {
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

    std::map<std::string, RealDurations> finish() {
        if (pause_) {
            stop(*pause_, scenario_.frames + 1);
        }
        for (const auto& [target, running] : dilations_) {
            stop(running, scenario_.frames + 1);
        }
        return std::move(durations_);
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
                event.target ? " of " + declarations_.table.names()[declarations_[*event.target]]
                             : "";
            dilations_[event.target] = {fmt::format("time dilation {}{}", value, whose), frame};
        }
    }

    void end_dilation(std::optional<TickId> target, FrameNumber frame) {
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
    const DeclarationNames& declarations_;
    std::optional<Running> pause_;
    std::map<std::optional<TickId>, Running> dilations_;  // By actor; the world has none.
    std::map<std::string, RealDurations> durations_;
};

class Summarizer final : public FrameSink {
public:
    Summarizer(const Scenario& scenario, const Run& run, DeclarationNames& declarations)
        : scenario_(scenario),
          run_(run),
          declarations_(declarations),
          names_(declarations.table.names()),
          ticks_(names_.size()),
          is_listed_(names_.size()),
          is_selected_(recorded_ticks(scenario)) {
        for (const TickId id : scenario.ticks.ids()) {
            const TickDeclaration& tick = scenario.ticks[id];
            const bool could_tick = is_tick_function(tick.kind) ? tick.settings.can_ever_tick
                                                                : !is_play_event(tick.kind);
            ticks_[declarations[id]].name = declarations[id];
            // What is spawned from a class has no declaration in the level until it ticks.
            const bool is_declared = !tick.actor || !scenario.actors[*tick.actor].is_from_class;
            if (could_tick && is_declared && is_selected_[id]) {
                is_listed_[declarations[id]] = true;
            }
        }
    }

    void on_frame(const Frame& frame) override {
        ++summary_.frames;
        summary_.paused_frames += frame.paused ? 1 : 0;
        summary_.time = frame.time;
        for (const TickRecord& tick : frame.ticks) {
            TickSummary& all = ticks_[declarations_[tick.tick]];
            all.least_dt = all.ticks.count == 0 ? tick.dt : std::min(all.least_dt, tick.dt);
            all.most_dt = all.ticks.count == 0 ? tick.dt : std::max(all.most_dt, tick.dt);
            all.ticks.add(frame.number);
            all.groups[static_cast<std::size_t>(tick.step)] = true;
        }
        if (std::exchange(last_frame_, frame.number) != frame.number - 1 || !frame.repeats_ticks) {
            add_prerequisites(run_.reasons(), !frame.cycles.empty());
        }
        for (const EventRecord& event : frame.events) {
            add_event(event, frame.number);
        }
    }

    void on_end(const std::vector<MeshState>& meshes) override {
        for (const TickId name : ticks_.ids()) {
            if (is_listed_[name] || ticks_[name].ticks.count > 0) {
                summary_.ticks.push_back(std::move(ticks_[name]));
            }
        }
        std::ranges::sort(summary_.ticks, {}, [this](const TickSummary& tick) {
            return std::string_view(names_[tick.name]);
        });
        for (auto& [spelling, event] : events_) {
            summary_.events.push_back(std::move(event));
        }
        add_meshes(meshes);
    }

    Summary take() { return std::move(summary_); }

private:
    void add_prerequisites(const Reasons& reasons, bool has_cycles) {
        const std::optional<Graph> sure_waits =
            has_cycles ? std::optional(waits_outside_cycles(reasons)) : std::nullopt;
        for (std::uint32_t place = 0; place < reasons.visits.size(); ++place) {
            const Visit& visit = reasons.visits[place];
            if (visit.edges.count == 0 || !visit.has_task || !is_selected_[visit.tick]) {
                continue;
            }
            std::set<TickId> sure;
            if (sure_waits) {
                for (const Graph::Node other : sure_waits->edges_of(place)) {
                    sure.insert(reasons.visits[other].tick);
                }
            }
            waited_.clear();
            in_cycle_.clear();
            for (const EdgeReason& reason : reasons.edges[visit.edges]) {
                const TickId other = reason.edge.prerequisite;
                if (reason.outcome == EdgeOutcome::Waited ||
                    reason.outcome == EdgeOutcome::ClosedCycle) {
                    (!sure_waits || sure.contains(other) ? waited_ : in_cycle_)
                        .push_back(declarations_[other]);
                }
            }
            TickSummary& all = ticks_[declarations_[visit.tick]];
            keep_most_copies(waited_, all.waited_for);
            keep_most_copies(in_cycle_, all.in_cycle_with);
        }
    }

    Graph waits_outside_cycles(const Reasons& reasons) {
        if (visit_of_.size() == 0) {
            visit_of_ = IdVector<TickId, std::uint32_t>(scenario_.ticks.size(), kNoIndex);
        }
        for (std::uint32_t place = 0; place < reasons.visits.size(); ++place) {
            visit_of_[reasons.visits[place].tick] = place;
        }
        Graph waits = guaranteed_constraints(reasons, visit_of_).waits;
        for (const Visit& visit : reasons.visits) {
            visit_of_[visit.tick] = kNoIndex;
        }
        return waits;
    }

    static void keep_most_copies(std::vector<TickId>& prerequisites, PrerequisiteCounts& counts) {
        std::ranges::sort(prerequisites);
        for (auto first = prerequisites.begin(); first != prerequisites.end();) {
            const auto last = std::upper_bound(first, prerequisites.end(), *first);
            std::uint32_t& most = counts[*first];
            most = std::max(most, static_cast<std::uint32_t>(last - first));
            first = last;
        }
    }

    void add_event(const EventRecord& event, FrameNumber frame) {
        EventRecord shared = event;
        shared.by.reset();
        shared.ignored.reset();
        shared.event.reset();
        shared.ticks_before = 0;
        for (const auto& [key, member] : kEventNames) {
            if (shared.*member) {
                shared.*member = declarations_[*(shared.*member)];
            }
        }
        // Events come in long rows of one kind, and spelling one costs far more than comparing it.
        if (last_event_ == nullptr || last_event_->event != shared) {
            last_event_ = &events_[json_of(shared, names_)];
            last_event_->event = shared;
        }
        last_event_->times.add(frame);
        last_event_->ignored += event.ignored ? 1U : 0U;
        if (event.by) {
            last_event_->by.insert(declarations_[*event.by]);
        }
    }

    // The copies that end in the commonest way share an entry, and any other has its own.
    void add_meshes(const std::vector<MeshState>& meshes) {
        using Lists = decltype(MeshState::lists);
        std::map<TickId, std::map<Lists, std::vector<TickId>>> copies_by_end;
        for (const MeshState& mesh : meshes) {
            Lists lists = mesh.lists;
            for (std::vector<InstanceId>& list : lists) {
                std::ranges::sort(list);
            }
            copies_by_end[declarations_[mesh.mesh]][std::move(lists)].push_back(mesh.mesh);
        }
        for (const auto& [declaration, ends] : copies_by_end) {
            const auto commonest = std::ranges::max_element(
                ends, {}, [](const auto& end) { return end.second.size(); });
            for (const auto& [lists, copies] : ends) {
                if (&copies == &commonest->second && copies.size() > 1) {
                    summary_.meshes.push_back(
                        {{.mesh = declaration, .lists = lists}, copies.size()});
                    continue;
                }
                for (const TickId copy : copies) {
                    const TickId name = declarations_.table.id_of(scenario_.names[copy]);
                    summary_.meshes.push_back({{.mesh = name, .lists = lists}});
                }
            }
        }
        std::ranges::sort(summary_.meshes, {}, [this](const MeshSummary& mesh) {
            return std::string_view(names_[mesh.state.mesh]);
        });
    }

    const Scenario& scenario_;
    const Run& run_;
    DeclarationNames& declarations_;
    const Names& names_;
    Summary summary_;
    FrameNumber last_frame_ = 0;

    IdVector<TickId, TickSummary> ticks_;  // By declaration, as is_listed_ is.
    IdVector<TickId, bool> is_listed_;     // It has an entry even if it never ticks.
    IdVector<TickId, bool> is_selected_;   // By the scenario's id.
    std::map<std::string, EventSummary> events_;
    EventSummary* last_event_ = nullptr;

    // Kept between frames, to save their allocation.
    IdVector<TickId, std::uint32_t> visit_of_;
    std::vector<TickId> waited_;
    std::vector<TickId> in_cycle_;
};

class RunSummarizer final : public SummaryObserver {
public:
    explicit RunSummarizer(const Scenario& scenario)
        : scenario_(scenario), declarations_(scenario), stopwatch_(scenario, declarations_) {}

    void on_start(Run& run) override {
        filter_.emplace(scenario_, summarizer_.emplace(scenario_, run, declarations_));
    }
    bool before_frame(FrameNumber /*frame*/) override { return true; }
    void on_frame(Run& run) override {
        filter_->on_frame(run);
        stopwatch_.on_frame(run.frame());
    }
    void on_end(Run& run) override { filter_->on_end(run); }

    RunSummary take() override {
        return {summarizer_->take(), std::move(declarations_.table).take_names(),
                stopwatch_.finish()};
    }

private:
    const Scenario& scenario_;
    DeclarationNames declarations_;
    Stopwatch stopwatch_;
    std::optional<Summarizer> summarizer_;
    std::optional<RecordFilter> filter_;
};

}  // namespace

std::unique_ptr<SummaryObserver> make_summary_observer(const Scenario& scenario) {
    return std::make_unique<RunSummarizer>(scenario);
}

RunSummary summarize(const Scenario& scenario) {
    RunSummarizer summarizer(scenario);
    Run(scenario, {.observers = {&summarizer}}).finish();
    return summarizer.take();
}

}  // namespace ticksim
