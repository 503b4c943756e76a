#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

// The closed sets of words that scenarios and traces share. Each has one spelling, given here.
namespace ticksim {

enum class TickGroup : std::uint8_t {
    PrePhysics,
    StartPhysics,
    DuringPhysics,
    EndPhysics,
    PostPhysics,
    PostUpdateWork,
    LastDemotable,
    NewlySpawned,
};

// The parts of a frame in the order they run (T5), then the one part of a paused frame.
enum class Step : std::uint8_t {
    PrePhysics,
    StartPhysics,
    DuringPhysics,
    EndPhysics,
    PostPhysics,
    Timers,
    Tickables,
    Cameras,
    PostUpdateWork,
    LastDemotable,
    NewlySpawned,
    Paused,
};

enum class Action : std::uint8_t {
    Pause,
    Resume,
    SetTimeDilation,
    EnableTick,
    DisableTick,
    SetInterval,
    SetGroup,
    SetTickWhenPaused,
    SetHighPriority,
    AddDependency,
    RemoveDependency,
    Spawn,
    Destroy,
    StartTimer,
    ClearTimer,
    DestroyInstances,
    AddInstances,
};

// Why an event did nothing.
enum class Ignored : std::uint8_t { NoChange, NotAlive, CannotTick, NoneLeft };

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

enum class Detail : std::uint8_t { Full, Folded, Digest };

template <std::size_t Size>
using Words = std::array<std::string_view, Size>;

constexpr Words<8> words_of(TickGroup /*tag*/) {
    return {"PrePhysics",  "StartPhysics",   "DuringPhysics", "EndPhysics",
            "PostPhysics", "PostUpdateWork", "LastDemotable", "NewlySpawned"};
}

constexpr Words<12> words_of(Step /*tag*/) {
    return {"PrePhysics",     "StartPhysics",  "DuringPhysics", "EndPhysics",
            "PostPhysics",    "Timers",        "Tickables",     "Cameras",
            "PostUpdateWork", "LastDemotable", "NewlySpawned",  "Paused"};
}

constexpr Words<17> words_of(Action /*tag*/) {
    return {"pause",
            "resume",
            "set_time_dilation",
            "enable_tick",
            "disable_tick",
            "set_interval",
            "set_group",
            "set_tick_when_paused",
            "set_high_priority",
            "add_dependency",
            "remove_dependency",
            "spawn",
            "destroy",
            "start_timer",
            "clear_timer",
            "destroy_instances",
            "add_instances"};
}

constexpr Words<4> words_of(Ignored /*tag*/) {
    return {"no change", "not alive", "cannot tick", "none left"};
}

constexpr Words<7> words_of(Removal /*tag*/) {
    return {"naive",           "search",           "scale_to_zero", "swap",
            "swap_descending", "remove_instances", "by_id"};
}

constexpr Words<7> words_of(MeshList /*tag*/) {
    return {"survivors",       "hidden",          "wrongly_removed",  "missed",
            "solid_not_drawn", "drawn_not_solid", "wrong_custom_data"};
}

constexpr Words<3> words_of(Detail /*tag*/) { return {"full", "folded", "digest"}; }

template <class Enum>
inline constexpr auto kWords = words_of(Enum{});

template <class Enum>
constexpr std::string_view word_for(Enum value) {
    return kWords<Enum>.at(static_cast<std::size_t>(value));
}

template <class Enum>
constexpr auto all_of_enum() {
    std::array<Enum, kWords<Enum>.size()> values{};
    for (std::size_t i = 0; i < values.size(); ++i) {
        values.at(i) = static_cast<Enum>(i);
    }
    return values;
}

// The exact spelling only; the loader has its own, more forgiving, reading.
template <class Enum>
constexpr std::optional<Enum> from_word(std::string_view word) {
    for (const Enum value : all_of_enum<Enum>()) {
        if (word_for(value) == word) {
            return value;
        }
    }
    return std::nullopt;
}

constexpr bool is_fault(MeshList list) { return list >= MeshList::WronglyRemoved; }

}  // namespace ticksim
