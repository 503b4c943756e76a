#pragma once

#include <array>
#include <vector>

#include "sim/load/keys/key_table.hpp"
#include "sim/load/values/value.hpp"
#include "sim/model/event.hpp"
#include "sim/model/expectation.hpp"
#include "sim/model/instances.hpp"

// Instanced meshes, and the events and expectations about them.
namespace ticksim::key_table {

inline constexpr auto kCornerKeys = std::to_array<KeySpec>({
    required({"min", ValueShape::Point, "The corner with the least x, y and z."}),
    required({"max", ValueShape::Point, "The corner with the greatest x, y and z."}),
});

inline constexpr auto kCsvKeys = std::to_array<KeySpec>({
    required(
        {"csv", ValueShape::Text, "An export with the columns X, Y and Z, or with a Location."}),
});
inline constexpr Section kCsvSection{"table of points", kCsvKeys};

inline constexpr auto kGridKeys = std::to_array<KeySpec>({
    required(list({"size", ValueShape::Whole, "The instances along x, y and, if given, z."})),
    {"spacing", ValueShape::Number, "The distance between neighbours; 100 unless given."},
    {"origin", ValueShape::Point, "Where the first instance stands; [0, 0, 0] unless given."},
});

inline constexpr auto kScatterKeys =
    joined(std::to_array<KeySpec>({
               required({"count", ValueShape::Whole, "How many instances to place."}),
               {"seed", ValueShape::Whole, "The same seed gives the same places; 1 unless given."},
           }),
           kCornerKeys);
inline constexpr Section kScatterSection{"scatter", kScatterKeys};

// These and `count` say where instances stand, in a declaration and in add_instances.
inline constexpr auto kPlacementKeys = std::to_array<KeySpec>({
    list(of(kCsvSection,
            merging(KeyMerge::Alternative,
                    {"at", ValueShape::Point,
                     "One instance at each of these points, or at each row of a CSV file."}))),
    of(Section::Grid,
       merging(KeyMerge::Alternative, {"grid", ValueShape::Mapping, "Instances in a grid."})),
    of(kScatterSection, merging(KeyMerge::Alternative, {"scatter", ValueShape::Mapping,
                                                        "Instances at random places in a box."})),
});

inline constexpr KeySpec kRegrowAfter{
    "regrow_after", ValueShape::Time,
    "Brings back each instance that a removal meant, after so much game time."};

inline constexpr auto kInstancesKeys = joined(
    std::to_array<KeySpec>(
        {merging(KeyMerge::Alternative,
                 {"count", ValueShape::Whole, "So many instances in a row, 100 apart."})}),
    kPlacementKeys,
    std::to_array<KeySpec>({
        choice(kWords<Removal>, {"removal", ValueShape::Word,
                                 "How the game's code removes instances; by_id unless given."}),
        {"hierarchical", ValueShape::Boolean,
         "A hierarchical mesh: RemoveInstance moves the last entry into the gap."},
        {"remove_at_swap", ValueShape::Boolean, "RemoveInstance moves the last entry into the gap.",
         "bSupportRemoveAtSwap"},
        {"dedupe", ValueShape::Boolean, "Drops each repeat of an index from a batch."},
        {"custom_data", ValueShape::Boolean, "Reports survivors that carry another's custom data."},
        {"sync_transform", ValueShape::Boolean,
         "If false, a swap or a zero scale changes what is drawn but not its collision."},
        choice(kWords<GameTable>,
               {"game_table", ValueShape::Word,
                "What the game does to its own array by index when an index leaves the mesh."}),
        kRegrowAfter,
    }));

inline constexpr auto kRandomKeys = std::to_array<KeySpec>({
    {"count", ValueShape::Whole, "How many standing instances to pick; 1 unless given."},
    {"seed", ValueShape::Whole, "The same seed gives the same picks; 1 unless given."},
});
inline constexpr Section kRandomSection{"random pick", kRandomKeys};

inline constexpr auto kCenterKeys = std::to_array<KeySpec>({
    required(of(kRandomSection, {"random", ValueShape::Mapping,
                                 "The position of one standing instance, picked at random."})),
});
inline constexpr Section kCenterSection{"center", kCenterKeys};

inline constexpr auto kSphereKeys = std::to_array<KeySpec>({
    required(of(kCenterSection, {"center", ValueShape::Point, "The sphere's middle."})),
    required({"radius", ValueShape::Number, "The sphere's radius."}),
});

inline constexpr auto kRemovalKeys = std::to_array<KeySpec>({
    list({"indices", ValueShape::Whole, "Selects these places in the array."}),
    list({"ids", ValueShape::Whole,
          "Selects these instances, as hits on their collision would; or those to restore."}),
    list({"handles", ValueShape::Whole,
          "Selects these instances, by their indices in the game's table."}),
    of(Section::Sphere,
       {"sphere", ValueShape::Mapping, "Selects the instances drawn inside or on a sphere."}),
    of(Section::Box,
       {"box", ValueShape::Mapping, "Selects the instances drawn inside or on a box."}),
    of(kRandomSection, {"random", ValueShape::Mapping, "Selects standing instances at random."}),
    {"delay_frames", ValueShape::FrameOrTime, "Carries the removal out so many frames later."},
    {"delay", ValueShape::Time, "Carries the removal out so many seconds later."},
    {"immediate", ValueShape::Boolean,
     "Carries the removal out at once, and not at the end of the frame."},
    kRegrowAfter,
});

// What an event on a mesh takes beyond the keys of every event.
inline constexpr auto kMeshEventKeys = joined(kRemovalKeys, kPlacementKeys);

// Ids, the word `none`, or a length.
constexpr KeySpec id_list(std::string_view name, std::string_view description) {
    return list(
        of(Section::CountRange, only({Form::Mesh}, {name, ValueShape::Scalar, description})));
}

constexpr KeySpec mesh_count(std::string_view name, std::string_view description) {
    return of(Section::CountRange, only({Form::Mesh}, {name, ValueShape::Whole, description}));
}

// What a `mesh` expectation takes beyond the keys of every expectation.
inline constexpr auto kMeshExpectationKeys = std::to_array<KeySpec>({
    id_list("survivors", "The ids still drawn, or how many."),
    id_list("hidden", "The ids scaled to zero, or how many."),
    id_list("wrongly_removed", "The ids removed though nothing meant them, or how many."),
    id_list("missed", "The ids meant to go that survive, or how many."),
    id_list("solid_not_drawn", "The ids that collide but are not drawn, or how many."),
    id_list("drawn_not_solid", "The ids that are drawn but do not collide, or how many."),
    id_list("wrong_custom_data", "The survivors with another's custom data, or how many."),
    id_list("wrong_game_data",
            "The survivors with another's entry in the game's table, or how many."),
    mesh_count("moved", "How many entries the removals moved in all."),
    mesh_count("compared", "How many entries the searches looked at in all."),
    mesh_count("submitted", "How many entries are still sent for drawing, hidden ones included."),
    mesh_count("out_of_range", "How many indices were out of range at their turn."),
});

}  // namespace ticksim::key_table

namespace ticksim {

// A component's `instances`.
MeshDeclaration read_instances(const Value& value);

// The keys of an event whose target is a mesh. `event.action` must be set.
void read_mesh_arguments(const Fields& fields, Event& event);

// What a `mesh` expectation claims. Reports it if it claims nothing.
std::vector<MeshClaim> read_mesh_claims(const Fields& fields);

// The points in the X, Y and Z columns of the spreadsheet export that `path` names.
// The header is the first row that has those three, and it also shows which separator the file
// uses. Whatever is wrong or ambiguous is reported at its row, and then there are no points.
std::vector<Point> read_csv_points(const Value& path);

// "150,25,0", as a row of a spreadsheet is pasted, or "(X=150,Y=25,Z=0)", as the engine's details
// panel copies a vector.
std::optional<Point> parse_point(std::string_view text);

}  // namespace ticksim
