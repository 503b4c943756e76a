// Loading a file of 50,000 actors and running one frame, beside yaml-cpp alone.
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <sstream>

#include "sim/base/text.hpp"
#include "tests/bench/measure.hpp"

namespace ticksim::bench {
namespace {

std::string large_file() {
    std::string yaml = "frames: 1\nactors:\n";
    for (int i = 0; i < 50'000; ++i) {
        yaml += fmt::format(
            "  - name: Actor{}\n    tick:\n      group: PostPhysics\n      interval: 0.25\n      "
            "depends_on: [Actor{}.Mesh]\n    components:\n      - name: Mesh\n        tick: "
            "{{group: PrePhysics, when_paused: true}}\n",
            i, i / 2);
    }
    return yaml;
}

struct IgnoreEvents final : YAML::EventHandler {
    using Mark = const YAML::Mark&;
    using Text = const std::string&;

    void OnDocumentStart(Mark /*mark*/) override {}
    void OnDocumentEnd() override {}
    void OnNull(Mark /*mark*/, YAML::anchor_t /*anchor*/) override {}
    void OnAlias(Mark /*mark*/, YAML::anchor_t /*anchor*/) override {}
    void OnScalar(Mark /*mark*/, Text /*tag*/, YAML::anchor_t /*anchor*/, Text /*text*/) override {}
    void OnSequenceStart(Mark /*mark*/, Text /*tag*/, YAML::anchor_t /*anchor*/,
                         YAML::EmitterStyle::value /*style*/) override {}
    void OnSequenceEnd() override {}
    void OnMapStart(Mark /*mark*/, Text /*tag*/, YAML::anchor_t /*anchor*/,
                    YAML::EmitterStyle::value /*style*/) override {}
    void OnMapEnd() override {}
};

void load_seconds_beside_event_parse(benchmark::State& state) {
    const std::string yaml = large_file();
    compare(
        state, "goal: 0.71", [&] { return cpu_seconds([&] { load_and_run(yaml); }); },
        [&] {
            std::istringstream stream(yaml);
            IgnoreEvents handler;
            return cpu_seconds([&] { YAML::Parser(stream).HandleNextDocument(handler); });
        });
}
BENCHMARK(load_seconds_beside_event_parse)->Apply(five_rounds);

void load_megabytes_beside_nodes(benchmark::State& state) {
    const std::string yaml = large_file();
    std::istringstream stream(yaml);
    // Ours is charged for the file's bytes, which LoadFile would stream.
    compare(
        state, "goal: 5",
        [&] { return peak_megabytes([&] { load_and_run(fmt::format("{}", yaml)); }); },
        [&] { return peak_megabytes([&] { YAML::Load(stream); }); });
}
BENCHMARK(load_megabytes_beside_nodes)->Iterations(1)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace ticksim::bench
