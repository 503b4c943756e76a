#pragma once

#include <array>

#include "sim/load/keys/key_table.hpp"

// The keys of instanced meshes and of their selectors.
namespace ticksim::key_table {

inline constexpr KeySpec kAt = list({"at", Shape::Point, "One instance at each of these points."});

inline constexpr auto kInstancesKeys = std::to_array<KeySpec>({
    {"count", Shape::Whole, "So many instances in a row, 100 apart."},
    kAt,
    of(Section::Grid, {"grid", Shape::Mapping, "Instances in a grid from the origin."}),
    {"removal", Shape::Removal, "How the game's code removes instances; by_id unless given."},
    {"hierarchical", Shape::Boolean,
     "A hierarchical mesh: RemoveInstance moves the last entry into the gap."},
    {"remove_at_swap", Shape::Boolean, "RemoveInstance moves the last entry into the gap.",
     "bSupportRemoveAtSwap"},
    {"dedupe", Shape::Boolean, "Drops each repeat of an index from a batch."},
    {"custom_data", Shape::Boolean, "Reports survivors that carry another's custom data."},
    {"sync_transform", Shape::Boolean,
     "If false, a swap moves what is drawn but not its collision."},
});

inline constexpr auto kGridKeys = std::to_array<KeySpec>({
    required(list({"size", Shape::Whole, "The instances along x, y and, if given, z."})),
    {"spacing", Shape::Number, "The distance between neighbours; 100 unless given."},
});

inline constexpr auto kSphereKeys = std::to_array<KeySpec>({
    required({"center", Shape::Point, "The sphere's middle."}),
    required({"radius", Shape::Number, "The sphere's radius."}),
});

inline constexpr auto kBoxKeys = std::to_array<KeySpec>({
    required({"min", Shape::Point, "The corner with the least x, y and z."}),
    required({"max", Shape::Point, "The corner with the greatest x, y and z."}),
});

// What an event on a mesh takes beyond the keys of every event.
inline constexpr auto kMeshEventKeys = std::to_array<KeySpec>({
    list({"indices", Shape::Whole, "Selects these places in the array."}),
    list({"ids", Shape::Whole, "Selects these instances, as hits on their collision would."}),
    of(Section::Sphere,
       {"sphere", Shape::Mapping, "Selects the instances drawn inside or on a sphere."}),
    of(Section::Box, {"box", Shape::Mapping, "Selects the instances drawn inside or on a box."}),
    {"delay_frames", Shape::Whole, "Carries the removal out so many frames later."},
    {"immediate", Shape::Boolean,
     "Carries the removal out at once, and not at the end of the frame."},
    kAt,
});

}  // namespace ticksim::key_table
