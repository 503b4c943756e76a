#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "sim/engine/world/events.hpp"
#include "sim/model/groups.hpp"

namespace ticksim {

// A scenario in play: the engine's UWorld, ticked one frame at a time. It runs the steps of a frame
// in order (T5), and owns the parts that those need. Only a Run drives it.
class World {
public:
    World(const Scenario& scenario, Luck luck);
    World(const World&) = delete;
    World& operator=(const World&) = delete;

    // The scenario, with the actors that have been spawned from classes so far.
    const Scenario& scenario() const { return scenario_; }

    // A later actor takes over the ids of one that was spawned from a class and is destroyed. For
    // whoever must speak of it after that, these keep its ids; or, from now on, those of all.
    void keep(ObjectId part) {
        if (const std::optional<ActorId> actor = scenario_.ticks[part].actor) {
            spawner_.keep(*actor);
        }
    }
    void keep_all() { spawner_.keep_all(); }

    // Runs the next frame. The result, and reasons(), hold until the next call.
    const Frame& step(bool record_reasons);
    const Reasons& reasons() const { return recorder_.reasons(); }

    // Makes the choices from now on, so that one frame can be shuffled after the usual history.
    void set_luck(Luck luck) { luck_ = luck; }

    // The events of the latest frame, whether or not the ticks that they are `by` have run.
    const EventSchedule& schedule() const { return events_.schedule(); }

    // From now on, Reasons::skips says why each of these does not tick.
    void watch(std::span<const ObjectId> ticks) { recorder_.watch(ticks); }

    // What the engine clamped or stalled.
    const PlainFindings& findings() const { return findings_; }

    Meshes& meshes() { return meshes_; }
    const Components& components() const { return components_; }
    const Spawner& spawner() const { return spawner_; }

    // How it stands between two frames.
    const TickFunction& function(ObjectId id) const { return scheduler_.registry()[id]; }
    std::span<const Edge> prerequisites(ObjectId id) const { return scheduler_.prerequisites(id); }
    ActorLife life(ActorId actor) const { return actors_.life(actor); }
    // What the matches stand for among the living. One that two of them stand for comes twice.
    std::vector<ObjectId> living(Slice<Match> matches) const;
    Dilation time_dilation() const { return time_.dilation(); }
    // None unless it is set.
    std::optional<Seconds> timer_left(ObjectId timer) const { return timers_.time_left(timer); }
    bool is_active(ObjectId component) const { return components_.is_active(component); }
    // False only under `viewports_only`, for a tick function that is left out of the trace.
    bool is_in_viewports(ObjectId id) const;

private:
    Effects effects();
    void start_frame();
    bool can_repeat_last_frame(const Clocks& last) const;
    void run_unpaused();
    void run_paused();
    void run_functions(std::span<const ObjectId> order, Step step, std::uint8_t round = 0);
    void run_with_engine_code(ObjectId id, Step step, std::uint8_t round, Seconds dt);
    void update_delays_of(ObjectId owner, Step step, std::uint8_t round);
    void resume_delay(ObjectId delay, Turn turn);
    void run_latent();
    void run_timers();
    void run_objects(Step step);
    void tick(const Turn& turn, Seconds dt);
    void add_tick(ObjectId id, Step step, Seconds dt);
    void note_stalled_interval();
    void record_skips_of(ObjectKind kind);

    std::unique_ptr<Scenario> growing_;  // Its own copy, if it spawns from a class.
    const Scenario& scenario_;
    PlainFindings findings_;
    Frame frame_;
    std::array<std::vector<ObjectId>, kWords<Step>.size()> objects_;  // Tickables and cameras.

    // Most frames are just like the one before, and then its ticks are kept and not worked out.
    bool has_changed_since_plan_ = true;
    bool plan_has_reasons_ = false;

    Luck luck_;
    ReasonRecorder recorder_;
    WorldTime time_;
    Scheduler scheduler_;
    Timers timers_;
    Delays delays_;
    Meshes meshes_;
    Actors actors_;
    Components components_;
    Timelines timelines_;
    Spawner spawner_;
    EventRunner events_;
};

}  // namespace ticksim
