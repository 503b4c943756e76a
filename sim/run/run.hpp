#pragma once

#include <vector>

#include "sim/engine/world/world.hpp"
#include "sim/order/frame_view.hpp"

namespace ticksim {

class Run;

// Watches a run. A trace, the expectations, lint's checks and a page are each one of these, so any
// of them can share a run. The frame is only lent, so that memory does not grow with the run.
class Observer {
public:
    virtual ~Observer() = default;

    // Says whether the coming frame must record its Reasons, which takes time.
    virtual bool before_frame(FrameNumber /*frame*/) { return false; }

    virtual void on_frame(Run& run) = 0;

    // Run::meshes() now says how the meshes end.
    virtual void on_end(Run& /*run*/) {}
};

// One run of a scenario, and the only thing that drives a World. Throws ScenarioError past a limit.
//
//     Run run(scenario);
//     TableWriter table(run.scenario(), sink);
//     run.watch(table).finish();
//
// or, for a caller that may stop early:
//
//     for (Run run(scenario); run.advance();) { look_at(run.frame()); }
class Run {
public:
    explicit Run(const Scenario& scenario, Luck luck = {});

    // The scenario in play, whose tables grow as actors are spawned. Observers are made with this.
    const Scenario& scenario() const { return world_.scenario(); }

    // The same as it was loaded, to start another run from.
    const Scenario& loaded() const { return loaded_; }
    bool is_shuffled() const { return is_shuffled_; }

    // Observers are shown a frame in the order that they were added.
    Run& watch(Observer& observer) {
        observers_.push_back(&observer);
        return *this;
    }

    // From the next frame on. Otherwise a frame records them only if an observer needs that.
    Run& record_all_reasons() {
        records_all_reasons_ = true;
        return *this;
    }

    // Plays the next frame. After the last one it ends the run, and returns false.
    bool advance();

    // Plays the next frame, even past the scenario's last.
    const Frame& step();

    // Plays all the frames that are left, and ends the run.
    Run& finish();

    // Of the latest frame.
    const Frame& frame() const { return view_.frame(); }
    FrameView& view() { return view_; }
    const Reasons& reasons() const { return world_.reasons(); }

    World& world() { return world_; }

    // Empty until the run has ended.
    const std::vector<MeshState>& meshes() const { return meshes_; }

private:
    const Scenario& loaded_;
    bool is_shuffled_;
    bool records_all_reasons_ = false;
    std::vector<Observer*> observers_;
    FrameNumber frames_run_ = 0;
    World world_;
    FrameView view_;
    std::vector<MeshState> meshes_;
};

}  // namespace ticksim
