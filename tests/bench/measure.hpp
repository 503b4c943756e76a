#pragma once

#include <benchmark/benchmark.h>

#include <functional>
#include <string>
#include <string_view>

#include "sim/base/bytes.hpp"
#include "sim/model/scenario.hpp"
#include "tests/support/sandbox.hpp"

namespace ticksim::bench {

struct NullSink final : ByteSink {
    void write(std::string_view bytes) override { benchmark::DoNotOptimize(bytes.data()); }
};

Scenario load(std::string_view yaml);

// Loads and runs it, with its trace going nowhere.
void load_and_run(std::string_view yaml);

// Processor time, which other load on the machine hardly moves.
double cpu_seconds(const std::function<void()>& job);
// In a copy of this process, so that a small job pays for fresh memory as a large one does.
double fresh_cpu_seconds(const std::function<void()>& job);
double wall_seconds(const std::function<void()>& job);

// A measure of a shell command, which must succeed, in seconds on the wall.
std::function<double()> timed(const test::Sandbox& box, const std::string& command);

// What `job` adds to the peak memory of a copy of this process.
double peak_megabytes(const std::function<void()>& job);

// Takes the two measures by turns, and reports the best of each and `peer / ours` as the ratio.
void compare(benchmark::State& state, const std::string& goal, const std::function<double()>& ours,
             const std::function<double()>& peer);

void five_rounds(benchmark::internal::Benchmark* benchmark);

}  // namespace ticksim::bench
