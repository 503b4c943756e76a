#pragma once

#include "sim/tools/explain/explanation.hpp"
#include "sim/tools/explain/tick_history.hpp"

namespace ticksim {

// Follows one thing that ticks, or the order of two, as the frames go by.
class TickExplainer {
public:
    // Without `frame` it tells of the whole run.
    TickExplainer(const Scenario& scenario, const std::vector<TickId>& ticks,
                  std::optional<FrameNumber> frame);

    // Show it each frame from the first. Says whether it needs another.
    bool on_frame(const Scene& scene);

    Explanation finish();

private:
    struct Subject {
        TickId tick{};
        TickHistory past;
        std::vector<std::size_t> chapters_waiting;  // To say when it ticks next.
    };

    void tell_frame(const Scene& scene);

    const Scenario& scenario_;
    std::vector<Subject> subjects_;
    std::optional<FrameNumber> frame_;
    Story story_;
};

}  // namespace ticksim
