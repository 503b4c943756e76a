#include <algorithm>
#include <functional>
#include <map>

#include "tests/properties/plain/delays.hpp"
#include "tests/properties/plain/level.hpp"
#include "tests/properties/plain/plain.hpp"
#include "tests/properties/plain/scheduler.hpp"
#include "tests/properties/plain/timer_manager.hpp"

// An actor's BeginPlay may spawn another, and its EndPlay destroy one.
// NOLINTBEGIN(misc-no-recursion)
namespace plain {
namespace {

float number_in(const Event& event) { return static_cast<float>(std::stod(event.value)); }

// Frames (T1, T5), actors (T2, T7) and events.
class World {
public:
    World(Level level, Branches& branches)
        : level_(std::move(level)),
          branches_(branches),
          scheduler_(level_, frame_, branches),
          timers_(level_, branches),
          delays_(level_, [this](Id id) { return is_alive(id); }) {
        set_global_dilation(level_.dilation);
        for (const Id actor : placed_actors()) {
            lives_[actor] = Life::Placed;
        }
    }

    std::vector<Frame> run() {
        std::vector<Frame> frames;
        for (number_ = 1; number_ <= level_.frames; ++number_) {
            begin_frame();
            run_tickables(NetReceive);
            run_tickables(PreActorTick);
            frame_.paused ? run_paused() : run_unpaused();
            for (const Step step : {PostActorTick, NetSend, Engine}) {
                run_tickables(step);
            }
            frames.push_back(frame_);
        }
        return frames;
    }

private:
    // A placed actor is alive from the start, and so can be reached before it has begun play.
    enum class Life { Unspawned, Placed, Playing, Ending, Destroyed };

    Part& part(Id id) { return level_.parts[id]; }

    std::vector<Id> parts_where(const std::function<bool(const Part&)>& is_wanted) const {
        std::vector<Id> ids;
        for (Id id = 0; id < level_.parts.size(); ++id) {
            if (is_wanted(level_.parts[id])) {
                ids.push_back(id);
            }
        }
        return ids;
    }

    std::vector<Id> placed_actors() const {
        return parts_where(
            [](const Part& each) { return each.role == Role::Actor && each.placed; });
    }

    std::vector<Id> parts_of(Id actor) const {
        return parts_where([&](const Part& each) { return each.actor == actor; });
    }

    bool is_alive(Id id) {
        const Life life = lives_[part(id).actor.value()];
        return life != Life::Unspawned && life != Life::Destroyed;
    }

    void set_global_dilation(float dilation) {
        level_.dilation = std::clamp(dilation, 0.0001F, 20.0F);
    }

    void begin_frame() {
        frame_ = {};
        timers_.begin_frame();
        if (number_ == 1) {
            for (const Id actor : placed_actors()) {
                if (is_alive(actor)) {
                    begin_play(actor);
                }
            }
        }
        for (const auto& [from, to] : level_.pauses) {
            paused_ = paused_ && to + 1 != number_;
        }
        for (const auto& [from, to] : level_.pauses) {
            paused_ = paused_ || from == number_;
        }
        for (const Id id :
             parts_where([&](const Part& each) { return each.staggered_to_frame == number_; })) {
            scheduler_.enable(id);
        }
        happen(std::nullopt);

        const float dilation = level_.dilation;
        raw_delta_ =
            level_.raw_deltas[static_cast<std::size_t>(number_ - 1) % level_.raw_deltas.size()];
        frame_.delta = std::clamp(raw_delta_ * dilation, 0.0005F * dilation, 0.4F * dilation);
        frame_.paused = paused_;
        advance(unpaused_clock_);
        if (!frame_.paused) {
            advance(game_clock_);
        }
        frame_.time = game_clock_;
        delays_.begin_frame(frame_.delta);
    }

    void advance(double& clock) const {
        clock += frame_.delta;
        if (level_.engine < std::pair(5, 0)) {
            clock = static_cast<float>(clock);
        }
    }

    Scheduler::Run in(Step step) {
        return [this, step](Id id) { run_function(id, step); };
    }

    void run_unpaused() {
        scheduler_.plan();
        run_group(PrePhysics, StartPhysics);
        run_group(StartPhysics, DuringPhysics);
        scheduler_.run_group(DuringPhysics, in(DuringPhysics));
        run_group(EndPhysics, PostPhysics);
        run_group(PostPhysics, PostUpdateWork);
        delays_.run_latent_step([this](Id delay) {
            ++branches_["a delay resumes in the Latent step"];
            begin_turn(Latent);
            tick(delay, Latent, part(delay).seconds);
        });
        timers_.step(
            frame_.delta, [this](Id id) { return is_alive(id); },
            [this](Id id) {
                begin_turn(Timers);
                part(id).role == Role::Actor ? destroy(id) : tick(id, Timers, part(id).seconds);
            });
        run_tickables(Tickables);
        run_tickables(Cameras);
        run_group(PostUpdateWork, LastDemotable);
        scheduler_.run_group(LastDemotable, in(LastDemotable));
        scheduler_.run_newly_spawned(in(NewlySpawned));
    }

    void run_group(Step group, Step next) {
        scheduler_.run_group(group, in(group));
        scheduler_.visit_late(next);
    }

    void run_paused() {
        scheduler_.run_paused(in(PrePhysics));
        run_tickables(Tickables);
        run_tickables(Cameras);
    }

    void begin_turn(Step step) { frame_.turns.push_back({rank_of(step), rank_of(step), {}}); }

    // C5.
    void run_tickables(Step step) {
        const bool is_raw = step == NetReceive || step == NetSend || step == Engine;
        const bool may_run_in_a_pause = step == Tickables || step == Cameras;
        for (const Id id : parts_where([&](const Part& each) {
                 return each.role == Role::Tickable && each.group == step;
             })) {
            if (!frame_.paused || is_raw || (may_run_in_a_pause && part(id).when_paused)) {
                begin_turn(step);
                tick(id, step, is_raw ? raw_delta_ : frame_.delta);
            }
        }
    }

    void run_function(Id id, Step step) {
        const Part& actor = part(part(id).actor.value());
        const float dt =
            scheduler_.take_dt(id, part(id).when_paused ? unpaused_clock_ : game_clock_);
        if (level_.viewports_only && !part(id).in_viewports && !actor.in_viewports) {
            return;
        }
        if (part(id).kind == "skeletal_mesh") {
            scheduler_.run_mesh_code(id);
        }
        const bool has_finished = part(id).playing && move_timeline(part(id), dt * actor.dilation);
        tick(id, step, dt * actor.dilation);
        delays_.update(id, [&](Id delay) {
            ++branches_["a delay resumes inside a tick"];
            tick(delay, step, part(delay).seconds);
        });
        if (has_finished && is_alive(id)) {
            ++branches_["a Timeline finishes"];
            tick(part(id).finished.value(), step, part(id).seconds);
        }
        if (part(id).finished && !part(id).playing) {
            scheduler_.disable(id);
        }
    }

    // C8. Says whether it has finished.
    bool move_timeline(Part& timeline, float dt) const {
        const float step = timeline.ignores_dilation ? std::clamp(raw_delta_, 0.0005F, 0.4F) : dt;
        timeline.position += timeline.reversed ? -step : step;
        if (!timeline.loop &&
            (timeline.reversed ? timeline.position < 0 : timeline.position > timeline.seconds)) {
            timeline.position = timeline.reversed ? 0 : timeline.seconds;
            timeline.playing = false;
        }
        return !timeline.playing;
    }

    void apply_to_timeline(const Event& event, Id id) {
        Part& timeline = part(id);
        if (event.action == "play_timeline") {
            timeline.playing = true;
            timeline.reversed = event.reverse;
            if (event.restart) {
                timeline.position = event.reverse ? timeline.seconds : 0;
            }
        }
        if (event.action == "play_timeline" || event.action == "activate") {
            scheduler_.enable(id);
        } else if (event.action == "deactivate") {
            scheduler_.disable(id);
        } else if (event.action == "stop_timeline") {
            timeline.playing = false;
        }
    }

    void tick(Id id, Step step, float dt) {
        frame_.ticks.push_back(
            {part(id).name, frame_.paused ? "Paused" : name_of(step), dt, frame_.turns.size() - 1});
        happen(id);
    }

    void begin_play(Id actor) {
        lives_[actor] = Life::Playing;
        if (part(actor).life_span > 0) {
            timers_.start(actor);
        }
        for (const Id id : parts_of(actor)) {
            if (const int frames = part(id).stagger_frames; frames > 0) {
                const int wait = part(actor).number % frames;
                part(id).staggered_to_frame = wait > 0 || part(actor).placed ? number_ + wait : 0;
            }
            if (level_.is_tick_function(id)) {
                scheduler_.register_function(id);
            } else if (part(id).starts) {
                timers_.start(id);
            }
        }
        for (const Id id : parts_of(actor)) {
            if (part(id).kind == "skeletal_mesh") {
                scheduler_.set_high_priority(id, true);
            }
        }
        happen_at(actor, "self:BeginPlay");
    }

    void destroy(Id actor) {
        if (lives_[actor] == Life::Ending) {
            return;
        }
        if (std::exchange(lives_[actor], Life::Ending) == Life::Playing) {
            happen_at(actor, "self:EndPlay");
        }
        lives_[actor] = Life::Destroyed;
        timers_.clear(actor);
        for (const bool of_components : {true, false}) {
            for (const Id id : parts_of(actor)) {
                if ((part(id).role == Role::Component || part(id).owner != actor) ==
                    of_components) {
                    scheduler_.unregister(id);
                }
            }
        }
    }

    // C6.
    void happen_at(Id actor, const std::string& moment) {
        for (const Id id : level_.find(moment, actor)) {
            if (part(id).role == Role::PlayEvent) {
                happen(id);
            }
        }
    }

    bool is_caused_by(const Event& event, std::optional<Id> by) {
        const auto [causes, is_new] = causes_.try_emplace(&event);
        if (is_new) {
            for (const std::string& reference : event.by) {
                const std::vector<Id> found = level_.find(reference, std::nullopt);
                causes->second.insert(found.begin(), found.end());
            }
        }
        return by ? causes->second.contains(*by) : event.by.empty();
    }

    void happen(std::optional<Id> by) {
        for (const Event& event : level_.events) {
            if (number_ < event.from || number_ > event.until ||
                (number_ - event.from) % event.every != 0 || !is_caused_by(event, by)) {
                continue;
            }
            if (!event.targets.empty()) {
                apply_to_targets(event, by ? part(*by).actor : std::nullopt);
            } else if (event.action == "set_time_dilation") {
                set_global_dilation(number_in(event));
            } else {
                paused_ = event.action == "pause";
            }
        }
    }

    // An event reaches the targets that are alive both when it starts and at their turn.
    void apply_to_targets(const Event& event, std::optional<Id> self) {
        std::vector<Id> targets;
        for (const std::string& reference : event.targets) {
            const std::vector<Id> found = level_.find(reference, self);
            targets.insert(targets.end(), found.begin(), found.end());
        }
        if (event.action == "spawn") {
            int spawned = 0;
            for (const Id id : targets) {
                spawned += spawned < event.count && spawn(id) ? 1 : 0;
            }
            return;
        }
        std::erase_if(targets, [&](Id id) { return !part(id).actor || !is_alive(id); });
        for (const Id id : targets) {
            if (is_alive(id)) {
                apply(event, id, self);
            }
        }
    }

    bool spawn(Id id) {
        if (part(id).role != Role::Actor || lives_[id] != Life::Unspawned) {
            return false;
        }
        begin_play(id);
        return true;
    }

    // A pattern may match things that the action does not apply to. Those are passed over.
    void apply(const Event& event, Id id, std::optional<Id> self) {
        const Role role = part(id).role;
        if (level_.is_tick_function(id)) {
            apply_to_function(event, id, self);
        }
        if (role == Role::Actor) {
            apply_to_actor(event, id, self);
        } else if (role == Role::Component) {
            apply_to_component(event, id, self);
            if (part(id).finished) {
                apply_to_timeline(event, id);
            }
        } else if (role == Role::Timer) {
            apply_to_timer(event, id);
        } else if (role == Role::Delay && event.action == "start_delay") {
            delays_.start(id);
        }
    }

    void apply_to_function(const Event& event, Id id, std::optional<Id> self) {
        if (event.action == "enable_tick") {
            scheduler_.enable(id);
        } else if (event.action == "disable_tick") {
            scheduler_.disable(id);
        } else if (event.action == "set_interval") {
            part(id).interval = number_in(event);
            if (event.restart) {
                scheduler_.restart(id);
            }
        } else if (event.action == "set_group") {
            part(id).group = step_named(event.value);
        } else if (event.action == "set_end_group") {
            part(id).end_group = step_named(event.value);
        } else if (event.action == "set_tick_when_paused") {
            part(id).when_paused = event.value == "true";
        } else if (event.action == "set_high_priority") {
            scheduler_.set_high_priority(id, event.value == "true");
        } else if (event.action.ends_with("_dependency")) {
            edit_prerequisites(event, id, self);
        }
    }

    void edit_prerequisites(const Event& event, Id id, std::optional<Id> self) {
        for (const std::string& reference : event.others) {
            for (const Id other : level_.find_prerequisites(id, reference, self)) {
                if (is_alive(other)) {
                    event.action == "add_dependency" ? level_.add_prerequisite(id, other)
                                                     : level_.remove_prerequisite(id, other);
                }
            }
        }
    }

    void apply_to_actor(const Event& event, Id id, std::optional<Id> self) {
        if (event.action == "destroy") {
            destroy(id);
        } else if (event.action == "set_time_dilation") {
            part(id).dilation = number_in(event);
        } else if (event.action == "unpossess") {
            level_.possess(id, std::nullopt);
        } else if (event.action == "set_base" && event.others.empty()) {
            level_.set_base(id, std::nullopt);
        } else if (event.action == "set_base") {
            if (const Id base = level_.find(event.others.at(0), self).at(0); is_alive(base)) {
                ++branches_["a base is set"];
                level_.set_base(id, base);
            }
        } else if (event.action == "possess") {
            const Id controller = level_.find(event.others.at(0), self).at(0);
            if (is_alive(controller)) {
                for (const Id pawn :
                     parts_where([&](const Part& each) { return each.controller == controller; })) {
                    branches_["a controller lets go of another pawn"] += pawn != id ? 1 : 0;
                    level_.possess(pawn, std::nullopt);
                }
                level_.possess(id, controller);
            }
        }
    }

    void apply_to_component(const Event& event, Id id, std::optional<Id> self) {
        if (event.action == "activate" && !std::exchange(part(id).active, true)) {
            scheduler_.enable(id);
        } else if (event.action == "deactivate" && std::exchange(part(id).active, false)) {
            scheduler_.disable(id);
        } else if (event.action == "detach") {
            level_.attach(id, std::nullopt);
        } else if (event.action == "attach") {
            const Id parent =
                level_.find_sibling_first(event.others.at(0), part(id).actor.value(), self);
            if (is_alive(parent)) {
                level_.attach(id, parent);
            }
        }
    }

    void apply_to_timer(const Event& event, Id id) {
        if (event.action == "start_timer") {
            timers_.start(id);
        } else if (event.action == "clear_timer") {
            timers_.clear(id);
        } else if (event.action == "pause_timer") {
            timers_.pause(id);
        } else if (event.action == "resume_timer") {
            timers_.resume(id);
        }
    }

    Level level_;
    Branches& branches_;
    Frame frame_;
    Scheduler scheduler_;
    TimerManager timers_;
    Delays delays_;
    std::map<Id, Life> lives_;
    std::map<const Event*, std::set<Id>> causes_;  // What each event's `by` matches.
    int number_ = 0;
    bool paused_ = false;
    float raw_delta_ = 0;
    double game_clock_ = 0;
    double unpaused_clock_ = 0;
};

}  // namespace

std::vector<Frame> run(const std::string& yaml, Branches& branches) {
    return World(read_level(yaml), branches).run();
}

}  // namespace plain
// NOLINTEND(misc-no-recursion)
