#pragma once

#include "sim/model/vocabulary.hpp"

// The arithmetic of tick groups (T4), shared by the planner and by the proof of an order (T11).
namespace ticksim {

// The engine gives up on runaway spawning after so many (T6).
inline constexpr std::uint8_t kNewlySpawnedRounds = 101;

constexpr TickGroup next_group(TickGroup group) {
    return static_cast<TickGroup>(static_cast<int>(group) + 1);
}

constexpr Step step_of(TickGroup group) {
    constexpr int kStepsBetween =
        static_cast<int>(Step::PostUpdateWork) - static_cast<int>(TickGroup::PostUpdateWork);
    return static_cast<Step>(static_cast<int>(group) +
                             (group > TickGroup::PostPhysics ? kStepsBetween : 0));
}

// The engine keeps these two for itself: only a function that asks for one gets it.
constexpr bool is_reserved(TickGroup group) {
    return group == TickGroup::StartPhysics || group == TickGroup::EndPhysics;
}

// Where a function of group `own` starts, if it cannot start before `earliest`.
constexpr TickGroup start_group(TickGroup own, TickGroup earliest) {
    if (earliest <= own) {
        return own;
    }
    return is_reserved(earliest) ? next_group(earliest) : earliest;
}

constexpr TickGroup end_group(TickGroup start, TickGroup declared_end) {
    const TickGroup end = is_reserved(declared_end)
                              ? static_cast<TickGroup>(static_cast<int>(declared_end) - 1)
                              : declared_end;
    return end > start ? end : start;
}

}  // namespace ticksim
