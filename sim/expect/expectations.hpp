#pragma once

#include <map>
#include <memory>
#include <vector>

#include "sim/base/diagnostics.hpp"
#include "sim/expect/judge.hpp"

namespace ticksim {

// Judges a scenario's expectations as its frames go by, keeping no frame. Each has a Judge, which
// is asked only in the frames that it looks at, and only until it has failed.
class Expectations {
public:
    // A shuffle takes luck away on purpose, so under one a claim that allows luck is not judged.
    explicit Expectations(const Scenario& scenario, bool is_shuffled = false);

    // Says whether the frame's reasons must be noted.
    bool before_frame(FrameNumber frame);
    void after_frame(FrameView& view, const WorldState& world);

    // Returns the failures in file order.
    std::vector<Diagnostic> finish(const std::vector<MeshState>& meshes);

    // For each expectation whose failure belongs to a frame, the first such frame.
    const std::map<SourceOffset, FrameNumber>& failure_frames() const { return failure_frames_; }

private:
    struct Trial {
        SourceOffset place{};
        std::unique_ptr<Judge> judge;
        bool failed = false;
    };

    void note(Trial& trial, Verdict verdict);
    void judge_recording();

    const Scenario& scenario_;
    std::vector<Trial>
        trials_;  // By their first frame, so that a frame costs only what it concerns.
    std::size_t next_trial_ = 0;
    std::vector<Trial*> open_;
    Diagnostics failures_;
    std::map<SourceOffset, FrameNumber> failure_frames_;
};

}  // namespace ticksim
