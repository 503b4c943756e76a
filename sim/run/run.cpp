#include "sim/run/run.hpp"

#include <utility>

namespace ticksim {

Run::Run(const Scenario& scenario, RunOptions options)
    : scenario_(scenario),
      options_(std::move(options)),
      world_(scenario, options_.luck),
      view_(scenario) {
    for (Observer* observer : options_.observers) {
        observer->on_start(*this);
    }
}

bool Run::advance() {
    if (frames_run_ == scenario_.frames) {
        meshes_ = world_.meshes().finish();
        for (Observer* observer : options_.observers) {
            observer->on_end(*this);
        }
        return false;
    }
    step();
    return true;
}

const Frame& Run::step() {
    ++frames_run_;
    bool needs_reasons = options_.note_all_reasons;
    for (Observer* observer : options_.observers) {
        needs_reasons = observer->before_frame(frames_run_) || needs_reasons;
    }
    view_.show(world_.step(needs_reasons), world_.reasons(), world_);
    for (Observer* observer : options_.observers) {
        observer->on_frame(*this);
    }
    return frame();
}

Run& Run::finish() {
    while (advance()) {
    }
    return *this;
}

std::vector<MeshState> final_meshes(const Scenario& scenario) {
    return Run(scenario).finish().meshes();
}

}  // namespace ticksim
