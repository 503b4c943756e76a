#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/base/bytes.hpp"
#include "sim/game/logs/log_lines.hpp"
#include "sim/model/groups.hpp"

// `import`: dump.cpp reads the output of the console command `dumpticks`, and import.cpp writes a
// scenario of it.
namespace ticksim::enginelog {

enum class DumpState : std::uint8_t { Enabled, Disabled, Cooling };

struct DumpPrerequisite {
    std::string object;  // Both are empty where the engine says "Invalid Prerequisite".
    std::string name;

    bool operator==(const DumpPrerequisite&) const = default;
};

struct DumpEntry {
    LineNumber line = 0;
    std::string name;
    DumpState state = DumpState::Enabled;
    double cooldown_left = 0;  // In seconds.
    TickGroup group{};
    std::vector<DumpPrerequisite> prerequisites;
};

struct Dump {
    LineNumber line = 0;
    bool is_partial = false;  // It lists only the enabled functions, or only the disabled ones.
    std::vector<DumpEntry> entries;
    std::vector<LogNote> warnings;
};

// The log's last dump, not counting `dumpticks grouped`, which lists only totals by class. Throws
// LogError if there is none, or if it is cut short.
Dump read_last_dump(ByteSource& log);

struct ImportResult {
    std::string scenario;  // YAML. Its comments repeat each warning at the place concerned.
    std::vector<LogNote> warnings;
};

// Writes a scenario with one tick function for each entry of the dump.
ImportResult import_dump(const Dump& dump);

}  // namespace ticksim::enginelog
