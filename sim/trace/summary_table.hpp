#pragma once

#include <map>
#include <memory>
#include <set>
#include <span>
#include <string>

#include "sim/trace/summary.hpp"

// `run --format summary`: a summary as tables for people. Their layout is no contract.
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
    Summary summary;
    std::map<std::string, RealDurations> durations;  // By label: "pause", "time dilation 0.05".
    RealTime real_time;                              // Of the frames that the summary holds.
    std::set<std::string> per_frame;  // What ticks in every frame for as long as it is enabled.
};

// Gathers what the tables show.
class SummaryObserver : public Observer {
public:
    // Once the run has ended.
    virtual RunSummary take() = 0;
};

std::unique_ptr<SummaryObserver> make_summary_observer(const Scenario& scenario);

std::string summary_table(const Scenario& scenario, const RunSummary& run);

struct VariantSummary {
    std::string name;
    RunSummary run;
};

// One column for each variant, with a mark on each difference that a player could feel.
std::string variants_table(std::span<const VariantSummary> variants);

}  // namespace ticksim
