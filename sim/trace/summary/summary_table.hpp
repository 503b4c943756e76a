#pragma once

#include <span>
#include <string>

#include "sim/trace/summary/summarize.hpp"

// `run --format summary`: a summary as tables for people. Their layout is no contract.
namespace ticksim {

std::string summary_table(const Scenario& scenario, const RunSummary& run);

struct VariantSummary {
    std::string name;
    RunSummary run;
};

// One column for each variant, with a mark on each row in which they differ.
std::string variants_table(std::span<const VariantSummary> variants);

}  // namespace ticksim
