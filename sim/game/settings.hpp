// The settings that ticksim reads from a game's files, in the terms of the YAML that it writes.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "sim/base/enum_words.hpp"
#include "sim/model/scenario.hpp"

namespace ticksim::scan {

// In the order in which they are written.
enum class Setting : std::uint8_t {
    Extends,
    ObjectName,
    Class,
    Remove,
    AttachTo,
    Moves,
    TickBeforeOwner,
    AutoActivate,
    LifeSpan,
    TimeDilation,
    // Under `timeline`.
    Length,
    Loop,
    Autoplay,
    IgnoreTimeDilation,
    // Under `tick`.
    CanEverTick,
    StartEnabled,
    DisabledByBeginPlay,
    Group,
    EndGroup,
    Interval,
    WhenPaused,
    HighPriority,
    OnDedicatedServer,
    InheritDependsOn,
};

enum class ValueType : std::uint8_t { Name, Boolean, Number, Group };

struct SettingKey {
    std::string_view word;
    ValueType type{};
    std::string_view
        property;  // As a package calls it. Empty if that is not read as a plain value.

    // How `scan --check` says that it has a value, for which {} stands, or that it is false.
    std::string_view holds;
    std::string_view if_false{};
};

inline constexpr auto kSettingKeys = std::to_array<SettingKey>({
    {"extends", ValueType::Name, "", "now extends {}"},
    {"object_name", ValueType::Name, "", "is now created as {}"},
    {"class", ValueType::Name, "", "is now a {}"},
    {"remove", ValueType::Boolean, "", "is no longer created", "is created again"},
    {"attach_to", ValueType::Name, "", "is now attached to {}"},
    {"moves", ValueType::Name, "", "now moves {}"},
    {"tick_before_owner", ValueType::Boolean, "bTickBeforeOwner", "now ticks before its owner",
     "no longer ticks before its owner"},
    {"auto_activate", ValueType::Boolean, "bAutoActivate", "now activates itself",
     "no longer activates itself"},
    {"life_span", ValueType::Number, "InitialLifeSpan", "now has a life span of {} s"},
    {"time_dilation", ValueType::Number, "CustomTimeDilation", "now has a time dilation of {}"},
    {"length", ValueType::Number, "TimelineLength", "now plays for {} s"},
    {"loop", ValueType::Boolean, "bLoop", "now loops", "no longer loops"},
    {"autoplay", ValueType::Boolean, "bAutoPlay", "now plays by itself",
     "no longer plays by itself"},
    {"ignore_time_dilation", ValueType::Boolean, "bIgnoreTimeDilation", "now ignores time dilation",
     "no longer ignores time dilation"},
    {"can_ever_tick", ValueType::Boolean, "bCanEverTick", "can now tick", "can no longer tick"},
    {"start_enabled", ValueType::Boolean, "bStartWithTickEnabled",
     "now starts with its tick enabled", "now starts with its tick disabled"},
    {"disabled_by_begin_play", ValueType::Boolean, "", "now has its tick disabled by BeginPlay",
     "no longer has its tick disabled by BeginPlay"},
    {"group", ValueType::Group, "TickGroup", "now ticks in {}"},
    {"end_group", ValueType::Group, "EndTickGroup", "now has the end group {}"},
    {"interval", ValueType::Number, "TickInterval", "now has a tick interval of {} s"},
    {"when_paused", ValueType::Boolean, "bTickEvenWhenPaused", "now ticks when paused",
     "no longer ticks when paused"},
    {"high_priority", ValueType::Boolean, "bHighPriority", "now has high priority",
     "no longer has high priority"},
    {"on_dedicated_server", ValueType::Boolean, "bAllowTickOnDedicatedServer",
     "now ticks on a dedicated server", "no longer ticks on a dedicated server"},
    {"inherit_depends_on", ValueType::Boolean, "", "now keeps the prerequisites of its bases",
     "no longer keeps all the prerequisites of its bases"},
});
static_assert(kSettingKeys.size() == static_cast<std::size_t>(Setting::InheritDependsOn) + 1);

constexpr const SettingKey& key_of(Setting setting) {
    return kSettingKeys.at(static_cast<std::size_t>(setting));
}

constexpr Words<kSettingKeys.size()> words_of(Setting /*tag*/) {
    Words<kSettingKeys.size()> words{};
    std::ranges::transform(kSettingKeys, words.begin(), &SettingKey::word);
    return words;
}

constexpr ValueType type_of(Setting setting) { return key_of(setting).type; }

// The key that it stands under, or nothing.
constexpr std::string_view parent_key_of(Setting setting) {
    if (setting >= Setting::CanEverTick) {
        return "tick";
    }
    return setting >= Setting::Length ? "timeline" : "";
}

// Each in its one spelling, so that equal values are equal text: true, 0.05, PostPhysics.
using SettingValues = std::map<Setting, std::string>;

// The shortest text that reads back as this very float.
std::string float_text(float value);

// Those that an actor or a component of a loaded scenario has.
SettingValues values_of(const Scenario& scenario, ObjectId object);

// The entries of a YAML mapping, such as "life_span: 2" and "tick: {group: PostPhysics}".
std::vector<std::string> as_yaml_entries(const SettingValues& values,
                                         const std::vector<std::string>& depends_on = {});

}  // namespace ticksim::scan
