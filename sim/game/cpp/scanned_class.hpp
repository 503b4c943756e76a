#pragma once

#include <compare>
#include <map>
#include <string>
#include <vector>

#include "sim/base/enum_words.hpp"

// What `scan` found, as plain data in the terms of the file that it writes.
namespace ticksim::scan {

// The keys that `scan` writes, in the order it writes them.
enum class Setting : std::uint8_t {
    Extends,
    Class,
    Remove,
    AttachTo,
    Moves,
    TickBeforeOwner,
    AutoActivate,
    LifeSpan,
    TimeDilation,
    // Those from here on stand under `tick`.
    CanEverTick,
    StartEnabled,
    Group,
    EndGroup,
    Interval,
    WhenPaused,
    HighPriority,
    OnDedicatedServer,
};

constexpr Words<17> words_of(Setting /*tag*/) {
    return {"extends",
            "class",
            "remove",
            "attach_to",
            "moves",
            "tick_before_owner",
            "auto_activate",
            "life_span",
            "time_dilation",
            "can_ever_tick",
            "start_enabled",
            "group",
            "end_group",
            "interval",
            "when_paused",
            "high_priority",
            "on_dedicated_server"};
}

constexpr bool is_tick_setting(Setting setting) { return setting >= Setting::CanEverTick; }

enum class ValueType : std::uint8_t { Name, Boolean, Number, Group };

constexpr ValueType type_of(Setting setting) {
    switch (setting) {
        case Setting::Extends:
        case Setting::Class:
        case Setting::AttachTo:
        case Setting::Moves:
            return ValueType::Name;
        case Setting::LifeSpan:
        case Setting::TimeDilation:
        case Setting::Interval:
            return ValueType::Number;
        case Setting::Group:
        case Setting::EndGroup:
            return ValueType::Group;
        default:
            return ValueType::Boolean;
    }
}

struct SourceLine {
    std::string file;  // The path, as the caller gave it.
    std::uint32_t line = 0;

    auto operator<=>(const SourceLine&) const = default;
};

// A value in its one spelling, so that equal values are equal text: true, 0.05, PostPhysics.
struct StatedValue {
    std::string text;
    SourceLine source;
};

// What one class says of itself or of one of its components, beyond what it inherits.
struct ScannedObject {
    std::string name;
    SourceLine source;
    std::map<Setting, StatedValue> settings;
    std::vector<StatedValue> depends_on;
};

enum class NoteKind : std::uint8_t { Warning, Unresolved, EditorOnly, Assumed };

// Something that the file cannot say, and so has as a comment.
struct Note {
    SourceLine source;
    NoteKind kind = NoteKind::Unresolved;
    std::string text;

    auto operator<=>(const Note&) const = default;
};

struct ScannedClass {
    ScannedObject self;
    std::vector<ScannedObject> components;  // The inherited ones that it changes, then its own.
    std::vector<Note> notes;
};

struct ScannedProject {
    std::vector<ScannedClass> classes;  // Sorted by name.
    std::vector<Note> notes;            // About code outside those classes.

    // By path: the file's name, with as many folders as tell it from the others. Comments use this,
    // so that the output does not depend on where the project is.
    std::map<std::string, std::string> short_paths;

    // "Ranger.cpp:6".
    std::string describe(const SourceLine& source) const {
        return short_paths.at(source.file) + ":" + std::to_string(source.line);
    }
};

}  // namespace ticksim::scan
