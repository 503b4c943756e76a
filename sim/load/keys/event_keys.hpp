#pragma once

#include <array>

#include "sim/load/keys/action_names.hpp"
#include "sim/load/keys/instance_keys.hpp"

// The keys of an event.
namespace ticksim::key_table {

inline constexpr auto kCommonEventKeys = std::to_array<KeySpec>({
    required(choice(kWords<Action>, {"do", Shape::Word, "What happens."}, kActionAliases)),
    {"frame", Shape::Whole, "The frame in which it happens, or first happens."},
    {"every", Shape::Whole, "Repeats it each so many frames."},
    {"until", Shape::Whole, "The last frame in which it may repeat."},
    list({"by", Shape::Text, "The ticks inside which it happens; without this, before the frame."}),
    list({"target", Shape::Text, "What it is done to."}),
    {"value", Shape::Scalar,
     "What a set_ action sets, or the bool of a call such as SetActorTickEnabled."},
    {"restart", Shape::Boolean, "Of set_interval: also restarts a running cooldown."},
    list({"depends_on", Shape::Text, "The prerequisites to add or remove.", "Prerequisites"}),
    {"parent", Shape::Text, "Of attach: the component to attach to, or a sibling's name."},
    {"controller", Shape::Text, "Of possess: the actor that takes control of the target."},
    {"count", Shape::Whole, "How many to spawn or to add."},
});

inline constexpr auto kEventKeys = joined(kCommonEventKeys, kMeshEventKeys);

}  // namespace ticksim::key_table
