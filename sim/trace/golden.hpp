#pragma once

#include <optional>

#include "sim/run/run.hpp"
#include "sim/trace/diff.hpp"

// A scenario's run as a trace, in the detail that its `record` asks for: written, or compared with
// a golden file. Frames stream through, so memory does not grow with the run.
namespace ticksim {

RunReport write_trace(const Scenario& scenario, ByteSink& sink, const RunOptions& options = {});

struct ByteComparison {
    RunReport report;
    bool is_identical = false;
};

// The quick way, which settles a golden file that nobody has reformatted.
ByteComparison compare_bytes(const Scenario& scenario, ByteSource& golden);

// The thorough way, which says what differs. Throws TraceError.
TraceDiff diff_against(const Scenario& scenario, ByteSource& golden, bool ignore_luck);

// The line of the scenario that the first of these differences is about, if one is.
std::optional<SourceOffset> place_of_change(const Scenario& scenario, const TraceDiff& diff);

}  // namespace ticksim
