#pragma once

#include <functional>
#include <map>
#include <vector>

#include "sim/engine/world/world.hpp"
#include "sim/expect/expectations.hpp"

namespace ticksim {

struct RunOptions {
    Luck luck;
    bool note_all_reasons = false;  // Otherwise only where an expectation needs them.
    std::function<void(FrameNumber)> on_progress;
};

struct RunReport {
    std::vector<Diagnostic> warnings;
    std::vector<Diagnostic> failed_expectations;
    // By the place of an expectation: the frame in which it failed, if it belongs to one.
    std::map<SourceOffset, FrameNumber> failure_frames;
};

// Keeps only how the meshes end.
struct MeshSink final : FrameSink {
    std::vector<MeshState> meshes;

    void on_frame(const Frame& /*frame*/) override {}
    void on_end(const std::vector<MeshState>& states) override { meshes = states; }
};

// One run of a scenario, with its expectations judged as it goes. Throws ScenarioError past a
// limit.
//
//     Run run(scenario);
//     while (run.advance(sink)) { look_at(run.view().frame()); }
//     show(run.report());
class Run {
public:
    explicit Run(const Scenario& scenario, const RunOptions& options = {});

    // Hands the sink the next frame, or after the last one the meshes. Says whether more will come.
    bool advance(FrameSink& sink);
    bool advance();

    // The latest frame.
    FrameView& view() { return view_; }
    const Reasons& reasons() const { return world_.reasons(); }
    const WorldState& world() const { return world_; }

    const Diagnostics& warnings_so_far() const { return diagnostics_; }

    // Complete once advance() has said that nothing more will come.
    const RunReport& report() const { return report_; }

private:
    const Scenario& scenario_;
    RunOptions options_;
    FrameNumber frames_run_ = 0;
    Diagnostics diagnostics_;
    World world_;
    Expectations expectations_;
    FrameView view_;
    RunReport report_;
};

RunReport run_scenario(const Scenario& scenario, FrameSink& sink, const RunOptions& options = {});

// How the meshes end, from a run that judges nothing.
std::vector<MeshState> final_meshes(const Scenario& scenario);

}  // namespace ticksim
