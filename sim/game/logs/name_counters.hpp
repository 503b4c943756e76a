#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ticksim::enginelog {

// A name, split into the part that is the same in every play session and the numbers that are not:
//   BP_Hero_C_2147482471.Move        a packaged game counts new objects down from 2^31
//   Door_1@Room_LevelInstance_3      level instances are counted for as long as the process lives
//   LineBatchComponent_9             and so are the objects of the transient package
//   World:Tick[000001F2A4C01200]     an address
struct NameWithoutCounters {
    std::string key;  // In lower case, with # for each such number, and without the ~2 of a repeat.
    std::vector<std::uint64_t> numbers;
    bool has_address = false;  // Counters keep their order from play to play. Addresses do not.
};

// `name` is a scenario's name for a tick function, which does not show whether it `is_transient`.
NameWithoutCounters without_counters(std::string_view name, bool is_transient);

}  // namespace ticksim::enginelog
