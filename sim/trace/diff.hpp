#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/base/bytes.hpp"
#include "sim/trace/diff/differences.hpp"
#include "sim/trace/json_cursor.hpp"
#include "sim/trace/recorded.hpp"
#include "sim/trace/summary/summary.hpp"

namespace ticksim {

class LuckJudge;
struct Scenario;

// What one of two traces holds at the point where they first differ. That is a frame, or else the
// meshes' final state; or a whole summary. It is all empty if the trace lacks that frame.
struct TraceExcerpt {
    std::optional<RecordedFrame> frame;
    std::vector<RecordedMesh> meshes;
    std::optional<Summary> summary;
};

struct TraceDiff {
    std::vector<std::string> lines;    // None if the two traces tell of the same run.
    std::vector<ChangedThing> things;  // What the lines are about, in their order.
    bool detail_differs = false;

    TraceExcerpt before;
    TraceExcerpt after;
    Names names;  // Of the ids in the excerpts.
};

// One trace is a summary and the other is not, so they have too little in common to compare.
class SummaryMismatch : public TraceError {
public:
    explicit SummaryMismatch(const TraceError& error) : TraceError(error) {}
};

// Reads two traces in step, a frame of each at a time. With `luck`, it passes over the changes of
// order that luck allows. `scenario` is the one that `after` came from, if that is known: it gives
// each frame's time, and tells a rename from a tick that fell silent. Throws TraceError.
TraceDiff diff_traces(ByteSource& before, ByteSource& after, LuckJudge* luck = nullptr,
                      const Scenario* scenario = nullptr);

}  // namespace ticksim
