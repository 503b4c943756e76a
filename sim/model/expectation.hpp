#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "sim/model/event.hpp"

namespace ticksim {

// What an expectation speaks of.
struct Subject {
    std::string label;  // As the author wrote it, for messages only.
    Slice<Match> matches;
};

struct ExpectOrder {
    std::vector<Subject> members;
    std::optional<FrameNumber> frame;
    bool allow_luck = false;
};

// How often, or on which frames, something ticks. Exactly one of the four is set.
struct ExpectTally {
    Subject subject;
    std::optional<std::vector<FrameNumber>> frames;  // Ascending, without repeats.
    std::optional<std::int64_t> count;
    std::optional<FrameRange> never;
    std::optional<std::int64_t> max_per_frame;
};

// What a tick looks like: in one frame, or in each frame in which it happens.
struct ExpectTick {
    Subject subject;
    std::optional<FrameNumber> frame;
    std::optional<Step> group;
    std::optional<double> dt;
    std::optional<std::int64_t> position;
};

// How things stand at the end of a frame, or of the run.
struct ExpectState {
    Subject subject;
    std::optional<FrameNumber> frame;
    std::optional<bool> enabled;
    std::optional<Seconds> interval;
    std::optional<std::int64_t> alive;
};

struct ExpectMesh {
    Subject subject;
    MeshList list = MeshList::Survivors;
    std::variant<std::size_t, std::vector<InstanceId>> wanted;  // A length, or ascending ids.
};

struct Expectation {
    SourceOffset place{};
    std::variant<ExpectOrder, ExpectTally, ExpectTick, ExpectState, ExpectMesh> claim;
};

}  // namespace ticksim
