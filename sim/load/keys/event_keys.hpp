#pragma once

#include <array>

#include "sim/load/keys/action_names.hpp"
#include "sim/load/keys/instance_keys.hpp"

// The keys of an event.
namespace ticksim::key_table {

inline constexpr auto kCommonEventKeys = std::to_array<KeySpec>({
    required(choice(kWords<Action>, {"do", ValueShape::Word, "What happens."}, kActionAliases)),
    {"frame", ValueShape::FrameOrTime, "The frame in which it happens, or first happens."},
    {"time", ValueShape::Time,
     "In place of frame: it happens in the first frame that starts then or later."},
    {"every", ValueShape::FrameOrTime, "Repeats it each so many frames, or each so long."},
    {"until", ValueShape::FrameOrTime, "The last frame, or time, at which it may repeat."},
    {"for", ValueShape::FrameOrTime,
     "Of pause, set_time_dilation or disable_tick: undoes it after so long."},
    list({"variants", ValueShape::Text, "It happens only in these variants."}),
    list({"by", ValueShape::Text,
          "The ticks inside which it happens; without this, before the frame."}),
    list({"target", ValueShape::Text, "What it is done to."}),
    {"value", ValueShape::Scalar,
     "What a set_ action sets, or the bool of a call such as SetActorTickEnabled."},
    {"restart", ValueShape::Boolean, "Of set_interval: also restarts a running cooldown."},
    list({"depends_on", ValueShape::Text, "The prerequisites to add or remove.", "Prerequisites"}),
    {"parent", ValueShape::Text, "Of attach: the component to attach to, or a sibling's name."},
    {"controller", ValueShape::Text, "Of possess: the actor that takes control of the target."},
    {"class", ValueShape::Class, "Of spawn, in place of target: the class of the new actors."},
    {"name", ValueShape::Text, "Of a spawn from a class: the new actors are Name_0 and up."},
    {"count", ValueShape::Whole, "How many to spawn or to add."},
});

inline constexpr auto kEventKeys = joined(kCommonEventKeys, kMeshEventKeys);

}  // namespace ticksim::key_table
