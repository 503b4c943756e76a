#include "sim/trace/summary.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "sim/base/text.hpp"
#include "sim/model/phrases.hpp"
#include "sim/order/guarantees.hpp"
#include "sim/trace/luck.hpp"
#include "sim/trace/spelling.hpp"

namespace ticksim {
namespace {

constexpr std::size_t kMostPausesListed = 16;

// The hash of one thing that happened. Adding these up gives a hash in which order plays no part.
template <class... Number>
std::uint64_t hash_numbers(Number... numbers) {
    std::uint64_t hash = kHashStart;
    ((hash = mix_hash(hash, static_cast<std::uint64_t>(numbers))), ...);
    return mix_hash(hash, hash >> 32U);
}

std::uint32_t bits_of(Seconds seconds) { return std::bit_cast<std::uint32_t>(seconds.value); }

// `, "key": [items]`, or nothing if there are none.
std::string list_member(std::string_view key, const std::vector<std::string>& items) {
    return items.empty() ? "" : fmt::format(R"(, "{}": [{}])", key, listed(items, items.size()));
}

// `, "key": number`, or nothing if it is no more than `usual`.
std::string number_member(std::string_view key, std::uint64_t number, std::uint64_t usual) {
    return number > usual ? fmt::format(R"(, "{}": {})", key, number) : "";
}

std::string hash_member(std::uint64_t hash) {
    return fmt::format(R"(, "hash": "{}")", hex(hash_numbers(hash), 8));
}

std::string members_for(const Occurrences& all) {
    return fmt::format(R"(, "count": {}, "from": {}, "to": {})", all.count, all.first, all.last);
}

std::vector<std::string> items_for(const WaitCounts& waits) {
    std::vector<std::string> items;
    items.reserve(waits.size());
    for (const auto& [name, copies] : waits) {
        items.push_back(copies == 1 ? json_string(name)
                                    : fmt::format(R"({{"tick": {}, "copies": {}}})",
                                                  json_string(name), copies));
    }
    return items;
}

std::string entry_for(const std::string& name, const TickSummary& tick) {
    std::string text = R"({"tick": )" + json_string(name);
    if (tick.ticks.count == 0) {
        text += R"(, "count": 0)";
    } else {
        text += members_for(tick.ticks) + number_member("most_in_a_frame", tick.most_in_a_frame, 1);
        text += fmt::format(R"(, "groups": {}, "dt": [{}, {}]{})", json_strings(groups_of(tick)),
                            tick.least_dt, tick.most_dt, hash_member(tick.hash));
    }
    return text + list_member("waited_for", items_for(tick.waited_for)) +
           list_member("in_cycle_with", items_for(tick.in_cycle_with)) + "}";
}

std::string entry_for(const std::string& json, const EventSummary& event) {
    return fmt::format(R"({{"event": {}{}{}{}{}}})", json, members_for(event.times),
                       number_member("ignored", event.ignored, 0),
                       event.by.empty() ? "" : R"(, "by": )" + json_strings(event.by),
                       hash_member(event.hash));
}

std::string entry_for(const std::string& name, const MeshSummary& mesh) {
    std::string text = R"({"mesh": )" + json_string(name);
    text += number_member("copies", mesh.copies, 1) + number_member("removed", mesh.removed, 0);
    text += mesh.state[MeshList::Survivors].empty() ? R"(, "survivors": [])" : "";
    for (const MeshList list : all_of_enum<MeshList>()) {
        std::vector<std::string> items;
        for (std::size_t at = 0; at < mesh.state[list].size();) {
            items.push_back(next_folded_item(mesh.state[list], at));
        }
        text += list_member(word_for(list), items);
    }
    return text + hash_member(mesh.hash) + "}";
}

void write_summary(const Summary& summary, ByteSink& sink) {
    sink.write(json_heading(Detail::Summary) + "  \"summary\": [\n");
    const auto write_entries = [&](const auto& entries) {
        for (const auto& [key, entry] : entries) {
            sink.write(fmt::format("    {},\n", entry_for(key, entry)));
        }
    };
    write_entries(summary.ticks);
    write_entries(summary.events);
    write_entries(summary.meshes);
    std::vector<std::string> pauses;
    pauses.reserve(summary.pauses.size());
    for (const FrameRange& pause : summary.pauses) {
        pauses.push_back(fmt::format(R"({{"from": {}, "to": {}}})", pause.from, pause.to));
    }
    sink.write(fmt::format(R"(    {{"frames": {}, "paused_frames": {}{}, "time": {}{}}})",
                           summary.frames, summary.paused_frames, list_member("pauses", pauses),
                           summary.time, hash_member(summary.hash)));
    sink.write("\n  ],\n" + json_ending(summary.prerequisites));
}

class RunSummarizer final : public Summarizer {
public:
    RunSummarizer(const Scenario& scenario, Waits waits, ByteSink* sink)
        : scenario_(scenario),
          waits_(waits),
          sink_(sink),
          filter_(scenario),
          prerequisites_(scenario),
          copies_(prerequisites_.copies()) {}

    bool before_frame(FrameNumber /*frame*/) override { return waits_ == Waits::Counted; }

    void on_frame(Run& run) override {
        follow_names(run.frame());
        for (const MeshRace& race : find_races(run.frame())) {
            meshes_[scenario_.names[race.mesh]].has_race = true;
        }
        const Frame* frame = filter_.narrow(run.frame());
        if (frame == nullptr) {
            return;
        }
        add_clock(*frame);
        add_ticks(*frame, run.world());
        if (waits_ == Waits::Counted && !frame->repeats_ticks) {
            add_waits(run.reasons(), !frame->cycles.empty());
        }
        for (const EventRecord& event : frame->events) {
            add_event(event, frame->number, run.world());
        }
        for (const RemovalRecord& removal : frame->removals) {
            add_removal(removal, frame->number);
        }
    }

    void on_end(Run& run) override {
        list_ticks();
        list_events();
        list_meshes(run.meshes());
        summary_.prerequisites = prerequisites_.finish();
        if (sink_ != nullptr) {
            write_summary(summary_, *sink_);
        }
    }

    Summary take() override { return std::move(summary_); }

private:
    // What the copies of one declaration did in the latest frame.
    struct FrameTally {
        std::uint32_t count = 0;
        std::uint64_t hash = 0;
    };

    struct EventTally {
        EventSummary summary;
        std::map<std::pair<std::optional<ObjectId>, Trigger>, std::uint64_t>
            hashes;  // By the declaration of `by`.
    };

    struct MeshTally {
        std::uint64_t removed = 0;
        std::uint64_t hash_in_order = 0;
        std::uint64_t hash_of_ids = 0;
        bool has_race = false;  // From then on its order and its indices may be luck.
    };

    // Where an event stands among those of its tick, or among those before the frame.
    struct EventPlace {
        FrameNumber frame = 0;
        std::optional<EventId> event;
        std::uint32_t place = 0;
    };

    void follow_names(const Frame& frame) {
        prerequisites_.on_frame(frame);
        ticks_.grow_to(copies_.names().size());
        latest_.grow_to(copies_.names().size());
        interval_ticks_.grow_to(scenario_.names.size());
        event_places_.grow_to(scenario_.names.size());
        for (const ObjectId id : frame.spawned_ids) {
            interval_ticks_[id] = 0;
        }
    }

    void add_clock(const Frame& frame) {
        ++summary_.frames;
        summary_.time = frame.time;
        summary_.hash += hash_numbers(frame.number, bits_of(frame.delta), frame.paused,
                                      std::bit_cast<std::uint64_t>(frame.time.value));
        if (!frame.paused) {
            return;
        }
        ++summary_.paused_frames;
        std::vector<FrameRange>& pauses = summary_.pauses;
        if (!pauses.empty() && pauses.back().to == frame.number - 1) {
            pauses.back().to = frame.number;
        } else if (pauses.size() < kMostPausesListed) {
            pauses.push_back({frame.number, frame.number});
        }
    }

    void add_ticks(const Frame& frame, const World& world) {
        if (!frame.repeats_ticks) {
            for (const ObjectId declaration : ticking_) {
                latest_[declaration] = {};
            }
            ticking_.clear();
            for (const TickRecord& tick : frame.ticks) {
                add_tick(tick, world.function(tick.tick));
            }
        }
        for (const ObjectId declaration : ticking_) {
            const auto [count, hash] = latest_[declaration];
            TickSummary& all = ticks_[declaration];
            all.ticks.add(frame.number, count);
            all.most_in_a_frame = std::max(all.most_in_a_frame, count);
            all.hash += hash * (hash_numbers(frame.number) | 1U);
        }
    }

    void add_tick(const TickRecord& tick, const TickFunction& function) {
        const auto [declaration, number] = copies_[tick.tick];
        TickSummary& all = ticks_[declaration];
        FrameTally& latest = latest_[declaration];
        if (latest.count++ == 0) {
            ticking_.push_back(declaration);
        }
        all.least_dt = all.groups.none() ? tick.dt : std::min(all.least_dt, tick.dt);
        all.most_dt = std::max(all.most_dt, tick.dt);
        all.groups[static_cast<std::size_t>(tick.step)] = true;

        // Intervals share their rounding (T3), so a new actor can move another's tick by a frame.
        // So after a function's first tick on an interval, the hash takes in what sets its frames
        // and its dt, and not those themselves.
        const bool has_interval = function.interval > Seconds{0};
        if (has_interval && interval_ticks_[tick.tick]++ > 0) {
            all.hash += hash_numbers(number, tick.step, interval_ticks_[tick.tick],
                                     bits_of(function.interval),
                                     function.when_paused && summary_.paused_frames > 0);
        } else {
            latest.hash += hash_numbers(number, tick.step, bits_of(tick.dt));
        }
    }

    void add_waits(const Reasons& reasons, bool has_cycles) {
        const std::optional<Graph> sure_waits =
            has_cycles ? std::optional(waits_outside_cycles(reasons)) : std::nullopt;
        for (std::uint32_t place = 0; place < reasons.visits.size(); ++place) {
            const Visit& visit = reasons.visits[place];
            if (visit.edges.count == 0 || !visit.has_task || !filter_.is_recorded(visit.tick)) {
                continue;
            }
            std::set<ObjectId> sure;
            if (sure_waits) {
                for (const Graph::Node other : sure_waits->edges_of(place)) {
                    sure.insert(reasons.visits[other].tick);
                }
            }
            std::map<std::pair<bool, ObjectId>, std::uint32_t> copies_waited_for;
            for (const auto& [edge, outcome] : reasons.edges[visit.edges]) {
                if (outcome == EdgeOutcome::Waited || outcome == EdgeOutcome::ClosedCycle) {
                    const bool is_sure = !sure_waits || sure.contains(edge.prerequisite);
                    ++copies_waited_for[{is_sure, copies_[edge.prerequisite].declaration}];
                }
            }
            keep_most(copies_waited_for, ticks_[copies_[visit.tick].declaration]);
        }
    }

    void keep_most(const std::map<std::pair<bool, ObjectId>, std::uint32_t>& copies_waited_for,
                   TickSummary& all) const {
        for (const auto& [wait, copies] : copies_waited_for) {
            WaitCounts& counts = wait.first ? all.waited_for : all.in_cycle_with;
            std::uint32_t& most = counts[copies_.names()[wait.second]];
            most = std::max(most, copies);
        }
    }

    Graph waits_outside_cycles(const Reasons& reasons) {
        visit_of_.grow_to(scenario_.names.size(), kNoIndex);
        for (std::uint32_t place = 0; place < reasons.visits.size(); ++place) {
            visit_of_[reasons.visits[place].tick] = place;
        }
        Graph waits = promised_plan(reasons, visit_of_).waits;
        for (const Visit& visit : reasons.visits) {
            visit_of_[visit.tick] = kNoIndex;
        }
        return waits;
    }

    std::optional<ObjectId> declaration_of(std::optional<ObjectId> id) const {
        return id ? std::optional(copies_[*id].declaration) : std::nullopt;
    }

    std::uint32_t number_of(std::optional<ObjectId> id) const {
        return id ? copies_[*id].number : Copies::kNoNumber;
    }

    // The targets of one event share a place, since their order is only that of their declarations.
    std::uint32_t place_of(const EventRecord& event, FrameNumber frame) {
        if (!event.event) {
            return 0;  // Life spans end in any order.
        }
        EventPlace& last =
            event.by ? event_places_[*event.by].at(static_cast<std::size_t>(event.trigger))
                     : place_before_frame_;
        if (last.frame != frame || last.event != event.event) {
            last = {frame, event.event, last.frame == frame ? last.place + 1 : 1};
        }
        return last.place;
    }

    void add_event(const EventRecord& event, FrameNumber frame, const World& world) {
        const EventRecord shared{.action = event.action,
                                 .restart = event.restart,
                                 .reverse = event.reverse,
                                 .target = declaration_of(event.target),
                                 .depends_on = declaration_of(event.depends_on),
                                 .value = event.value,
                                 .count = event.count};
        // Events come in long rows of one kind, and spelling one costs far more than comparing it.
        if (last_tally_ == nullptr || last_event_ != shared) {
            last_event_ = shared;
            last_tally_ = &events_[json_of(shared, copies_.names())];
        }
        EventSummary& all = last_tally_->summary;
        if (all.times.count == 0) {
            all.phrase = describe(shared, copies_.names());
        }
        all.times.add(frame, 1);

        // Inside a tick on an interval, the tick's number stands for the frame, as in add_tick().
        const bool is_on_interval = event.by && event.trigger == Trigger::Tick &&
                                    interval_ticks_[*event.by] > 0 &&
                                    world.function(*event.by).interval > Seconds{0};
        const FrameNumber when = is_on_interval ? -FrameNumber{interval_ticks_[*event.by]} : frame;
        // Which of two spawners gets the next copy is luck.
        const std::uint32_t target = event.target_number.value_or(number_of(event.target));
        const bool is_spawn = event.action == Action::Spawn;
        last_tally_->hashes[{declaration_of(event.by), event.trigger}] +=
            hash_numbers(when, place_of(event, frame), number_of(event.by), is_spawn ? 0 : target,
                         number_of(event.depends_on));
        all.hash +=
            hash_numbers(target, event.ignored.has_value(), event.ignored.value_or(Ignored{}));
        if (is_spawn && event.target && !is_on_interval &&
            !is_from_class(scenario_, *event.target)) {
            all.hash +=
                hash_numbers(target, frame);  // A pool's copies can be spawned in any order.
        }
        all.ignored += event.ignored ? 1U : 0U;
    }

    void add_removal(const RemovalRecord& removal, FrameNumber frame) {
        MeshTally& mesh = meshes_[scenario_.names[removal.mesh]];
        mesh.removed += removal.removed.size();
        mesh.hash_in_order = mix_lists(hash_numbers(mesh.hash_in_order, frame), removal);
        for (const InstanceId id : removal.intended) {
            mesh.hash_of_ids += hash_numbers(frame, id, false);
        }
        for (const InstanceId id : removal.removed) {
            mesh.hash_of_ids += hash_numbers(frame, id, true);
        }
    }

    // What is declared in the level and could tick has an entry even if it never does.
    void list_ticks() {
        for (const ObjectId id : scenario_.ticks.ids()) {
            const ObjectId declaration = copies_[id].declaration;
            if (ticks_[declaration].ticks.count > 0 ||
                (scenario_.ticks[id].could_tick() && !is_from_class(scenario_, id) &&
                 filter_.is_recorded(id))) {
                summary_.ticks.try_emplace(copies_.names()[declaration], ticks_[declaration]);
            }
        }
    }

    // No hash takes in a name, so that a rename can be told as one.
    void list_events() {
        for (auto& [json, tally] : events_) {
            std::map<std::string, std::uint64_t> in_order;
            for (const auto& [by, hash] : tally.hashes) {
                in_order[by.first ? name_of_trigger({.by = by.first, .trigger = by.second},
                                                    copies_.names())
                                  : ""] = hash;
            }
            for (const auto& [by, hash] : in_order) {
                tally.summary.hash = hash_numbers(tally.summary.hash, hash);
                tally.summary.by.insert(by);
            }
            tally.summary.by.erase("");
            summary_.events[json] = std::move(tally.summary);
        }
    }

    // The copies that end in the commonest way share an entry, and any other has its own.
    void list_meshes(const std::vector<MeshState>& meshes) {
        using Lists = decltype(MeshState::lists);
        std::map<ObjectId, std::map<Lists, std::vector<const MeshState*>>> copies_by_end;
        for (const MeshState& mesh : meshes) {
            Lists lists = mesh.lists;
            for (std::vector<InstanceId>& list : lists) {
                std::ranges::sort(list);
            }
            copies_by_end[copies_[mesh.mesh].declaration][std::move(lists)].push_back(&mesh);
        }
        for (const auto& [declaration, ends] : copies_by_end) {
            const auto commonest = std::ranges::max_element(
                ends, {}, [](const auto& end) { return end.second.size(); });
            for (const auto& [lists, copies] : ends) {
                const bool is_shared = &copies == &commonest->second && copies.size() > 1;
                for (const MeshState* copy : copies) {
                    MeshSummary& entry = summary_.meshes[is_shared ? copies_.names()[declaration]
                                                                   : scenario_.names[copy->mesh]];
                    entry.state.lists = lists;
                    add_copy(*copy, entry);
                }
            }
        }
    }

    void add_copy(const MeshState& mesh, MeshSummary& entry) {
        const MeshTally& tally = meshes_[scenario_.names[mesh.mesh]];
        std::uint64_t hash = tally.hash_in_order;
        for (const std::vector<InstanceId>& list : mesh.lists) {
            hash = hash_numbers(hash, digest_of(list).hash);
        }
        if (tally.has_race) {
            // Its strategy stands for the order that it would give.
            const Removal strategy = scenario_.meshes[*scenario_.ticks[mesh.mesh].mesh].removal;
            hash = hash_numbers(tally.hash_of_ids, hash_text(word_for(strategy)));
        }
        ++entry.copies;
        entry.removed += tally.removed;
        entry.hash += hash_numbers(copies_[mesh.mesh].number, hash);
    }

    const Scenario& scenario_;
    Waits waits_;
    ByteSink* sink_;
    RecordFilter filter_;
    PrerequisiteLog prerequisites_;
    const Copies& copies_;
    Summary summary_;

    // By declaration.
    IdVector<ObjectId, TickSummary> ticks_;
    IdVector<ObjectId, FrameTally> latest_;
    std::vector<ObjectId> ticking_;  // In the latest frame.

    // By the run's ids.
    IdVector<ObjectId, std::uint32_t> interval_ticks_;  // How many it has had.
    IdVector<ObjectId, std::array<EventPlace, kWords<Trigger>.size()>>
        event_places_;                            // Of the last event inside it.
    IdVector<ObjectId, std::uint32_t> visit_of_;  // Kept to save its allocation.

    EventPlace place_before_frame_;
    std::map<std::string, EventTally> events_;
    EventRecord last_event_;
    EventTally* last_tally_ = nullptr;
    std::map<std::string, MeshTally> meshes_;  // By the name of each copy.
};

}  // namespace

std::unique_ptr<Summarizer> make_summarizer(const Scenario& scenario, Waits waits) {
    return std::make_unique<RunSummarizer>(scenario, waits, nullptr);
}

std::unique_ptr<Observer> make_summary_writer(const Scenario& scenario, ByteSink& sink,
                                              Waits waits) {
    return std::make_unique<RunSummarizer>(scenario, waits, &sink);
}

std::vector<std::string_view> groups_of(const TickSummary& tick) {
    std::vector<std::string_view> words;
    for (const Step step : all_of_enum<Step>()) {
        if (tick.groups[static_cast<std::size_t>(step)]) {
            words.push_back(word_for(step));
        }
    }
    return words;
}

}  // namespace ticksim
