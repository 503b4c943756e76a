#pragma once

#include <array>

#include "sim/load/keys/key_table.hpp"
#include "sim/model/scenario.hpp"

// The top-level keys.
namespace ticksim::key_table {

inline constexpr auto kScenarioKeys = std::to_array<KeySpec>({
    required({"frames", Shape::Whole, "How many frames run."}),
    {"fps", Shape::Number, "Frames per second; 60 unless this or delta is given."},
    list({"delta", Shape::Time, "The raw frame time, or a list of them that repeats."}),
    {"engine", Shape::Text, "The version of Unreal Engine, 4.26 to 5.8; 5.8 unless given."},
    {"time_dilation", Shape::Number, "The global time dilation.", "Global Time Dilation"},
    list(of(Section::Range, {"pauses", Shape::Mapping, "The frames on which the game is paused."})),
    choice(kWords<PausedIntervals>,
           {"paused_intervals", Shape::Word,
            "Whether an interval runs on in a pause (4.24) or stalls (4.27 to 5.8)."}),
    {"dedicated_server", Shape::Boolean, "Leaves out ticks that have on_dedicated_server: false."},
    {"viewports_only", Shape::Boolean, "An editor world: only ticks that have in_viewports run."},
    {"physics", Shape::Boolean, "Adds the actor World, with the engine's two physics ticks."},
    {"async_scene", Shape::Boolean,
     "Adds World:StartAsyncSimulation, as in early UE4. Needs physics.", "bEnableAsyncScene"},
    list(of(Section::Actor,
            {"actors", Shape::Mapping, "The actors, in the order they begin play."})),
    list(of(Section::Object, {"tickables", Shape::Mapping, "Objects that tick after the timers."})),
    list(of(Section::Object,
            {"camera_managers", Shape::Mapping, "Cameras, which update after the tickables."})),
    list(of(Section::Event,
            {"events", Shape::Mapping, "What happens, before a frame or inside a tick."})),
    list(of(Section::Expectation, {"expect", Shape::Mapping, "What the author means to hold."})),
    of(Section::Record, {"record", Shape::Mapping, "Narrows or shortens the trace."}),
    list(of(Section::Allowance, {"allow", Shape::Mapping, "The findings of lint that are meant."})),
    {"version", Shape::Whole, "The version of the scenario format: 1."},
    {"name", Shape::Text, "A title, shown in reports."},
    {"description", Shape::Text, "Free text, shown in reports."},
});

inline constexpr auto kRangeKeys = std::to_array<KeySpec>({
    {"from", Shape::Whole, "The first frame; 1 unless given."},
    {"to", Shape::Whole, "The last frame; the end of the run unless given."},
});

}  // namespace ticksim::key_table
