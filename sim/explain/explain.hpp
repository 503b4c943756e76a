#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/run/run.hpp"

// Says why something ticks where it does, and what became of a mesh's instances. Each question
// plays the scenario, and so throws ScenarioError past a limit. Without a frame, it is of the whole
// run.
namespace ticksim {

// Lines for people. They hold users' names as they were written.
using Explanation = std::vector<std::string>;

void append_lines(Explanation& lines, const Explanation& more, std::string_view indent = "");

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

// How far a value of `reads` and `writes` is behind those that it is made from, and the links at
// which the frames are lost. Without a frame it tells of the worst in the whole run.
// It runs the scenario, and so throws ScenarioError past a limit.
Explanation explain_value(const Scenario& scenario, std::string_view name,
                          std::optional<FrameNumber> frame);

}  // namespace ticksim
