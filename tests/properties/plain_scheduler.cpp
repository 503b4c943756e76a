#include "tests/properties/plain_scheduler.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <set>

// The scenarios are small, so it can recurse as the rules do.
// NOLINTBEGIN(misc-no-recursion)
namespace ticksim::test {
namespace {

using Group = int;
constexpr Group kDuringPhysics = 2;
constexpr Group kNewlySpawned = 7;

bool is_physics_edge(Group group) { return group == 1 || group == 3; }

struct PlainFunction {
    TickSettings settings;
    std::vector<TickId> prerequisites;
    int registration = 0;
    bool enabled = false;
    bool has_cooled = false;
    bool stalled = false;
    std::optional<float> remaining;
    std::optional<double> note;
};

struct PlainTask {
    TickId tick;
    Group group;
    Group end;
    bool high;
    std::set<std::size_t> waits;
    bool done = false;
};

class PlainWorld {
public:
    explicit PlainWorld(const Scenario& scenario) : scenario_(scenario) {
        for (const TickDeclaration& tick : scenario.ticks) {
            PlainFunction& function = functions_[functions_.add({.settings = tick.settings})];
            for (const Edge& edge : scenario.edges[tick.prerequisites]) {
                function.prerequisites.push_back(edge.prerequisite);
            }
        }
        for (const ActorId actor : scenario.actors.ids()) {
            dilations_[actor] = scenario.actors[actor].time_dilation.factor;
            if (scenario.actors[actor].placed) {
                spawn(actor);
            }
        }
    }

    Frame step(FrameNumber number) {
        frame_ = {.number = number};
        for (const FrameRange pause : scenario_.pauses) {
            paused_ = pause.from == number || (paused_ && pause.to + 1 != number);
        }
        happen(std::nullopt);
        const float raw =
            scenario_.raw_deltas[static_cast<std::size_t>(number - 1) % scenario_.raw_deltas.size()]
                .value;
        delta_ = std::clamp(raw * dilation_, 0.0005F * dilation_, 0.4F * dilation_);
        frame_.paused = paused_;
        unpaused_clock_ += delta_;
        frame_.time.value = game_clock_ += paused_ ? 0 : delta_;
        late_.clear();
        visited_.clear();
        tasks_.clear();
        frame_.paused ? run_paused() : run_unpaused();
        return frame_;
    }

private:
    void spawn(ActorId actor) {
        alive_[actor] = true;
        for (const TickId id : scenario_.actors[actor].ticks) {
            PlainFunction& function = functions_[id];
            if (function.settings.can_ever_tick &&
                (!scenario_.dedicated_server || function.settings.on_dedicated_server)) {
                function.registration = ++registrations_;
                set_enabled(id, function.settings.start_enabled);
            }
        }
    }

    void destroy(ActorId actor) {
        alive_[actor] = false;
        for (const bool is_component : {true, false}) {
            for (const TickId id : scenario_.actors[actor].ticks) {
                if ((scenario_.names[id].find('.') != std::string::npos) == is_component) {
                    set_enabled(id, false);
                    functions_[id].registration = 0;
                }
            }
        }
    }

    void free_slot(TickId id) {
        if (const auto slot = std::ranges::find(slots_, std::optional(id)); slot != slots_.end()) {
            slot->reset();
            freed_.push_back(static_cast<std::size_t>(slot - slots_.begin()));
        }
    }

    void set_enabled(TickId id, bool enabled) {
        PlainFunction& function = functions_[id];
        if (function.registration == 0 || std::exchange(function.enabled, enabled) == enabled) {
            return;
        }
        if (!enabled) {
            free_slot(id);
            function.remaining.reset();
            function.note.reset();
            function.stalled = false;
            std::erase(late_, id);
            return;
        }
        late_.push_back(id);
        if (freed_.empty()) {
            slots_.emplace_back(id);
        } else {
            slots_[freed_.back()] = id;
            freed_.pop_back();
        }
    }

    void set_priority(TickId id, bool high) {
        if (std::exchange(functions_[id].settings.high_priority, high) != high) {
            for (const TickId prerequisite : functions_[id].prerequisites) {
                set_priority(prerequisite, high);
            }
        }
    }

    void edit_edge(Action action, TickId id, TickId other) {
        std::vector<TickId>& list = functions_[id].prerequisites;
        const auto found = std::ranges::find(list, other);
        if (!is_alive(other) || !functions_[id].settings.can_ever_tick ||
            !functions_[other].settings.can_ever_tick) {
            return;
        }
        if (action == Action::AddDependency && found == list.end()) {
            list.push_back(other);
        } else if (action == Action::RemoveDependency && found != list.end()) {
            *found = list.back();
            list.pop_back();
        }
    }

    bool is_alive(TickId id) const {
        const auto life = alive_.find(*scenario_.ticks[id].actor);
        return life != alive_.end() && life->second;
    }

    void apply(const Event& event, TickId id) {
        PlainFunction& function = functions_[id];
        const ActorId actor = *scenario_.ticks[id].actor;
        if (event.action == Action::Spawn && !alive_.contains(actor)) {
            spawn(actor);
        } else if (!is_alive(id)) {
            return;
        } else if (event.action == Action::Destroy) {
            destroy(actor);
        } else if (event.action == Action::EnableTick || event.action == Action::DisableTick) {
            set_enabled(id, event.action == Action::EnableTick);
        } else if (event.action == Action::SetInterval) {
            function.settings.interval = std::get<Seconds>(event.value);
            function.remaining = event.restart && function.remaining
                                     ? function.settings.interval.value
                                     : function.remaining;
        } else if (event.action == Action::SetGroup) {
            function.settings.group = std::get<TickGroup>(event.value);
        } else if (event.action == Action::SetTickWhenPaused) {
            function.settings.when_paused = std::get<bool>(event.value);
        } else if (event.action == Action::SetHighPriority) {
            set_priority(id, std::get<bool>(event.value));
        } else if (event.action == Action::SetTimeDilation) {
            dilations_[actor] = std::get<Dilation>(event.value).factor;
        }
        for (const Match other : scenario_.matches[event.bindings[0].depends_on]) {
            edit_edge(event.action, id, other.id);
        }
    }

    void happen(std::optional<TickId> by) {
        for (const Event& event : scenario_.events) {
            if (!event.frames.contains(frame_.number) ||
                (frame_.number - event.frames.from) % event.every != 0 ||
                by !=
                    (event.by ? std::optional(scenario_.matches[*event.by][0].id) : std::nullopt)) {
                continue;
            }
            if (event.bindings[0].targets.count > 0) {
                apply(event, scenario_.matches[event.bindings[0].targets][0].id);
            } else if (event.action == Action::SetTimeDilation) {
                dilation_ = std::get<Dilation>(event.value).factor;
            } else {
                paused_ = event.action == Action::Pause;
            }
        }
    }

    bool takes_part(TickId id) const {
        return !frame_.paused || (functions_[id].settings.when_paused && !functions_[id].stalled);
    }

    void count_down() {
        due_.clear();
        for (const TickId id : functions_.ids()) {
            std::optional<float>& remaining = functions_[id].remaining;
            if (remaining && takes_part(id) && *remaining < delta_) {
                due_.push_back(id);
            } else if (remaining && takes_part(id)) {
                *remaining -= delta_;
            }
        }
        std::ranges::sort(due_, {}, [&](TickId id) {
            return std::pair(*functions_[id].remaining, functions_[id].registration);
        });
    }

    void cool(TickId id) {
        PlainFunction& function = functions_[id];
        if (function.remaining) {
            function.remaining = function.settings.interval.value - (delta_ - *function.remaining);
        } else if (function.settings.interval.value > 0) {
            free_slot(id);
            function.remaining = function.settings.interval.value;
            function.has_cooled = true;
        }
    }

    void visit(TickId id, Group open) {
        const PlainFunction& function = functions_[id];
        if (!visited_.insert(id).second || !function.enabled) {
            return;
        }
        const auto own = static_cast<Group>(function.settings.group);
        PlainTask task{id, std::max(own, open), 0, function.settings.high_priority, {}};
        under_way_.insert(id);
        for (const TickId prerequisite : function.prerequisites) {
            if (functions_[prerequisite].registration != 0) {
                visit(prerequisite, open);
            }
            const auto other = std::ranges::find(tasks_, prerequisite, &PlainTask::tick);
            if (under_way_.contains(prerequisite)) {
                frame_.cycles.push_back({id, prerequisite});
            } else if (functions_[prerequisite].registration != 0 && other != tasks_.end() &&
                       !other->done) {
                task.waits.insert(static_cast<std::size_t>(other - tasks_.begin()));
                task.group = std::max(task.group, other->group);
            }
        }
        under_way_.erase(id);
        task.end = task.group += task.group != own && is_physics_edge(task.group) ? 1 : 0;
        for (Group end = task.group + 1; end <= static_cast<Group>(function.settings.end_group);
             ++end) {
            task.end = is_physics_edge(end) ? task.end : end;
        }
        if (!function.remaining || std::ranges::count(due_, id) > 0) {
            tasks_.push_back(task);
        }
    }

    void visit_and_cool(const std::vector<TickId>& ids, Group open) {
        for (const TickId id : ids) {
            visit(id, open);
            cool(id);
        }
    }

    std::vector<TickId> in_slots() const {
        std::vector<TickId> ids;
        for (const std::optional<TickId> slot : slots_) {
            if (slot && takes_part(*slot)) {
                ids.push_back(*slot);
            }
        }
        return ids;
    }

    void run(TickId id, Step step) {
        PlainFunction& function = functions_[id];
        if (!function.enabled) {
            return;
        }
        const double now = function.settings.when_paused ? unpaused_clock_ : game_clock_;
        const float dt = function.note ? static_cast<float>(now - *function.note) : delta_;
        function.note = function.has_cooled ? std::optional(now) : std::nullopt;
        const ActorId actor = *scenario_.ticks[id].actor;
        if (!scenario_.viewports_only || function.settings.in_viewports ||
            functions_[scenario_.actors[actor].ticks.first].settings.in_viewports) {
            frame_.ticks.push_back({id, {dt * dilations_[actor]}, step});
            happen(id);
        }
    }

    void run_group(Group group) {
        std::map<bool, std::deque<std::size_t>> queues;
        for (Group end = group; end <= kNewlySpawned; ++end) {
            for (std::size_t i = 0; i < tasks_.size(); ++i) {
                if (tasks_[i].group == group && tasks_[i].end == end && !tasks_[i].done &&
                    tasks_[i].waits.empty()) {
                    queues[tasks_[i].high].push_back(i);
                }
            }
        }
        while (!queues[true].empty() || !queues[false].empty()) {
            std::deque<std::size_t>& queue = queues[!queues[true].empty()];
            const std::size_t next = queue.front();
            queue.pop_front();
            tasks_[next].done = true;
            run(tasks_[next].tick, *from_word<Step>(word_for(static_cast<TickGroup>(group))));
            for (std::size_t i = 0; i < tasks_.size(); ++i) {
                if (tasks_[i].waits.erase(next) > 0 && tasks_[i].waits.empty() &&
                    tasks_[i].group == group) {
                    queues[tasks_[i].high].push_back(i);
                }
            }
        }
    }

    // No random scenario has enough actors to use up the rounds of NewlySpawned.
    void run_unpaused() {
        for (const TickId id : functions_.ids()) {
            functions_[id].stalled = false;
        }
        count_down();
        visit_and_cool(in_slots(), 0);
        visit_and_cool(due_, 0);
        for (Group group = 0;
             group < kNewlySpawned || std::ranges::count(tasks_, false, &PlainTask::done) > 0;
             ++group) {
            run_group(std::min(group, kNewlySpawned));
            if (group != kDuringPhysics) {
                visit_and_cool(std::exchange(late_, {}), std::min(group + 1, kNewlySpawned));
            }
        }
    }

    void run_paused() {
        count_down();
        std::vector<TickId> listed = in_slots();
        listed.insert(listed.begin(), due_.begin(), due_.end());
        for (const TickId id : listed) {
            cool(id);
        }
        for (const TickId id : functions_.ids()) {
            if (takes_part(id) && functions_[id].remaining) {
                functions_[id].stalled = scenario_.paused_intervals == PausedIntervals::Stall;
            }
        }
        for (const TickId id : listed) {
            run(id, Step::Paused);
        }
    }

    const Scenario& scenario_;
    IdVector<TickId, PlainFunction> functions_;
    std::map<ActorId, bool> alive_;
    std::map<ActorId, float> dilations_;
    std::vector<std::optional<TickId>> slots_;
    std::vector<std::size_t> freed_;
    std::vector<TickId> late_;
    std::vector<TickId> due_;
    std::set<TickId> visited_;
    std::set<TickId> under_way_;
    std::vector<PlainTask> tasks_;
    Frame frame_;
    int registrations_ = 0;
    bool paused_ = false;
    float dilation_ = 1;
    float delta_ = 0;
    double game_clock_ = 0;
    double unpaused_clock_ = 0;
};

}  // namespace

std::vector<Frame> run_plainly(const Scenario& scenario) {
    PlainWorld world(scenario);
    std::vector<Frame> frames;
    for (FrameNumber number = 1; number <= scenario.frames; ++number) {
        frames.push_back(world.step(number));
    }
    return frames;
}

}  // namespace ticksim::test
// NOLINTEND(misc-no-recursion)
