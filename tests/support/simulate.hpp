#pragma once

#include <gmock/gmock.h>

#include <map>
#include <string>
#include <vector>

#include "sim/judge/verdict.hpp"
#include "sim/load/load.hpp"
#include "sim/run/run.hpp"

// Tests are written in the program's own input language: short YAML scenarios.
namespace ticksim::test {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;
using testing::StartsWith;

// Throws if the scenario is not valid.
Scenario load(std::string_view yaml);

// Each as "line:column: message (help)", counting from the first line that is not empty.
std::vector<std::string> errors_of(std::string_view yaml);

std::string trace_of(std::string_view yaml);

// A whole run, kept.
struct Simulation final : Observer {
    Scenario scenario;
    std::vector<Frame> frames;
    std::vector<MeshState> meshes;
    std::vector<std::string>
        warnings;  // The findings that `run` prints, spelt as errors_of() would.
    std::vector<std::string> failures;

    void on_frame(ticksim::Run& run) override { frames.push_back(run.frame()); }
    void on_end(ticksim::Run& run) override { meshes = run.meshes(); }

    const Frame& frame(FrameNumber number) const;
    std::vector<std::string> order(FrameNumber number) const;
    std::vector<std::string> events(FrameNumber number) const;
    std::vector<FrameNumber> frames_of(std::string_view name) const;  // Once for each tick.
    const TickRecord& tick(std::string_view name, FrameNumber number) const;

    // Of the first mesh.
    std::vector<std::uint32_t> ids(MeshList list) const;
};

Simulation simulate(std::string_view yaml, Luck luck = {});

}  // namespace ticksim::test
