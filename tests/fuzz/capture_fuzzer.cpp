// Any bytes must be refused with a LogError or get a report, which is safe to print.
#include <cstdint>
#include <cstdlib>

#include "sim/base/unicode.hpp"
#include "sim/game/logs/verify.hpp"
#include "sim/load/load.hpp"

namespace ticksim {
namespace {

// It has namesakes, a cycle, an interval, a race and a pause, so that a log can reach every rule.
constexpr std::string_view kScenario = R"(
frames: 4
pauses: [{from: 3, to: 3}]
actors:
  - {name: A, tick: {depends_on: B}, components: [{name: C, tick: {interval: 0.03}}]}
  - {name: B, tick: {depends_on: [A, A.C, 'World:X']}}
  - {name: D, tick: {depends_on: A}, placed: false}
  - {name: World, extra_ticks: [{name: X}, {name: X~2, group: PostPhysics, depends_on: D}]}
events:
  - {frame: 2, by: A, do: spawn, target: D}
  - {frame: 2, by: B, do: disable_tick, target: D}
  - {frame: 4, by: A.C, do: add_dependency, target: A.C, depends_on: D}
)";

void fuzz(std::string_view bytes) {
    static const LoadResult loaded = load_scenario(kScenario);
    StringSource log(bytes);
    try {
        const enginelog::VerifyReport report = enginelog::verify_capture(loaded.scenario, log);
        const std::string text = describe(report, "fuzz.log", false);
        if (!loaded.is_valid || report.frames == 0 || !is_utf8(text) ||
            text.find('\x1b') != std::string::npos ||
            (report.passes(true) && !report.passes(false))) {
            std::abort();
        }
    } catch (const enginelog::LogError& error) {
        if (error.note().text.empty()) {
            std::abort();
        }
    }
}

}  // namespace
}  // namespace ticksim

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    ticksim::fuzz({reinterpret_cast<const char*>(data), size});
    return 0;
}
