#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <iterator>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "sim/base/enum_words.hpp"
#include "sim/base/source.hpp"
#include "sim/model/frame_clock.hpp"
#include "sim/model/ids.hpp"
#include "sim/model/instance_strategies.hpp"

// Instanced meshes as plain data: what is declared, what events ask for, and what came of it.
namespace ticksim {

// The lists of ids that make up a mesh's final state. From WronglyRemoved on, each is a fault.
enum class MeshList : std::uint8_t {
    Survivors,
    Hidden,
    WronglyRemoved,
    Missed,
    SolidNotDrawn,
    DrawnNotSolid,
    WrongCustomData,
    WrongGameData,
};

constexpr Words<8> words_of(MeshList /*tag*/) {
    return {"survivors",       "hidden",          "wrongly_removed",   "missed",
            "solid_not_drawn", "drawn_not_solid", "wrong_custom_data", "wrong_game_data"};
}

constexpr bool is_fault(MeshList list) { return list >= MeshList::WronglyRemoved; }

// What the game does to an array of its own, kept by instance index, when index i leaves the mesh:
// nothing, TArray::RemoveAt(i), or TArray::RemoveAtSwap(i).
enum class GameTable : std::uint8_t { Fixed, Shift, Swap };

constexpr Words<3> words_of(GameTable /*tag*/) { return {"fixed", "shift", "swap"}; }

struct Point {
    double x = 0;
    double y = 0;
    double z = 0;

    auto operator<=>(const Point&) const = default;
};

// Its faces are part of it.
struct Box {
    Point min;
    Point max;

    auto operator<=>(const Box&) const = default;
};

// Instances along the x axis, each where its id puts it.
struct Row {
    std::uint64_t count = 0;

    auto operator<=>(const Row&) const = default;
};

struct Grid {
    std::uint64_t nx = 1;
    std::uint64_t ny = 1;
    std::uint64_t nz = 1;
    double spacing = 100;
    Point origin;

    auto operator<=>(const Grid&) const = default;
};

// Instances at random places in a box.
struct Scatter {
    std::uint64_t count = 0;
    Box box;
    std::uint64_t seed = 1;

    auto operator<=>(const Scatter&) const = default;
};

// Shared, because every copy of a counted actor has the same list.
using Points = std::shared_ptr<const std::vector<Point>>;

// Where new instances stand.
using Placement = std::variant<Row, Grid, Scatter, Points>;

inline std::uint64_t instance_count(const Placement& placement) {
    if (const auto* grid = std::get_if<Grid>(&placement)) {
        return grid->nx * grid->ny * grid->nz;
    }
    if (const auto* scatter = std::get_if<Scatter>(&placement)) {
        return scatter->count;
    }
    const auto* row = std::get_if<Row>(&placement);
    return row != nullptr ? row->count : std::get<Points>(placement)->size();
}

// A length of game time, which a pause stops and a dilation scales.
struct GameDuration {
    double seconds = 0;
};

// A component's `instances`.
struct MeshDeclaration {
    ObjectId component{};
    SourceOffset place{};
    Placement placement;
    Removal removal = Removal::ById;
    bool hierarchical = false;
    bool remove_at_swap = false;
    bool dedupe = false;
    bool custom_data = false;
    bool sync_transform = true;
    std::optional<GameTable> game_table;
    std::optional<GameDuration> regrow_after;

    // Whether RemoveInstance moves the last entry into the gap, or shifts the later ones down (I1).
    bool swaps_on_remove() const { return hierarchical || remove_at_swap; }
};

// Picks among the instances that stand.
struct RandomPicks {
    std::uint64_t count = 1;
    std::uint64_t seed = 1;
};

struct Sphere {
    std::variant<Point, RandomPicks> center;  // With picks, the position of the one picked.
    double radius = 0;
};

// Ids that the game looks up in its own table.
struct Handles {
    std::vector<InstanceId> ids;
};

// Which instances a destroy_instances event is aimed at (I2).
using Selector = std::variant<std::vector<InstanceIndex>, std::vector<InstanceId>, Handles, Sphere,
                              Box, RandomPicks>;

// What an event on a mesh says beyond its target.
struct InstanceArguments {
    Selector selector;  // Of restore_instances, always a list of ids.
    FramesOrTime delay;
    bool immediate = false;
    std::optional<GameDuration> regrow_after;  // In place of the mesh's.
    Placement placement;
};

// One batch, carried out (I3).
struct RemovalRecord {
    ObjectId mesh{};
    std::vector<InstanceIndex> indices;
    std::vector<InstanceId> intended;
    std::vector<InstanceId> removed;

    // Traces leave these out, and so does the comparison below.
    bool went_wrong = false;  // It took what no batch has meant, or left what it meant standing.
    std::uint32_t out_of_range = 0;

    bool operator==(const RemovalRecord& other) const {
        return mesh == other.mesh && indices == other.indices && intended == other.intended &&
               removed == other.removed;
    }
};

// The kinds of play that a mesh can meet, which decide whether its strategy is safe (I7).
enum class PlayKind : std::uint8_t { OneHit, SeveralAtOnce, SameOneTwice, KeptForLater };

constexpr Words<4> words_of(PlayKind /*tag*/) {
    return {"one hit at a time", "several at once", "the same one twice", "a hit kept for later"};
}

struct PlayKinds {
    std::uint8_t bits = 0;

    bool has(PlayKind kind) const { return (bits & bit_of(kind)) != 0; }
    bool has_all(PlayKinds other) const { return (other.bits & ~bits) == 0; }
    void add(PlayKinds other) { bits |= other.bits; }
    void add_if(bool is_met, PlayKind kind) { add({is_met ? bit_of(kind) : std::uint8_t{0}}); }

private:
    static std::uint8_t bit_of(PlayKind kind) {
        return static_cast<std::uint8_t>(1U << static_cast<unsigned>(kind));
    }
};

// What a strategy would have cost the engine (I3).
struct RemovalCost {
    std::uint64_t moved = 0;
    std::uint64_t compared = 0;
};

// A mesh's indices that were out of range when their turn came (I4).
struct OutOfRange {
    std::uint64_t count = 0;
    bool reached_engine =
        false;              // One was handed to RemoveInstance, or got past RemoveInstances' test.
    bool is_fatal = false;  // In the scenario's engine.

    // The first that reached the engine, or else the first of all.
    InstanceIndex index = 0;
    std::size_t entries = 0;  // In the array at that moment.
    FrameNumber frame = 0;
    SourceOffset place{};
};

// A mesh at the end of the run.
struct MeshState {
    ObjectId mesh{};
    std::array<std::vector<InstanceId>, kWords<MeshList>.size()> lists;

    // Traces leave these out.
    RemovalCost cost;
    OutOfRange out_of_range;
    std::uint64_t removed_count = 0;  // In all of its batches.
    std::uint64_t most_hidden = 0;    // At one time.
    PlayKinds kinds_of_play;

    auto& operator[](MeshList list) { return lists.at(static_cast<std::size_t>(list)); }
    const auto& operator[](MeshList list) const { return lists.at(static_cast<std::size_t>(list)); }

    // The entries that are still sent for drawing, hidden ones included.
    std::size_t submitted() const {
        return (*this)[MeshList::Survivors].size() + (*this)[MeshList::Hidden].size();
    }
};

// The ids of `first` that `second` lacks, ascending.
inline std::vector<InstanceId> only_in_first(std::vector<InstanceId> first,
                                             std::vector<InstanceId> second) {
    std::ranges::sort(first);
    std::ranges::sort(second);
    std::vector<InstanceId> rest;
    std::ranges::set_difference(first, second, std::back_inserter(rest));
    return rest;
}

}  // namespace ticksim
