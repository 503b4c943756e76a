#include "tests/support/simulate.hpp"

#include <fmt/ranges.h>
#include <stdexcept>

#include "sim/base/text.hpp"
#include "sim/load/load.hpp"
#include "sim/model/phrases.hpp"
#include "sim/trace/golden.hpp"

namespace ticksim::test {
namespace {

std::vector<std::string> spelt(const std::vector<Diagnostic>& diagnostics,
                               const SourceText& source) {
    std::vector<std::string> lines;
    for (const Diagnostic& diagnostic : diagnostics) {
        const Position position = source.position(diagnostic.place);
        lines.push_back(
            fmt::format("{}:{}: {}{}", position.line - (source.text().starts_with('\n') ? 1 : 0),
                        position.column, diagnostic.message,
                        diagnostic.help.empty() ? "" : fmt::format(" ({})", diagnostic.help)));
    }
    return lines;
}

LoadResult load_valid(std::string_view yaml) {
    LoadResult loaded = load_scenario(yaml);
    if (!loaded.is_valid) {
        throw std::invalid_argument(listed(spelt(loaded.diagnostics, loaded.scenario.source)));
    }
    return loaded;
}

}  // namespace

Scenario load(std::string_view yaml) { return load_valid(yaml).scenario; }

std::vector<std::string> errors_of(std::string_view yaml) {
    const LoadResult loaded = load_scenario(yaml);
    return loaded.is_valid ? std::vector<std::string>{}
                           : spelt(loaded.diagnostics, loaded.scenario.source);
}

std::string trace_of(std::string_view yaml) {
    StringSink sink;
    write_trace(load(yaml), sink);
    return sink.text;
}

Simulation simulate(std::string_view yaml, Luck luck) {
    LoadResult loaded = load_valid(yaml);
    Simulation run;
    Run played(loaded.scenario, luck);
    played.world().keep_all();
    const RunReport report = judge(played.watch(run));
    run.scenario = played.scenario();
    std::vector<Diagnostic> findings;
    for (const Finding& finding : report.findings) {
        std::vector<std::string> lines = finding.notes;
        lines.insert(lines.begin(), finding.message);
        findings.push_back({finding.severity, finding.place,
                            fmt::format("{}", fmt::join(lines, "; ")), finding.help});
    }
    run.warnings = spelt(findings, run.scenario.source);
    run.failures = spelt(report.failed_expectations, run.scenario.source);
    return run;
}

const Frame& Simulation::frame(FrameNumber number) const {
    return frames.at(static_cast<std::size_t>(number - 1));
}

std::vector<std::string> Simulation::order(FrameNumber number) const {
    std::vector<std::string> names;
    for (const TickRecord& record : frame(number).ticks) {
        names.push_back(scenario.names[record.tick]);
    }
    return names;
}

std::vector<std::string> Simulation::events(FrameNumber number) const {
    std::vector<std::string> phrases;
    for (const EventRecord& event : frame(number).events) {
        phrases.push_back(describe(event, scenario.names));
    }
    return phrases;
}

std::vector<FrameNumber> Simulation::frames_of(std::string_view name) const {
    std::vector<FrameNumber> numbers;
    for (const Frame& each : frames) {
        numbers.insert(numbers.end(),
                       static_cast<std::size_t>(std::ranges::count(order(each.number), name)),
                       each.number);
    }
    return numbers;
}

const TickRecord& Simulation::tick(std::string_view name, FrameNumber number) const {
    const std::vector<std::string> names = order(number);
    return frame(number).ticks.at(
        static_cast<std::size_t>(std::ranges::find(names, name) - names.begin()));
}

std::vector<std::uint32_t> Simulation::ids(MeshList list) const {
    std::vector<std::uint32_t> numbers;
    for (const InstanceId id : meshes.at(0)[list]) {
        numbers.push_back(index_of(id));
    }
    return numbers;
}

}  // namespace ticksim::test
