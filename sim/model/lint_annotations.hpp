#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/model/declarations.hpp"
#include "sim/model/event.hpp"
#include "sim/model/finding_codes.hpp"

// What a scenario or a suite tells lint about its author's intent. None of it changes a run.
namespace ticksim {

// A piece of game state that `reads` or `writes` names, such as "Player.location".
enum class ValueId : std::uint32_t {};

// One tick's read or write of one value.
struct Access {
    ValueId value{};
    ObjectId tick{};
    SourceOffset place{};
    bool writes = false;
    bool at_begin_play = false;  // Then `tick` is the actor.
    std::uint32_t number = 0;    // From an AccessIndex, for a table with a row for each access.
};

// An entry of `reads` or `writes` whose values only a run can tell: any of a spawned class, with
// `self` spelled as "Bullet_#", or a pattern that can match the value of a spawned actor.
struct OpenAccess {
    std::string text;
    Access access;  // Without a value.
};

// A value's name, which holds after a spawned actor's value has lost its id.
struct ValueName {
    ValueId declared{};
    std::optional<std::uint32_t> number;  // For the stars of a form such as "Bullet_*.x".

    auto operator<=>(const ValueName&) const = default;
};

// Some values, by the names and patterns that the author wrote.
struct ValueChoice {
    std::vector<ValueId> declared;      // Ascending.
    std::vector<std::string> patterns;  // For the values of spawned actors.
};

// The expectation that each of `to` is at most so many frames behind the newest write of `from`.
struct ExpectLatency {
    std::string from_label;  // As the author wrote it, for messages only.
    ValueChoice from;        // Without what `to` has too.
    ValueChoice to;
    std::vector<ValueChoice> to_by_name;  // What each name or pattern of `to` matches.
    FrameNumber max_frames = 0;
    bool allow_luck = false;
};

// All that one entry of a FindingPattern's `names` matches.
struct MatchedName {
    std::string text;
    Slice<Match> ticks;
    std::vector<ValueId> values;  // Ascending.
};

// An entry of `allow`, or a `finding` expectation. It stands for each case of its code that
// involves a match of all its names.
struct FindingPattern {
    SourceOffset place{};
    FindingCode code{};
    std::vector<MatchedName> names;
    bool is_expectation = false;
};

// A prerequisite that never reached its list, because one side can never tick (T2).
struct DroppedEdge {
    ObjectId dependant{};
    Edge edge;
};

}  // namespace ticksim
