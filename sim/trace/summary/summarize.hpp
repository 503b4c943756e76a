#pragma once

#include <map>
#include <memory>
#include <string>

#include "sim/run/run.hpp"
#include "sim/trace/summary/summary.hpp"

namespace ticksim {

// How long a pause or a change of time dilation lasted on the player's wristwatch, over all the
// times that it happened. It starts and ends with a frame, so it depends on the frame rate.
struct RealDurations {
    std::uint64_t count = 0;
    RealTime shortest;
    RealTime longest;
    RealTime total;
};

struct RunSummary {
    Summary summary;  // Sorted by name.
    Names names;
    std::map<std::string, RealDurations> durations;  // By label: "pause", "time dilation 0.05".
};

// Sums up what a scenario's `record` selects of a run. Memory does not grow with the run.
class SummaryObserver : public Observer {
public:
    // Once the run has ended.
    virtual RunSummary take() = 0;
};

std::unique_ptr<SummaryObserver> make_summary_observer(const Scenario& scenario);

// From a run that nothing else watches.
RunSummary summarize(const Scenario& scenario);

}  // namespace ticksim
