#pragma once

#include <map>
#include <string>
#include <string_view>

// Turns the engine's name for a tick function into a scenario's. `import` and `verify` share this,
// so that an imported scenario matches a log of the same game.
namespace ticksim::enginelog {

// The actor that gets the tick functions for which the log names no owner, such as physics (T10).
inline constexpr std::string_view kWorldActor = "World";

// These marks keep equal names distinct: Door@Cellar by its map, and Door~2 by a number.
inline constexpr char kMapMark = '@';
inline constexpr char kRepeatMark = '~';

// The parts of a logged name, which is either free text such as "FEndPhysicsTickFunction" or
// "Class /Game/Maps/M.M:PersistentLevel.Actor.Component[Function]".
struct EngineName {
    // As the engine spells them.
    std::string_view type;
    std::string_view actor_path;  // Empty for free text.
    std::string_view component_path;

    // Made legal for a scenario. A part that does not apply is empty.
    std::string map;
    std::string actor;
    std::string component;
    std::string extra;
    bool is_changed = false;  // Making a part legal changed its spelling.

    bool is_free_text() const { return actor_path.empty(); }
    bool is_transient() const { return actor_path.starts_with("/Engine/Transient."); }
};

// `text` with _ for each character that a name in a scenario cannot have, and cut if very long.
std::string legal_name(std::string_view text);

// Numbers the repeats among the names of one list: A, A~2, A~3.
class RepeatNumbers {
public:
    void make_distinct(std::string& name);

private:
    std::map<std::string, std::size_t> uses_;
};

EngineName parse_engine_name(std::string_view text);

// Whether this logged name is of a world that is being played in the editor.
bool is_played_in_editor(std::string_view text);

// "Actor.Component:Extra".
std::string join_name(std::string_view actor, std::string_view component, std::string_view extra);

}  // namespace ticksim::enginelog
