#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/model/event.hpp"

namespace ticksim {

// Another name for a word, such as the engine's: {"SetTickGroup", "set_group"}.
struct WordAlias {
    std::string_view alias;
    std::string_view word;
};

// The index in `words` of the one that was typed: in any letter case, with any separators, or
// under one of its aliases.
std::optional<std::size_t> find_word(std::span<const std::string_view> words,
                                     std::string_view typed,
                                     std::span<const WordAlias> aliases = {});

std::optional<bool> find_boolean(std::string_view typed);

}  // namespace ticksim

// The tables of a scenario's keys, which drive the loader, its hints and the JSON Schema. The rows
// of each kind of mapping stand beside the code that reads it.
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

// What an actor gets when both it and its class, or a class and its base, give a key.
enum class KeyMerge : std::uint8_t {
    Nearest,  // The nearest value. Mappings merge key by key, and lists of named things by name.
    AddsUp,   // The items of all the lists.
    Alternative,  // As Nearest, and the key also replaces the section's other alternatives.
    Sibling,      // As Nearest, but the key goes if the component that it names is removed.
    UsedUp,       // Nothing: the key only steers the merge.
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

    KeyMerge merge = KeyMerge::Nearest;
    bool is_for_classes = true;  // Of an actor's or a component's key: a class may give it too.
    std::uint32_t forms = ~0U;   // A bit for each key_table::Form that the key applies to.
};

// One kind of mapping, such as an actor or a timer, and the keys that it may have.
struct Section {
    std::string_view noun;  // What messages and the schema call it. No two sections share one.
    std::span<const KeySpec> keys;

    // Sections are constants, so each is known by its address.
    bool operator==(const Section& other) const { return this == &other; }

    // The sections that several files use. Each is defined beside its rows.
    // NOLINTBEGIN(readability-identifier-naming)
    static const Section Scenario, Actor, Component, Tick, ExtraTick, Timer, Object, Instances,
        Grid, Event, Sphere, Box, Expectation, Range, Record, Allowance, Class, Library, Variant,
        Hitch, Jitter, CountRange, ScanNote;
    // NOLINTEND(readability-identifier-naming)
};

// A key that starts with x- is ignored everywhere, as a home for anchors.
constexpr bool is_extension_key(std::string_view typed) {
    return typed.starts_with("x-") || typed.starts_with("X-");
}

std::vector<std::string_view> key_names(std::span<const KeySpec> keys);

// The index in `section.keys` of the row with exactly this name.
std::optional<std::size_t> find_key_by_own_name(const Section& section, std::string_view name);

// The key's index in `section.keys`, under any of its spellings.
std::optional<std::size_t> find_key(const Section& section, std::string_view typed);

// How to mend a key that `section` does not have, or nothing.
std::string hint_for_unknown_key(const Section& section, std::string_view typed);

// What to write in place of a 0 that `key` refuses, or nothing.
std::string_view hint_for_zero(std::string_view key);

// What to write in place of `typed`, where `key` takes only a whole number; or nothing.
std::string hint_for_whole_number(std::string_view key, std::string_view typed);

}  // namespace ticksim

// Helpers for writing the table of keys. A new kind of mapping is an array of rows and a Section:
//
//     constexpr auto kSphereKeys = std::to_array<KeySpec>({
//         required({"radius", ValueShape::Number, "The sphere's radius."}),
//     });
//     constexpr Section kSphereSection{"sphere", kSphereKeys};
//
// A row `of(kSphereSection, {"sphere", ValueShape::Mapping, "..."})` in another section puts it in
// the schema, and `Fields(value, kSphereSection)` reads it.
namespace ticksim::key_table {

constexpr KeySpec required(KeySpec key) {
    key.is_required = true;
    return key;
}

// A list of such values, or one alone.
constexpr KeySpec list(KeySpec key) {
    key.is_list = true;
    return key;
}

// A mapping from names that the user chooses to such values.
constexpr KeySpec by_name(KeySpec key) {
    key.is_by_name = true;
    return key;
}

// A mapping with the keys of `section`; or, if the row has another shape, either of the two.
constexpr KeySpec of(const Section& section, KeySpec key) {
    key.section = &section;
    return key;
}

// For a row of ValueShape::Word: `choice(kWords<Removal>, {"removal", ValueShape::Word, "..."})`.
constexpr KeySpec choice(std::span<const std::string_view> words, KeySpec key,
                         std::span<const WordAlias> aliases = {}) {
    key.words = words;
    key.word_aliases = aliases;
    return key;
}

constexpr KeySpec merging(KeyMerge merge, KeySpec key) {
    key.merge = merge;
    return key;
}

// For a key that says which actors exist, since a class says only what they are like.
constexpr KeySpec not_for_classes(KeySpec key) {
    key.is_for_classes = false;
    return key;
}

// Some mappings come in several forms, each of which takes only some of the section's keys.
enum class Form : std::uint8_t {
    // Components.
    WithoutKind,
    Movement,
    SkeletalMesh,
    Primitive,
    // Timers.
    WithRate,
    NextTick,
    // Objects that are not actors.
    Tickable,
    CameraManager,
    // Expectations.
    Order,
    Tick,
    Actors,
    Mesh,
    Latency,
    Finding,
};

constexpr std::uint32_t bit_of(Form form) { return 1U << static_cast<unsigned>(form); }

// The key applies to these forms alone. Fields::allow_only() reports it in any other.
constexpr KeySpec only(std::initializer_list<Form> forms, KeySpec key) {
    key.forms = 0;
    for (const Form form : forms) {
        key.forms |= bit_of(form);
    }
    return key;
}

// The rows of each array in turn.
template <std::size_t... Sizes>
constexpr auto joined(const std::array<KeySpec, Sizes>&... parts) {
    std::array<KeySpec, (Sizes + ...)> all{};
    auto next = all.begin();
    ((next = std::ranges::copy(parts, next).out), ...);
    return all;
}

}  // namespace ticksim::key_table
