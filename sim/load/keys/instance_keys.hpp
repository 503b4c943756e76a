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

inline constexpr auto kCsvKeys = std::to_array<KeySpec>({
    required({"csv", Shape::Text, "A spreadsheet's export with columns X, Y and Z."}),
});

inline constexpr auto kScatterKeys = std::to_array<KeySpec>({
    required({"count", Shape::Whole, "How many instances to place."}),
    required({"min", Shape::Point, "The corner with the least x, y and z."}),
    required({"max", Shape::Point, "The corner with the greatest x, y and z."}),
    {"seed", Shape::Whole, "The same seed gives the same places; 1 unless given."},
});

inline constexpr auto kRandomKeys = std::to_array<KeySpec>({
    {"count", Shape::Whole, "How many standing instances to pick; 1 unless given."},
    {"seed", Shape::Whole, "The same seed gives the same picks; 1 unless given."},
});

inline constexpr auto kCenterKeys = std::to_array<KeySpec>({
    required({"random", Shape::Scalar, "The position of one standing instance, picked at random."}),
});

// What a `mesh` expectation takes beyond the keys of every expectation.
inline constexpr auto kMeshExpectationKeys = std::to_array<KeySpec>({
    list({"survivors", Shape::Whole, "The ids still drawn, or how many."}),
    list({"hidden", Shape::Whole, "The ids scaled to zero, or how many."}),
    list({"wrongly_removed", Shape::Whole,
          "The ids removed though nothing meant them, or how many."}),
    list({"missed", Shape::Whole, "The ids meant to go that survive, or how many."}),
    list({"solid_not_drawn", Shape::Whole, "The ids that collide but are not drawn, or how many."}),
    list({"drawn_not_solid", Shape::Whole,
          "The ids that are drawn but do not collide, or how many."}),
    list({"wrong_custom_data", Shape::Whole,
          "The survivors with another's custom data, or how many."}),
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
