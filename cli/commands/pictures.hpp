#pragma once

#include "cli/commands/commands.hpp"
#include "cli/commands/scenario_file.hpp"
#include "cli/reports/outcome.hpp"
#include "sim/run/run.hpp"

namespace ticksim::cli {

// `run --format html` and `run --format dot`.
RunReport write_picture(const RunCommand& command, const ScenarioFile& file,
                        const RunOptions& options, ByteSink& output);

// `check --report`. The golden file may be missing or damaged.
void write_failure_page(const ScenarioFile& file, const fs::path& golden, const Outcome& outcome,
                        ByteSink& output);

}  // namespace ticksim::cli
