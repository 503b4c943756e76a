#pragma once

#include <cstdint>

#include "sim/base/diagnostics.hpp"

namespace ticksim {

// What is legal but probably not meant.
enum class Warning : std::uint8_t {
    DroppedPrerequisite,
    Cycle,
    IdleEvent,
    NoneLeftToSpawn,
    RemovalStillWaiting,
    WrongRemoval,
    IndexOutOfRange,
    RemovalHitsNothing,
    ClampedDelta,
    ClampedDilation,
    IntervalInPause,
    SettingWithoutEffect,
    UnwrittenValue,
    AmbiguousName,
    UnknownEngine,
};

}  // namespace ticksim
