#include "tests/bench/measure.hpp"

#include <malloc.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <limits>
#include <stdexcept>

#include "sim/load/load.hpp"
#include "sim/trace/golden.hpp"

namespace ticksim::bench {
namespace {

double seconds_in(const rusage& usage) {
    return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

double cpu_so_far() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return seconds_in(usage);
}

rusage usage_of_child(const std::function<void()>& job) {
    malloc_trim(0);  // Or the child would fill memory that earlier work left, unseen.
    const pid_t child = fork();
    if (child == 0) {
        job();
        _exit(0);
    }
    int status = 0;
    rusage usage{};
    if (wait4(child, &status, 0, &usage) != child || status != 0) {
        throw std::runtime_error("the measured process failed");
    }
    return usage;
}

}  // namespace

Scenario load(std::string_view yaml) {
    LoadResult loaded = load_scenario(yaml);
    if (!loaded.is_valid) {
        throw std::invalid_argument(loaded.diagnostics.front().message);
    }
    return std::move(loaded.scenario);
}

void load_and_run(std::string_view yaml) {
    NullSink sink;
    write_trace(load(yaml), sink);
}

double cpu_seconds(const std::function<void()>& job) {
    const double start = cpu_so_far();
    job();
    return cpu_so_far() - start;
}

double fresh_cpu_seconds(const std::function<void()>& job) {
    return seconds_in(usage_of_child(job));
}

double wall_seconds(const std::function<void()>& job) {
    const auto start = std::chrono::steady_clock::now();
    job();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

std::function<double()> timed(const test::Sandbox& box, const std::string& command) {
    return [&box, command] {
        return wall_seconds([&] {
            if (const test::Result result = box.run(command); result.exit != 0) {
                throw std::runtime_error(result.out + result.err);
            }
        });
    };
}

double peak_megabytes(const std::function<void()>& job) {
    return static_cast<double>(usage_of_child(job).ru_maxrss - usage_of_child([] {}).ru_maxrss) /
           1024;
}

void compare(benchmark::State& state, const std::string& goal, const std::function<double()>& ours,
             const std::function<double()>& peer) {
    double best_ours = std::numeric_limits<double>::infinity();
    double best_peer = best_ours;
    while (state.KeepRunning()) {
        best_ours = std::min(best_ours, ours());
        best_peer = std::min(best_peer, peer());
    }
    state.counters = {{"ours", best_ours}, {"peer", best_peer}, {"ratio", best_peer / best_ours}};
    state.SetLabel(goal);
}

void five_rounds(benchmark::internal::Benchmark* benchmark) {
    benchmark->Iterations(5)->Unit(benchmark::kMillisecond);
}

}  // namespace ticksim::bench
