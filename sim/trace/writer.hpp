#pragma once

#include <memory>

#include "sim/base/bytes.hpp"
#include "sim/run/run.hpp"

namespace ticksim {

// Writes a run as a JSON trace, in the detail that its `record` asks for. Frames stream through, so
// memory does not grow with the run.
std::unique_ptr<Observer> make_trace_observer(const Scenario& scenario, ByteSink& sink);

// From a run that nothing else watches.
void write_trace(const Scenario& scenario, ByteSink& sink, Luck luck = {});

}  // namespace ticksim
