#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "sim/model/event.hpp"
#include "sim/model/instance_claim.hpp"
#include "sim/model/lint_annotations.hpp"
#include "sim/model/min_max.hpp"

namespace ticksim {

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

// How often, or on which frames, something ticks within a window. One of the last four is set.
struct ExpectTally {
    Subject subject;
    FrameRange window;
    std::optional<std::vector<FrameNumber>> frames;  // Ascending, without repeats.
    std::optional<MinMax<std::int64_t>> count;
    bool never = false;
    std::optional<std::int64_t> max_per_frame;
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
