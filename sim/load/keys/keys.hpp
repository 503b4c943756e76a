#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "sim/load/keys/words.hpp"
#include "sim/model/event.hpp"

// The one table of a scenario's keys. It drives the loader, its hints and the JSON Schema.
// key_table.hpp shows how to write a row, and the rows are in the headers beside it.
namespace ticksim {

// What a key's value looks like.
enum class ValueShape : std::uint8_t {
    Text,
    Boolean,
    Whole,
    Number,
    Time,         // Seconds, with or without a unit.
    FrameOrTime,  // A whole number of frames, or a number with a unit of time.
    Point,
    Scalar,  // Text, a number or a boolean.
    Word,    // One of the key's `words`.
    Class,   // The name of a class.
    Mapping,
};

struct Section;

struct KeySpec {
    std::string_view name;
    ValueShape shape = ValueShape::Text;
    std::string_view description;
    std::string_view engine_names{};  // Also accepted; separated by commas.
    bool is_list = false;
    bool is_required = false;
    bool is_by_name = false;  // The value maps names of the user's own to such values.

    // The keys of a mapping. With a shape other than Mapping, the value may be either.
    const Section* section = nullptr;

    std::span<const std::string_view> words{};
    std::span<const WordAlias> word_aliases{};
};

// One kind of mapping, such as an actor or a timer, and the keys that it may have.
struct Section {
    std::string_view noun;  // What messages and the schema call it. No two sections share one.
    std::span<const KeySpec> keys;

    // Sections are constants, so each is known by its address.
    bool operator==(const Section& other) const { return this == &other; }

    // The sections that many files use, or that rows name before their keys are listed. keys.cpp
    // defines them. Any other is a constant beside its keys.
    // NOLINTBEGIN(readability-identifier-naming)
    static const Section Scenario, Actor, Component, Tick, ExtraTick, Timer, Object, Instances,
        Grid, Event, Sphere, Box, Expectation, Range, Record, Allowance;
    // NOLINTEND(readability-identifier-naming)
};

// A key that starts with x- is ignored everywhere, as a home for anchors.
constexpr bool is_extension_key(std::string_view typed) {
    return typed.starts_with("x-") || typed.starts_with("X-");
}

// The key's index in `section.keys`, under any of its spellings.
std::optional<std::size_t> find_key(const Section& section, std::string_view typed);

}  // namespace ticksim
