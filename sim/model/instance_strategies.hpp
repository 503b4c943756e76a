#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "sim/base/enum_words.hpp"

// The one table of the ways in which a game's code can remove instances (I3).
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

// How the game's code finds the entry to take out.
enum class FindBy : std::uint8_t { Index, Position, Id };

// What it then does to that entry.
enum class TakeOut : std::uint8_t {
    RemoveInstance,  // The engine's call, which shifts or swaps as the mesh is set up.
    Hide,            // Scales it to zero.
    CopyTransform,   // Writes the last entry's transform over it, and removes the last entry.
    MoveLastEntry,   // Moves the whole of the last entry over it.
};

struct Strategy {
    Removal removal{};
    std::string_view word;
    FindBy find_by = FindBy::Index;
    TakeOut take_out = TakeOut::RemoveInstance;
    bool sorts_descending = false;

    // It is one engine call for the whole batch, which does nothing if any index is out of range.
    bool is_batch_call = false;

    // 1 for the strategy that the fewest games can break. It settles a tie in cost.
    int safety_rank = 0;
};

inline constexpr auto kStrategies = std::to_array<Strategy>({
    {.removal = Removal::Naive, .word = "naive", .safety_rank = 7},
    {.removal = Removal::Search, .word = "search", .find_by = FindBy::Position, .safety_rank = 3},
    {.removal = Removal::ScaleToZero,
     .word = "scale_to_zero",
     .take_out = TakeOut::Hide,
     .safety_rank = 2},
    {.removal = Removal::Swap,
     .word = "swap",
     .take_out = TakeOut::CopyTransform,
     .safety_rank = 6},
    {.removal = Removal::SwapDescending,
     .word = "swap_descending",
     .take_out = TakeOut::CopyTransform,
     .sorts_descending = true,
     .safety_rank = 5},
    {.removal = Removal::RemoveInstances,
     .word = "remove_instances",
     .sorts_descending = true,
     .is_batch_call = true,
     .safety_rank = 4},
    {.removal = Removal::ById,
     .word = "by_id",
     .find_by = FindBy::Id,
     .take_out = TakeOut::MoveLastEntry,
     .safety_rank = 1},
});

constexpr const Strategy& strategy_of(Removal removal) {
    return kStrategies.at(static_cast<std::size_t>(removal));
}

constexpr Words<kStrategies.size()> words_of(Removal /*tag*/) {
    Words<kStrategies.size()> words{};
    for (const Strategy& strategy : kStrategies) {
        words.at(static_cast<std::size_t>(strategy.removal)) = strategy.word;
    }
    return words;
}

static_assert(
    [] {
        bool is_in_order = kStrategies.back().removal == Removal::ById;
        for (const Removal removal : all_of_enum<Removal>()) {
            is_in_order = is_in_order && strategy_of(removal).removal == removal;
        }
        return is_in_order;
    }(),
    "kStrategies needs one row for each Removal, in the enum's order");

}  // namespace ticksim
