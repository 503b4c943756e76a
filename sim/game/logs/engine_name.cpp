#include "sim/game/logs/engine_name.hpp"

#include <algorithm>
#include <array>

#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"
#include "sim/game/logs/log_lines.hpp"
#include "sim/model/groups.hpp"

namespace ticksim::enginelog {
namespace {

constexpr std::size_t kMostNameBytes = 200;

constexpr auto kPhysicsTicks = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"FStartPhysicsTickFunction", "StartPhysics"},
    {"FEndPhysicsTickFunction", "EndPhysics"},
    {"FStartAsyncSimulationFunction", "StartAsyncSimulation"},
});

std::string_view as_world_tick(std::string_view text) {
    for (const auto& [engine, ours] : kPhysicsTicks) {
        if (text == engine) {
            return ours;
        }
    }
    return text;
}

bool may_stand_in_name(std::string_view character) {
    // The loader refuses a name that starts or ends with one of these spaces.
    constexpr Words<4> kOddSpaces{"\u00A0", "\u2003", "\u202F", "\u3000"};
    // YAML::Emitter would write Unicode's noncharacters as U+FFFD.
    const char32_t code = first_character(character).code;
    const bool is_noncharacter = (code & 0xFFFEU) == 0xFFFEU || (code >= 0xFDD0 && code <= 0xFDEF);
    return is_word_character(character.front()) ||
           (!is_noncharacter && character.find_first_of(".:*#@~") == npos &&
            printable(character) == character &&
            std::ranges::find(kOddSpaces, character) == kOddSpaces.end());
}

std::string_view after_last(std::string_view separator, std::string_view text) {
    const std::size_t at = text.rfind(separator);
    return at == npos ? text : text.substr(at + separator.size());
}

// Play-in-editor renames each map, and a scenario must match with or without it.
std::string_view map_of(std::string_view path) {
    const std::string_view map = after_last("/", path.substr(0, path.find_first_of(".:")));
    LineCursor renamed{map};
    return renamed.skip("UEDPIE_") && !renamed.take_while(is_digit).empty() && renamed.skip("_")
               ? renamed.rest
               : map;
}

// Where the actor's name starts: after the package, the world and the level, if the path has them.
std::size_t start_of_actor(std::string_view path) {
    const std::size_t colon = path.find(':');
    const std::size_t dot = path.find('.', colon == npos ? 0 : colon);
    if (dot != npos) {
        return dot + 1;
    }
    return (colon != npos ? colon : path.rfind('/')) + 1;
}

}  // namespace

std::string legal_name(std::string_view text) {
    std::string name;
    while (!text.empty() && name.size() < kMostNameBytes) {
        const std::string_view character = text.substr(0, first_character(text).bytes);
        name += may_stand_in_name(character) ? character : "_";
        text.remove_prefix(character.size());
    }
    name = std::string(trimmed(name));
    return name.empty() || ascii_lower(name) == "self" ? name + "_" : name;
}

void RepeatNumbers::make_distinct(std::string& name) {
    if (const std::size_t uses = ++uses_[ascii_lower(name)]; uses > 1) {
        name += kRepeatMark + std::to_string(uses);
    }
}

EngineName parse_engine_name(std::string_view text) {
    EngineName name;
    const auto spell = [&name](std::string_view part) {
        std::string legal = legal_name(part);
        name.is_changed = name.is_changed || legal != part;
        return legal;
    };
    const std::size_t space = text.find(" /");
    const std::size_t bracket = text.rfind('[');
    if (space == npos || bracket == npos || bracket < space || !text.ends_with(']')) {
        name.actor = kWorldActor;
        name.extra = spell(as_world_tick(text));
        return name;
    }
    const std::string_view path = text.substr(space + 1, bracket - space - 1);
    const std::string_view function = text.substr(bracket + 1, text.size() - bracket - 2);
    const std::size_t actor = start_of_actor(path);
    const std::size_t dot = path.find('.', actor);
    name.type = after_last(" ", text.substr(0, space));
    name.actor_path = path.substr(0, dot);
    name.map = legal_name(map_of(path));
    name.actor = spell(name.actor_path.substr(actor));
    if (dot != npos) {
        name.component_path = path.substr(dot + 1);
        name.component = spell(name.component_path);
    }
    if (function != "TickActor" && function != "TickComponent") {
        name.extra = spell(after_last("::", function));
    }
    return name;
}

bool is_played_in_editor(std::string_view text) { return text.find("/UEDPIE_") != npos; }

std::string join_name(std::string_view actor, std::string_view component, std::string_view extra) {
    return fmt::format("{}{}{}{}{}", actor, component.empty() ? "" : ".", component,
                       extra.empty() ? "" : ":", extra);
}

}  // namespace ticksim::enginelog
