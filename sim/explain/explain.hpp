#pragma once

#include "sim/explain/explanation.hpp"

// Each runs the scenario, and so throws ScenarioError past a limit. Without a frame, each tells of
// the whole run.
namespace ticksim {

class Run;

// If this is part of an actor from a class, plays on until that is spawned. Throws ScenarioError if
// it never is.
void require_spawn(Run& run, ObjectId part);

// Of one thing that ticks, or of the order of two different ones.
Explanation explain_ticks(const Scenario& scenario, const std::vector<ObjectId>& ticks,
                          std::optional<FrameNumber> frame);

struct MeshQuestion {
    ObjectId mesh{};
    std::optional<FrameNumber> frame;
    std::optional<InstanceId> instance;
};

// Also throws ScenarioError if the mesh never has that instance.
Explanation explain_mesh(const Scenario& scenario, const MeshQuestion& question);

}  // namespace ticksim
