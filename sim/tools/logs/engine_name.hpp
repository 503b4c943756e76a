#pragma once

#include <string>
#include <string_view>

// From the engine's names to a scenario's. `import` and `verify` both go by this.
namespace ticksim::enginelog {

// It holds the tick functions that the engine names with free text, as it holds physics (T10).
inline constexpr std::string_view kWorldActor = "World";

// These two set apart names that would clash: Door@Cellar, and Door~2.
inline constexpr char kMapMark = '@';
inline constexpr char kRepeatMark = '~';

// "Class /Game/Maps/M.M:PersistentLevel.Actor.Component[Function]", or free text.
struct EngineName {
    // As the engine spells them.
    std::string_view type;
    std::string_view actor_path;  // Empty for free text.
    std::string_view component_path;

    // Fit to be names in a scenario. One that does not apply is empty.
    std::string map;
    std::string actor;
    std::string component;
    std::string extra;
    bool is_respelt = false;

    bool is_free_text() const { return actor_path.empty(); }
};

EngineName parse_engine_name(std::string_view text);

// "Actor.Component:Extra".
std::string join_name(std::string_view actor, std::string_view component, std::string_view extra);

}  // namespace ticksim::enginelog
