#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "sim/model/vocabulary.hpp"

// The one table of a scenario's keys. It drives the loader, its hints and the JSON Schema.
namespace ticksim {

// A kind of mapping.
enum class Section : std::uint8_t {
    Scenario,
    Actor,
    Component,
    Tick,
    ExtraTick,
    Timer,
    Object,
    Instances,
    Grid,
    Event,
    Sphere,
    Box,
    Expectation,
    Range,
    Record,
    Allowance,
};

constexpr Words<16> words_of(Section /*tag*/) {
    return {"scenario",
            "actor",
            "component",
            "tick",
            "extra tick",
            "timer",
            "tickable or camera manager",
            "instances",
            "grid",
            "event",
            "sphere",
            "box",
            "expectation",
            "frame range",
            "record",
            "allow entry"};
}

enum class ComponentKind : std::uint8_t { Movement, CharacterMovement, SkeletalMesh, Primitive };

constexpr Words<4> words_of(ComponentKind /*tag*/) {
    return {"movement", "character_movement", "skeletal_mesh", "primitive"};
}

enum class Shape : std::uint8_t {
    Text,
    Boolean,
    Whole,
    Number,
    Time,
    Point,
    Scalar,
    Mapping,
    MappingOrBoolean,
    MappingOrWhole,
    Group,
    Step,
    Action,
    Removal,
    Kind,
    PausedIntervals,
    Detail,
    LintCode,
};

struct KeySpec {
    std::string_view name;
    Shape shape = Shape::Text;
    std::string_view description;
    std::string_view engine_names{};  // Also accepted; separated by commas.
    bool is_list = false;
    bool is_required = false;
    Section section = Section::Scenario;  // Of a mapping.
};

std::span<const KeySpec> keys_of(Section section);

// The key's place in keys_of(), under any of its spellings.
std::optional<std::size_t> find_key(Section section, std::string_view typed);

}  // namespace ticksim
