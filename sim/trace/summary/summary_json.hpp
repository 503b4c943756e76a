#pragma once

#include "sim/base/bytes.hpp"
#include "sim/trace/record_reader.hpp"
#include "sim/trace/summary/summary.hpp"

// A summary as a golden file: one list with an entry on each line. The run's totals are always the
// last entry, so that adding any other changes no comma on a neighbouring line.
namespace ticksim {

// A whole file.
void write_summary(const Summary& summary, const Names& names, ByteSink& sink);

// The value of the key "summary". Throws TraceError.
Summary read_summary(JsonCursor& json, RecordReader& records);

}  // namespace ticksim
