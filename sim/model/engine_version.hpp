#pragma once

#include <array>
#include <compare>

// The versions of Unreal Engine that ticksim models, and the one table of what differs among them.
namespace ticksim {

// Two whole numbers, so that 5.10 comes after 5.9.
struct EngineVersion {
    int major_number = 0;
    int minor_number = 0;

    auto operator<=>(const EngineVersion&) const = default;
};

inline constexpr EngineVersion kOldestEngine{4, 26};
inline constexpr EngineVersion kNewestEngine{5, 8};

// For a scenario without `engine`. It never changes, or golden files would change with it.
inline constexpr EngineVersion kDefaultEngine{5, 8};

// How the engines from `since` up to the next row behave.
struct EngineRules {
    EngineVersion since;

    // The version whose code the row is known from. Its other versions are inferred.
    EngineVersion known_from;

    // Game time and the unpaused clock are rounded to a float after each addition.
    bool has_float_clocks = false;

    // A tick function on an interval works out its dt from the time as a float.
    bool has_float_tick_times = false;

    // A tick function need not end before those that it waits for do.
    bool inherits_end_groups = false;

    // A timer has bMaxOncePerFrame.
    bool has_max_once_per_frame = true;

    // An instance index out of range fails an assertion: in RemoveInstance on a plain mesh, and in
    // RemoveInstances on any.
    bool asserts_instance_index = false;

    // RemoveInstances on a hierarchical mesh writes past its arrays for an index out of range.
    bool overruns_hierarchical_mesh = false;

    // A plain instanced mesh has these, as a hierarchical one always does.
    bool has_remove_instances = true;
    bool has_remove_at_swap = true;
};

inline constexpr auto kEngineRules = std::to_array<EngineRules>({
    {.since = {4, 26},
     .known_from = {4, 27},
     .has_float_clocks = true,
     .has_float_tick_times = true,
     .has_max_once_per_frame = false,
     .overruns_hierarchical_mesh = true,
     .has_remove_instances = false,
     .has_remove_at_swap = false},
    {.since = {5, 0},
     .known_from = {5, 1},
     .has_float_tick_times = true,
     .has_remove_at_swap = false},
    {.since = {5, 2},
     .known_from = {5, 5},
     .has_float_tick_times = true,
     .asserts_instance_index = true},
    {.since = {5, 6},
     .known_from = {5, 6},
     .has_float_tick_times = true,
     .inherits_end_groups = true,
     .asserts_instance_index = true},
    {.since = {5, 8}, .known_from = {5, 8}, .inherits_end_groups = true},
});

constexpr EngineRules rules_of(EngineVersion version) {
    EngineRules found = kEngineRules.front();
    for (const EngineRules& row : kEngineRules) {
        found = row.since <= version ? row : found;
    }
    return found;
}

}  // namespace ticksim
