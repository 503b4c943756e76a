// Any bytes must be refused with a message or run, and a run's trace must read back as that run.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <string>

#include "sim/base/diagnostics.hpp"
#include "sim/base/unicode.hpp"
#include "sim/explain/explain.hpp"
#include "sim/explain/pictures/pictures.hpp"
#include "sim/judge/lint/lint.hpp"
#include "sim/judge/verdict.hpp"
#include "sim/load/load.hpp"
#include "sim/trace/golden.hpp"
#include "sim/trace/table.hpp"

namespace ticksim {
namespace {

void require(bool condition) {
    if (!condition) {
        std::abort();
    }
}

// Large scenarios are legal, but they would spend the fuzzer's time on one input.
bool is_small(const Scenario& scenario) {
    std::uint64_t instances = 0;
    for (const MeshDeclaration& mesh : scenario.meshes) {
        instances += instance_count(mesh.placement);
    }
    for (const Event& event : scenario.events) {
        if (event.spawn_count > 100 &&
            event.spawn_count != std::numeric_limits<std::uint64_t>::max()) {
            return false;
        }
        instances += 100 * instance_count(event.instances.placement);
    }
    for (const ObjectDeclaration& tick : scenario.ticks) {
        if (tick.kind == ObjectKind::Timer && tick.timer.rate < Seconds{0.01F}) {
            return false;
        }
    }
    return scenario.ticks.size() <= 300 && instances <= 2000;
}

// One question for each input, which its length picks, so that the fuzzer keeps its pace.
void ask_a_question(const Scenario& scenario, Luck luck) {
    const auto any_tick = [&] { return id_at<ObjectId>(luck.pick(scenario.ticks.size())); };
    const auto frame =
        static_cast<FrameNumber>(1 + luck.pick(static_cast<std::size_t>(scenario.frames)));
    const ObjectId first = any_tick();
    const ObjectId second = any_tick();
    StringSink graph;
    switch (luck.pick(5)) {
        case 0:
            lint(scenario);
            break;
        case 1:
            picture_run(scenario, {}, {});
            break;
        case 2:
            write_frame_graph(scenario, {}, {.frame = frame}, {}, graph);
            require(is_utf8(graph.text));
            break;
        case 3:
            // The template of a spawned class has an id, but is no actor that one can ask about.
            if (is_part_of_template(scenario, first) || is_part_of_template(scenario, second)) {
                break;
            }
            require(!explain_ticks(scenario, {first}, frame).empty());
            require(first == second ||
                    !explain_ticks(scenario, {first, second}, std::nullopt).empty());
            break;
        default:
            for (const MeshDeclaration& mesh : scenario.meshes) {
                require(is_part_of_template(scenario, mesh.component) ||
                        !explain_mesh(scenario, {.mesh = mesh.component}).empty());
            }
    }
}

// What follows this line is the file that each path leads to, so one input can hold an include.
constexpr std::string_view kSecondFile = "#FILE\n";

LoadResult load_some_variant(std::string_view bytes) {
    const std::size_t cut = bytes.find(kSecondFile);
    LoadOptions options{.path = "fuzz.yaml"};
    options.read_file = [&](const std::string& /*path*/) {
        return cut == std::string_view::npos ? FileContent{.failure = "no such file"}
                                             : FileContent{std::string(bytes.substr(cut))};
    };
    LoadResult first = load_scenario(bytes.substr(0, cut), options);
    if (!first.is_valid || !is_small(first.scenario)) {
        return first;
    }
    if (!first.variants.empty()) {
        options.variant = first.variants[bytes.size() % first.variants.size()];
    }
    options.frames = std::min<FrameNumber>(first.scenario.frames, 8);
    return load_scenario(bytes.substr(0, cut), options);
}

void fuzz(std::string_view bytes) {
    const LoadResult loaded = load_some_variant(bytes);
    const Scenario& scenario = loaded.scenario;
    require(loaded.is_valid || !loaded.diagnostics.empty());
    for (const Diagnostic& diagnostic : loaded.diagnostics) {
        require(is_utf8(in_full(locate(diagnostic, scenario.source, "fuzz.yaml"), {})));
    }
    if (!loaded.is_valid || !is_small(scenario)) {
        return;
    }
    try {
        StringSink trace;
        write_trace(scenario, trace);
        StringSource golden(trace.text);
        require(diff_against(scenario, golden, true).lines.empty());
        StringSink text;
        Run run(scenario, Luck(bytes.size()));
        TableWriter table(run.scenario(), text);
        judge(run.watch(table));
        if (scenario.ticks.size() > 0) {
            ask_a_question(scenario, Luck(bytes.size()));
        }
    } catch (const ScenarioError& error) {
        require(error.diagnostic().message.starts_with("over the limit"));
    }
}

}  // namespace
}  // namespace ticksim

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    ticksim::fuzz({reinterpret_cast<const char*>(data), size});
    return 0;
}
