#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <variant>
#include <vector>

#include "sim/base/enum_words.hpp"
#include "sim/base/source.hpp"
#include "sim/model/ids.hpp"

// Instanced meshes as plain data: what is declared, what events ask for, and what came of it.
namespace ticksim {

enum class Removal : std::uint8_t {
    Naive,
    Search,
    ScaleToZero,
    Swap,
    SwapDescending,
    RemoveInstances,
    ById,
};

// The lists of ids that make up a mesh's final state. From WronglyRemoved on, each is a fault.
enum class MeshList : std::uint8_t {
    Survivors,
    Hidden,
    WronglyRemoved,
    Missed,
    SolidNotDrawn,
    DrawnNotSolid,
    WrongCustomData,
};

constexpr Words<7> words_of(Removal /*tag*/) {
    return {"naive",           "search",           "scale_to_zero", "swap",
            "swap_descending", "remove_instances", "by_id"};
}

constexpr Words<7> words_of(MeshList /*tag*/) {
    return {"survivors",       "hidden",          "wrongly_removed",  "missed",
            "solid_not_drawn", "drawn_not_solid", "wrong_custom_data"};
}

constexpr bool is_fault(MeshList list) { return list >= MeshList::WronglyRemoved; }

struct Point {
    double x = 0;
    double y = 0;
    double z = 0;

    auto operator<=>(const Point&) const = default;
};

// Instances along the x axis, each where its id puts it.
struct Row {
    std::uint64_t count = 0;
};

struct Grid {
    std::uint64_t nx = 1;
    std::uint64_t ny = 1;
    std::uint64_t nz = 1;
    double spacing = 100;
};

// Shared, because every copy of a counted actor has the same list.
using Points = std::shared_ptr<const std::vector<Point>>;

using Placement = std::variant<Row, Grid, Points>;

inline std::uint64_t instance_count(const Placement& placement) {
    if (const auto* grid = std::get_if<Grid>(&placement)) {
        return grid->nx * grid->ny * grid->nz;
    }
    const auto* row = std::get_if<Row>(&placement);
    return row != nullptr ? row->count : std::get<Points>(placement)->size();
}

struct MeshDeclaration {
    TickId component{};
    SourceOffset place{};
    Placement placement;
    Removal removal = Removal::ById;
    bool swaps_on_remove = false;  // `hierarchical` or `remove_at_swap`: I1 treats them alike.
    bool dedupe = false;
    bool custom_data = false;
    bool sync_transform = true;
};

struct Sphere {
    Point center;
    double radius = 0;
};

struct Box {
    Point min;
    Point max;
};

using Selector = std::variant<std::vector<InstanceIndex>, std::vector<InstanceId>, Sphere, Box>;

// What an event on a mesh says beyond its target.
struct InstanceArguments {
    Selector selector;
    FrameNumber delay_frames = 0;
    bool immediate = false;
    Placement placement;
};

// One batch, carried out (I3).
struct RemovalRecord {
    TickId mesh{};
    std::vector<InstanceIndex> indices;
    std::vector<InstanceId> intended;
    std::vector<InstanceId> removed;

    bool operator==(const RemovalRecord&) const = default;
};

// What a strategy would have cost the engine (I3).
struct RemovalCost {
    std::uint64_t moved = 0;
    std::uint64_t compared = 0;
};

// A mesh at the end of the run.
struct MeshState {
    TickId mesh{};
    std::array<std::vector<InstanceId>, kWords<MeshList>.size()> lists;
    RemovalCost cost;

    auto& operator[](MeshList list) { return lists.at(static_cast<std::size_t>(list)); }
    const auto& operator[](MeshList list) const { return lists.at(static_cast<std::size_t>(list)); }
};

}  // namespace ticksim
