#pragma once

#include <limits>
#include <optional>
#include <variant>
#include <vector>

#include "sim/model/actions.hpp"
#include "sim/model/declarations.hpp"

namespace ticksim {

inline constexpr FrameNumber kLastPossibleFrame = std::numeric_limits<std::int32_t>::max();

// Both ends are included.
struct FrameRange {
    FrameNumber from = 1;
    FrameNumber to = kLastPossibleFrame;

    bool contains(FrameNumber frame) const { return from <= frame && frame <= to; }
};

// One thing that a reference stands for.
struct Match {
    TickId id{};
    bool by_pattern = false;
};

// An event's `value`; which kind it holds follows from the action.
using EventValue = std::variant<std::monostate, bool, Seconds, Dilation, TickGroup>;

// An event's references, resolved.
struct Binding {
    Slice<Match> targets;
    Slice<Match> depends_on;  // Or the `parent` of an attach, or the `controller` of a possess.
    bool is_one_for_each = false;  // Each target goes with only the one at its own position there.
};

struct Event {
    SourceOffset place{};
    Action action = Action::Pause;

    FrameRange frames;
    FrameNumber every = 1;
    std::optional<Slice<Match>> by;  // None: it happens before the frame.

    // One for all of `by`, or one for each of its matches where `self` or `#` makes them differ.
    std::vector<Binding> bindings;

    EventValue value;
    bool restart = false;
    std::uint64_t spawn_count = std::numeric_limits<std::uint64_t>::max();
    InstanceArguments instances;
};

}  // namespace ticksim
