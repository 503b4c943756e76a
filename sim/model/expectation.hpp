#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>
#include <variant>
#include <vector>

#include "sim/base/text.hpp"
#include "sim/model/event.hpp"
#include "sim/model/instances.hpp"
#include "sim/model/lint_annotations.hpp"

namespace ticksim {

// The values that an expectation accepts, both ends included: `3`, `{min: 3}` or `{min: 3, max:
// 5}`.
template <class Number>
struct MinMax {
    std::optional<Number> min;
    std::optional<Number> max;

    bool contains(Number value) const { return (!min || *min <= value) && (!max || value <= *max); }
    bool is_exact() const { return min && min == max; }
};

// "3", "3 to 5", "at least 3" or "at most 5".
template <class Number>
std::string describe(const MinMax<Number>& range) {
    const auto spell = [](Number number) {
        if constexpr (std::is_floating_point_v<Number>) {
            return decimal(number);
        } else {
            return std::to_string(number);
        }
    };
    if (range.min && range.max) {
        return range.is_exact() ? spell(*range.min)
                                : spell(*range.min) + " to " + spell(*range.max);
    }
    return range.min ? "at least " + spell(*range.min) : "at most " + spell(range.max.value());
}

// The numbers of a mesh's final state that are not the length of a list.
enum class MeshCount : std::uint8_t { Moved, Compared, Submitted, OutOfRange };

constexpr Words<4> words_of(MeshCount /*tag*/) {
    return {"moved", "compared", "submitted", "out_of_range"};
}

// One thing that a `mesh` expectation says of a mesh's final state.
struct MeshClaim {
    std::variant<MeshList, MeshCount> about;

    // A number or a length; or ids, ascending. They are as written, and may be past any real id.
    std::variant<MinMax<std::int64_t>, std::vector<std::uint64_t>> wanted;
};

// What an expectation speaks of.
struct Subject {
    std::string label;  // As the author wrote it, for messages only.
    Slice<Match> matches;
    std::vector<ObjectId> named;  // Those given by name, and not only through a pattern.
    std::vector<std::pair<std::string, Slice<Match>>>
        patterns;  // Each as written, with its matches.
};

struct ExpectOrder {
    std::vector<Subject> members;
    std::optional<FrameNumber> frame;
    FrameRange frames;  // The frames to look at: the one above, a window, or all.
    bool allow_luck = false;
};

// How often, or on which frames, something ticks within a window. One of the last five is set.
struct ExpectTally {
    Subject subject;
    FrameRange window;
    std::optional<std::vector<FrameNumber>> frames;  // Ascending, without repeats.
    std::optional<MinMax<std::int64_t>> count;
    bool never = false;
    std::optional<std::int64_t> max_per_frame;
    std::optional<MinMax<double>> per_second;
};

// That something ticks within a window, and what each of its ticks there looks like.
struct ExpectTick {
    Subject subject;
    FrameRange window;
    std::optional<Step> group;
    std::optional<MinMax<double>> dt;
    std::optional<std::int64_t> position;
};

// How things stand at the end of each frame of a window, or else at the end of the run.
struct ExpectState {
    Subject subject;
    std::optional<FrameRange> window;
    std::optional<bool> enabled;
    std::optional<Seconds> interval;
    std::optional<MinMax<std::int64_t>> alive;
};

struct ExpectMesh : MeshClaim {
    Subject subject;
};

struct Expectation {
    SourceOffset place{};
    std::variant<ExpectOrder, ExpectTally, ExpectTick, ExpectState, ExpectMesh, ExpectLatency>
        claim;
};

}  // namespace ticksim
