#pragma once

#include <span>
#include <vector>

#include "sim/engine/world/events.hpp"
#include "sim/model/reasons.hpp"

namespace ticksim {

// A scenario in play, one frame at a time. Throws ScenarioError past a limit.
class World final : public WorldState {
public:
    World(const Scenario& scenario, Luck luck, Diagnostics& diagnostics);
    World(const World&) = delete;
    World& operator=(const World&) = delete;

    // Runs the next frame. The result, and reasons(), hold until the next call.
    const Frame& step(bool note_reasons);
    const Reasons& reasons() const { return reasons_; }

    // After the last frame: the meshes' final state, and the warnings that needed the whole run.
    std::vector<MeshState> finish();

    const TickFunction& function(TickId id) const override { return scheduler_.registry()[id]; }
    std::optional<Seconds> cooldown_left(TickId id) const override {
        return scheduler_.registry().cooldown_left(id);
    }
    ActorLife life(ActorId actor) const override { return actors_.life(actor); }

private:
    void start_frame();
    bool is_undisturbed() const;
    void run_unpaused();
    void run_paused();
    void run_functions(std::span<const TickId> order, Step step, std::uint8_t round = 0);
    void run_timers();
    void run_objects();
    void run_unplanned(TickId id, Step step, Seconds dt);
    bool is_in_viewports(TickId id) const;
    void tick(TickId id, Step step, Seconds dt);

    const Scenario& scenario_;
    Diagnostics& diagnostics_;
    Frame frame_;
    Reasons reasons_;
    bool notes_reasons_ = false;
    bool is_disturbed_ = false;  // Since the last frame that was planned.
    std::size_t next_staggered_start_ = 0;

    Luck luck_;
    Timekeeper time_;
    Scheduler scheduler_;
    Timers timers_;
    Meshes meshes_;
    Actors actors_;
    Events events_;
};

}  // namespace ticksim
