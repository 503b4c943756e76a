#pragma once

#include <string>
#include <vector>

#include "sim/engine/tick/luck.hpp"
#include "sim/model/scenario.hpp"

// Logs written from the engine's formats. None of them comes from a running engine.
namespace ticksim::test {

// "A.C" becomes "Thing /Game/Maps/M.M:PersistentLevel.A.C[TickComponent]".
std::string engine_name(std::string_view name, std::string_view map = "M");

struct SyntheticTick {
    std::string name;  // The engine's.
    TickGroup group{};
    TickGroup end_group{};
};
using SyntheticFrame = std::vector<SyntheticTick>;

// "A B.C/4": names, each with its group's number unless that is 0.
SyntheticFrame frame_of(std::string_view ticks);

// The engine's frames count from 100.
std::string capture_text(const std::vector<SyntheticFrame>& frames, std::uint64_t first = 100);

// Each turn of a tick function in each unpaused frame.
std::vector<SyntheticFrame> frames_of_run(const Scenario& scenario, Luck luck = {});

std::string dump_entry(std::string_view name, std::string_view state = "Enabled",
                       std::string_view group = "PrePhysics",
                       const std::vector<std::string>& prerequisites = {});
std::string dump_text(const std::vector<std::string>& entries);

}  // namespace ticksim::test
