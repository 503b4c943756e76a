// Any bytes must be refused with a LogError, or become a scenario that loads, runs, and has one
// function that can tick for each in the dump.
#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "sim/game/logs/import.hpp"
#include "sim/game/logs/name_matcher.hpp"
#include "sim/load/load.hpp"
#include "sim/trace/golden.hpp"

namespace ticksim {
namespace {

void require(bool condition) {
    if (!condition) {
        std::abort();
    }
}

void fuzz(std::string_view bytes) {
    StringSource log(bytes);
    try {
        const enginelog::Dump dump = enginelog::read_last_dump(log);
        const LoadResult loaded = load_scenario(enginelog::import_dump(dump).scenario);
        require(loaded.is_valid && loaded.diagnostics.empty());
        const auto can_tick =
            std::ranges::count_if(loaded.scenario.ticks, &ObjectDeclaration::could_tick);
        require(dump.is_partial ? can_tick >= std::ssize(dump.entries)
                                : can_tick == std::ssize(dump.entries));
        StringSink trace;
        write_trace(loaded.scenario, trace);

        // And `verify` must know every name that went in.
        enginelog::NameMatcher matcher(loaded.scenario);
        for (const enginelog::DumpEntry& entry : dump.entries) {
            require(matcher.find(entry.name).has_value());
        }
    } catch (const enginelog::LogError& error) {
        require(!error.note().text.empty());
    }
}

}  // namespace
}  // namespace ticksim

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    ticksim::fuzz({reinterpret_cast<const char*>(data), size});
    return 0;
}
