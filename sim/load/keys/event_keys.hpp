#pragma once

#include <array>

#include "sim/load/keys/action_names.hpp"
#include "sim/load/keys/instance_keys.hpp"

// The keys of an event.
namespace ticksim::key_table {

inline constexpr auto kCommonEventKeys = std::to_array<KeySpec>({
    required(choice(kWords<Action>, {"do", Shape::Word, "What happens."}, kActionAliases)),
    {"frame", Shape::FrameOrTime, "The frame in which it happens, or first happens."},
    {"time", Shape::Time,
     "In place of frame: it happens in the first frame that starts then or later."},
    {"every", Shape::FrameOrTime, "Repeats it each so many frames, or each so long."},
    {"until", Shape::FrameOrTime, "The last frame, or time, at which it may repeat."},
    {"for", Shape::FrameOrTime,
     "Of pause, set_time_dilation or disable_tick: undoes it after so long."},
    list({"variants", Shape::Text, "It happens only in these variants."}),
    list({"by", Shape::Text, "The ticks inside which it happens; without this, before the frame."}),
    list({"target", Shape::Text, "What it is done to."}),
    {"value", Shape::Scalar,
     "What a set_ action sets, or the bool of a call such as SetActorTickEnabled."},
    {"restart", Shape::Boolean, "Of set_interval: also restarts a running cooldown."},
    list({"depends_on", Shape::Text, "The prerequisites to add or remove.", "Prerequisites"}),
    {"parent", Shape::Text, "Of attach: the component to attach to, or a sibling's name."},
    {"controller", Shape::Text, "Of possess: the actor that takes control of the target."},
    {"class", Shape::Class, "Of spawn, in place of target: the class of the new actors."},
    {"name", Shape::Text, "Of a spawn from a class: the new actors are Name_0 and up."},
    {"count", Shape::Whole, "How many to spawn or to add."},
});

inline constexpr auto kEventKeys = joined(kCommonEventKeys, kMeshEventKeys);

}  // namespace ticksim::key_table
