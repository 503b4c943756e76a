#pragma once

#include <memory>
#include <vector>

#include "sim/base/diagnostics.hpp"
#include "sim/expect/judge.hpp"

namespace ticksim {

// Judges a scenario's expectations as its frames go by, keeping no frame.
class Expectations {
public:
    // A shuffle takes luck away on purpose, so under one an order that allows luck is not judged.
    explicit Expectations(const Scenario& scenario, bool is_shuffled = false);

    // Says whether the frame's reasons must be noted.
    bool before_frame(FrameNumber frame);
    void after_frame(FrameView& view, const WorldState& world);

    // Returns the failures in file order.
    std::vector<Diagnostic> finish(const std::vector<MeshState>& meshes);

private:
    struct Case {
        SourceOffset place{};
        std::unique_ptr<Judge> judge;
        bool failed = false;
    };

    void hear(Case& heard, Verdict verdict);

    FrameNumber last_frame_;
    std::vector<Case> cases_;  // By their first frame, so that a frame costs only what it concerns.
    std::size_t next_case_ = 0;
    std::vector<Case*> open_;
    Diagnostics failures_;
};

}  // namespace ticksim
