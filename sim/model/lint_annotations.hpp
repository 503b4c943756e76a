#pragma once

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
    TickId tick{};
    SourceOffset place{};
    bool writes = false;
};

// The expectation that each of `to` is at most so many frames behind the newest write of `from`.
struct ExpectLatency {
    std::string from_label;     // As the author wrote it, for messages only.
    std::vector<ValueId> from;  // Has none of `to`, and so may be empty.
    std::vector<ValueId> to;
    std::vector<std::vector<ValueId>> to_by_name;  // What each name or pattern of `to` matches.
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
    TickId dependant{};
    Edge edge;
};

}  // namespace ticksim
