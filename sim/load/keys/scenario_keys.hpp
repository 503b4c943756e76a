#pragma once

#include <array>

#include "sim/load/keys/class_keys.hpp"
#include "sim/model/scenario.hpp"

// The top-level keys.
namespace ticksim::key_table {

inline constexpr auto kRangeKeys = std::to_array<KeySpec>({
    {"from", ValueShape::FrameOrTime,
     "The first frame or moment; the start of the run unless given."},
    {"to", ValueShape::FrameOrTime,
     "The last frame, or the moment before which it ends; the end of the run unless given."},
    {"for", ValueShape::FrameOrTime, "How many frames or how long it lasts, in place of to."},
});

inline constexpr auto kHitchKeys = std::to_array<KeySpec>({
    {"time", ValueShape::Time, "The long frame is the first that starts at or after this time."},
    {"frame", ValueShape::FrameOrTime, "The long frame, in place of time."},
    required({"length", ValueShape::Time, "That frame's raw delta."}),
});
inline constexpr Section kHitchSection{"hitch", kHitchKeys};

inline constexpr auto kJitterKeys = std::to_array<KeySpec>({
    required({"amount", ValueShape::Number,
              "The greatest share by which a frame is longer or shorter, as in 0.15."}),
    {"seed", ValueShape::Whole, "Picks the sequence of frame times; 1 unless given."},
});
inline constexpr Section kJitterSection{"jitter", kJitterKeys};

// The top-level settings that a variant may replace.
inline constexpr auto kVariantKeys = std::to_array<KeySpec>({
    list({"fps", ValueShape::Number,
          "Frames per second; 60 unless this or delta is given. A list makes a variant of each."}),
    list({"delta", ValueShape::Time, "The raw frame time, or a list of them that repeats."}),
    list(of(kHitchSection, {"hitches", ValueShape::Mapping, "Single frames that take longer."})),
    of(kJitterSection,
       {"jitter", ValueShape::Number, "Makes each frame a little longer or shorter."}),
    list({"engine", ValueShape::Text,
          "The version of Unreal Engine, 4.26 to 5.8; 5.8 unless given. A list makes a variant of "
          "each."}),
    {"time_dilation", ValueShape::Number, "The global time dilation.", "Global Time Dilation"},
    {"dedicated_server", ValueShape::Boolean,
     "Leaves out ticks that have on_dedicated_server: false."},
});
inline constexpr Section kVariantSection{"variant", kVariantKeys};

inline constexpr auto kRunLengthKeys = std::to_array<KeySpec>({
    {"frames", ValueShape::Whole, "How many frames run."},
    {"duration", ValueShape::Time, "How long the run lasts in real time, in place of frames."},
});

inline constexpr Words<5> kRecordWords{"full", "folded", "digest", "summary", "none"};

inline constexpr auto kOtherScenarioKeys = std::to_array<KeySpec>({
    by_name(of(kVariantSection, {"variants", ValueShape::Mapping,
                                 "Named sets of settings; the scenario is checked with each."})),
    list(of(Section::Range, {"pauses", ValueShape::Mapping, "When the game is paused."})),
    choice(kWords<PausedIntervals>,
           {"paused_intervals", ValueShape::Word,
            "Whether an interval stalls in a pause, as from engine 4.26, or runs on."}),
    {"viewports_only", ValueShape::Boolean,
     "An editor world: only ticks that have in_viewports run."},
    {"physics", ValueShape::Boolean, "Adds the actor World, with the engine's two physics ticks."},
    {"async_scene", ValueShape::Boolean,
     "Adds World:StartAsyncSimulation, as in early UE4. Needs physics.", "bEnableAsyncScene"},
    list(of(Section::Actor,
            {"actors", ValueShape::Mapping, "The actors, in the order they begin play."})),
    list(of(Section::Object,
            {"tickables", ValueShape::Mapping, "Objects that tick after the timers."})),
    list(of(Section::Object, {"camera_managers", ValueShape::Mapping,
                              "Cameras, which update after the tickables."})),
    list(of(Section::Event,
            {"events", ValueShape::Mapping, "What happens, before a frame or inside a tick."})),
    list(of(Section::Expectation,
            {"expect", ValueShape::Mapping, "What the author means to hold."})),
    of(Section::Record,
       choice(kRecordWords,
              {"record", ValueShape::Word,
               "The trace's detail, or a mapping that narrows it; none means no golden file."})),
    list(of(Section::Allowance,
            {"allow", ValueShape::Mapping, "The findings that are no fault here."})),
    {"version", ValueShape::Whole, "The version of the scenario format: 1."},
    {"name", ValueShape::Text, "A title, shown in reports."},
});

inline constexpr auto kScenarioKeys =
    joined(kRunLengthKeys, kVariantKeys, kOtherScenarioKeys, kLibraryKeys);

}  // namespace ticksim::key_table
