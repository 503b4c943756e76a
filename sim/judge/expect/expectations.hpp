#pragma once

#include <map>
#include <memory>
#include <vector>

#include "sim/base/diagnostics.hpp"
#include "sim/judge/expect/judge.hpp"
#include "sim/run/run.hpp"

namespace ticksim {

// Judges a scenario's expectations as its frames go by, keeping no frame. Each has a Judge, which
// is asked only in the frames that it looks at, and only until it has failed.
class Expectations final : public Observer {
public:
    // A shuffle takes luck away on purpose, so under one a claim that allows luck is not judged.
    explicit Expectations(const Scenario& scenario, bool is_shuffled = false);

    bool before_frame(FrameNumber frame) override;
    void on_frame(Run& run) override;
    void on_end(Run& run) override;

    std::vector<Diagnostic> failures() const { return failures_.in_file_order(); }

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

    // By their first frame, so that a frame costs only what it concerns.
    std::vector<Trial> trials_;
    std::size_t next_trial_ = 0;
    std::vector<Trial*> open_;
    Diagnostics failures_;
    std::map<SourceOffset, FrameNumber> failure_frames_;
};

}  // namespace ticksim
