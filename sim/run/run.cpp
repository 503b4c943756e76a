#include "sim/run/run.hpp"

namespace ticksim {

Run::Run(const Scenario& scenario, const RunOptions& options)
    : scenario_(scenario),
      options_(options),
      world_(scenario, options.luck, diagnostics_),
      expectations_(scenario, options.luck.is_shuffled()),
      view_(scenario) {}

bool Run::advance(FrameSink& sink) {
    if (frames_run_ == scenario_.frames) {
        const std::vector<MeshState> meshes = world_.finish();
        report_ = {diagnostics_.in_file_order(), expectations_.finish(meshes),
                   expectations_.failure_frames()};
        sink.on_end(meshes);
        return false;
    }
    const bool needs_reasons = expectations_.before_frame(++frames_run_);
    const Frame& frame = world_.step(needs_reasons || options_.note_all_reasons);
    view_.show(frame, world_.reasons());
    expectations_.after_frame(view_, world_);
    sink.on_frame(frame);
    if (options_.on_progress) {
        options_.on_progress(frame.number);
    }
    return true;
}

bool Run::advance() {
    MeshSink unused;
    return advance(unused);
}

std::vector<MeshState> final_meshes(const Scenario& scenario) {
    Diagnostics unused;
    World world(scenario, {}, unused);
    for (FrameNumber frame = 1; frame <= scenario.frames; ++frame) {
        world.step(false);
    }
    return world.finish();
}

RunReport run_scenario(const Scenario& scenario, FrameSink& sink, const RunOptions& options) {
    Run run(scenario, options);
    while (run.advance(sink)) {
    }
    return run.report();
}

}  // namespace ticksim
