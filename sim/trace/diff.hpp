#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/model/scenario.hpp"
#include "sim/trace/differences.hpp"
#include "sim/trace/reader.hpp"
#include "sim/trace/rows.hpp"

namespace ticksim {

using FramePair = std::array<std::optional<RecordedFrame>, 2>;  // Old and new.

struct TraceDiff {
    std::vector<std::string> lines;    // None if the two traces tell of the same run.
    std::vector<ChangedThing> things;  // What the lines are about, in their order.
    bool detail_differs = false;
    bool is_older_format = false;  // The old trace is, and so was compared only on what it holds.

    // Where the two first differ: in this frame, or with none in the rows of the whole run.
    std::optional<FrameNumber> frame;
    FramePair frames;
    Names names;  // Of those frames.
    std::array<TraceRows, 2> rows_of_run;

    // The rows of that place. A trace that lacks the frame has none.
    TraceRows first_rows(TraceSide side) const;
};

// One trace is a summary and the other is not, so they have too little in common to compare.
class SummaryMismatch : public TraceError {
public:
    explicit SummaryMismatch(const ByteSource& summary)
        : TraceError(summary, {},
                     "this is a summary and the other trace is not; a summary can only be compared "
                     "with another summary") {}
};

// Holds the new trace, and reads the old one a frame at a time. Throws TraceError.
TraceDiff diff_traces(ByteSource& before, ByteSource& after);

// Compares two traces that it is given a frame at a time, and then their other rows.
class TraceComparison {
public:
    // Both traces take their ids from `names`. `scenario` is the new trace's, if that is known: it
    // gives each frame's time, and tells a rename from a tick that fell silent.
    TraceComparison(NameTable& names, const Scenario* scenario);

    // Frames of one number, in ascending order. One of the traces may lack it.
    void add(std::optional<RecordedFrame> was, std::optional<RecordedFrame> now);

    // Both are summaries, or neither is.
    TraceDiff finish(RecordedTrace before, RecordedTrace after);

private:
    void settle_renames();
    void compare(const FramePair& frames);
    void compare_shared(const RecordedFrame& was, const RecordedFrame& now);
    void compare_ticks(const RecordedFrame& was, const RecordedFrame& now);
    const Names& names_of(std::size_t side);
    void rename(TraceRow& row);
    CountsByName totals();

    NameTable& table_;
    const Names& names_;
    const Scenario* scenario_;
    FrameClock frames_only_;
    TickDigester digester_;
    Differences differences_;
    TraceDiff diff_;

    // Frames that differ wait here until the renames are known.
    std::vector<FramePair> held_;
    std::size_t records_held_ = 0;
    bool renames_are_settled_ = false;
    Renames renames_;
    Names old_names_;  // As they are called now.

    FramePair last_ticks_;  // Without their other lists.
    IdVector<ObjectId, OldAndNewCount> tick_totals_;
    CountsByName event_totals_;
};

}  // namespace ticksim
