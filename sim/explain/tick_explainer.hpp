#pragma once

#include "sim/explain/explanation_groups.hpp"
#include "sim/explain/tick_history.hpp"

namespace ticksim {

// Explains one thing that ticks, or the order of two, as the frames of a run go by. It keeps the
// history of each, and words the reasons that the simulator has recorded.
class TickExplainer {
public:
    // Without `frame` it explains the whole run.
    TickExplainer(const Scenario& scenario, const std::vector<ObjectId>& ticks,
                  std::optional<FrameNumber> frame);

    // Show it each frame from the first. Says whether it needs another.
    bool on_frame(const FrameContext& context);

    // Those in whose ticks the latest frame changed a subject. It may name them in a later frame.
    std::vector<ObjectId> causes() const;

    Explanation finish();

private:
    struct Subject {
        ObjectId tick{};
        TickHistory history;
        std::vector<std::size_t> groups_waiting;  // To say when it ticks next.
    };

    void explain_frame(const FrameContext& context);

    const Scenario& scenario_;
    std::vector<Subject> subjects_;
    std::optional<FrameNumber> frame_;
    ExplanationGroups groups_;
};

}  // namespace ticksim
