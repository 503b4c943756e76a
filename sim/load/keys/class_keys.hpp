#pragma once

#include <algorithm>
#include <array>

#include "sim/load/keys/actor_keys.hpp"

// The keys of a class, and of a file that holds only classes.
namespace ticksim::key_table {

inline constexpr auto kInheritedComponentKeys = std::to_array<KeySpec>({
    {"remove", ValueShape::Boolean, "Takes away the component of this name that a class gives."},
});

inline constexpr auto kOwnClassKeys = std::to_array<KeySpec>({
    {"extends", ValueShape::Class, "The base class, whose settings it starts from."},
    list(of(Section::Event,
            {"events", ValueShape::Mapping,
             "Events that each actor of the class gets, with self standing for it."})),
});

// These say which actors exist, and a class only what they are like.
inline constexpr Words<4> kKeysNotInClasses{"name", "class", "count", "placed"};

// A class may have any other key of an actor or of a component. Which of the two it is shows only
// where it is used.
template <class Use>
constexpr void for_each_class_key(Use use) {
    std::ranges::for_each(kOwnClassKeys, use);
    const auto all = joined(kActorKeys, kComponentKeys);
    for (const KeySpec& key : all) {
        const bool is_first_of_its_name =
            &*std::ranges::find(all, key.name, &KeySpec::name) == &key;
        if (is_first_of_its_name && std::ranges::count(kKeysNotInClasses, key.name) == 0) {
            use(key);
        }
    }
}

inline constexpr auto kClassKeys = [] {
    constexpr std::size_t kCount = [] {
        std::size_t count = 0;
        for_each_class_key([&](const KeySpec& /*key*/) { ++count; });
        return count;
    }();
    std::array<KeySpec, kCount> keys{};
    std::size_t count = 0;
    for_each_class_key([&](const KeySpec& key) { keys.at(count++) = key; });
    return keys;
}();
inline constexpr Section kClassSection{"class", kClassKeys};

// All that an included file may hold.
inline constexpr auto kLibraryKeys = std::to_array<KeySpec>({
    list(
        {"include", ValueShape::Text, "Files of classes, by their paths from this file's folder."}),
    by_name(of(kClassSection, {"classes", ValueShape::Mapping,
                               "Settings that actors or components share, each under its name."})),
    {"description", ValueShape::Text, "Free text, shown in reports."},
});
inline constexpr Section kLibrarySection{"included file", kLibraryKeys};

}  // namespace ticksim::key_table
