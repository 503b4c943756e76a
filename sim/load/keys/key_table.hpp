#pragma once

#include <algorithm>
#include <array>

#include "sim/load/keys/keys.hpp"

// Helpers for writing the table of keys. A new kind of mapping is an array of rows and a Section:
//
//     inline constexpr auto kSphereKeys = std::to_array<KeySpec>({
//         required({"radius", ValueShape::Number, "The sphere's radius."}),
//     });
//     inline constexpr Section kSphereSection{"sphere", kSphereKeys};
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

// The rows of each array in turn.
template <std::size_t... Sizes>
constexpr auto joined(const std::array<KeySpec, Sizes>&... parts) {
    std::array<KeySpec, (Sizes + ...)> all{};
    auto next = all.begin();
    ((next = std::ranges::copy(parts, next).out), ...);
    return all;
}

}  // namespace ticksim::key_table
