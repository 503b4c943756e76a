#pragma once

#include "sim/run/run.hpp"
#include "sim/trace/diff.hpp"

// A scenario's run as a trace: written, or held against a golden one. Nothing is kept in memory.
namespace ticksim {

RunReport write_trace(const Scenario& scenario, ByteSink& sink, const RunOptions& options = {});

struct ByteComparison {
    RunReport report;
    bool is_identical = false;
};

// The quick way, which settles a golden file that nobody has touched.
ByteComparison compare_bytes(const Scenario& scenario, ByteSource& golden);

// The thorough way. Throws TraceError.
TraceDiff diff_against(const Scenario& scenario, ByteSource& golden, bool ignore_luck);

}  // namespace ticksim
