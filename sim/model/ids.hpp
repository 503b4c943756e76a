#pragma once

#include <cstdint>

#include "sim/base/id_vector.hpp"

namespace ticksim {

// Anything that a reference can name: an actor, a component, an extra tick, a timer, a delay or a
// tickable. An actor or a component shares its id with its main tick function, so one table of
// names serves them all.
enum class ObjectId : std::uint32_t {};
enum class ActorId : std::uint32_t {};
enum class MeshId : std::uint32_t {};
enum class ObjectNameId : std::uint32_t {};
enum class EventId : std::uint32_t {};
enum class SpawnedClassId : std::uint32_t {};
enum class CopyFilterId : std::uint32_t {};
enum class InstanceId : std::uint32_t {};

// Lets fmt write an instance id as its number.
constexpr std::uint32_t format_as(InstanceId id) { return index_of(id); }

// Counts from 1.
using FrameNumber = std::int64_t;

// A place in a mesh's array as the game's code holds it: it may be stale or out of range.
using InstanceIndex = std::int64_t;

}  // namespace ticksim
