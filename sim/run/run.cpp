#include "sim/run/run.hpp"

namespace ticksim {

Run::Run(const Scenario& scenario, Luck luck)
    : loaded_(scenario),
      is_shuffled_(luck.is_shuffled()),
      world_(scenario, luck),
      view_(world_.scenario()) {}

bool Run::advance() {
    if (frames_run_ == loaded_.frames) {
        meshes_ = world_.meshes().finish();
        for (Observer* observer : observers_) {
            observer->on_end(*this);
        }
        return false;
    }
    step();
    return true;
}

const Frame& Run::step() {
    ++frames_run_;
    bool needs_reasons = records_all_reasons_;
    for (Observer* observer : observers_) {
        needs_reasons = observer->before_frame(frames_run_) || needs_reasons;
    }
    view_.show(world_.step(needs_reasons), world_.reasons(), world_);
    for (Observer* observer : observers_) {
        observer->on_frame(*this);
    }
    return frame();
}

Run& Run::finish() {
    while (advance()) {
    }
    return *this;
}

}  // namespace ticksim
