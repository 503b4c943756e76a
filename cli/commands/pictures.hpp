#pragma once

#include "cli/commands/options.hpp"
#include "cli/commands/scenario_file.hpp"
#include "cli/reports/results.hpp"
#include "sim/judge/verdict.hpp"
#include "sim/run/run.hpp"

namespace ticksim::cli {

// `run --format html` and `run --format dot`.
RunReport write_picture(const RunCommand& command, ScenarioFile& file, Luck luck, ByteSink& output);

// `check --report`. The golden file may be missing or damaged. If a shuffle failed, the page is of
// that seed. `given` is only for showing.
void write_failure_page(const ScenarioFile& file, const fs::path& golden, const CheckResult& result,
                        ByteSink& output, const ScenarioOptions& given, bool is_strict);

}  // namespace ticksim::cli
