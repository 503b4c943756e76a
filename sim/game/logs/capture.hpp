#pragma once

#include <string>
#include <vector>

#include "sim/game/logs/log_lines.hpp"
#include "sim/model/ids.hpp"
#include "sim/model/vocabulary.hpp"

// The output of `tick.LogTicks 1`, one frame at a time.
namespace ticksim::enginelog {

// The engine's frame number (GFrameCounter), which counts from the start of the process.
using EngineFrame = std::uint64_t;

struct LoggedTick {
    LineNumber line = 0;
    Slice<char> name;
    TickGroup group{};
    TickGroup end_group{};
};

// The engine's warning that `tick` did not wait for `ignored`, as that would have formed a cycle.
struct LoggedCycle {
    LineNumber line = 0;
    Slice<char> tick;
    Slice<char> ignored;
};

// One frame of one world.
struct LoggedFrame {
    EngineFrame number = 0;
    LineNumber line = 0;
    bool has_start = false;
    bool has_end = false;
    std::vector<LoggedTick> ticks;
    std::vector<LoggedCycle> cycles;
    Pool<char> names;

    bool is_whole() const { return has_start && has_end; }
    std::string_view text_of(Slice<char> name) const { return {names[name].data(), name.count}; }
};

// Cuts a capture into frames. Lines that are not about ticks are passed over.
class CaptureReader {
public:
    explicit CaptureReader(ByteSource& log) : lines_(log) {}

    // Fills `frame` with the next one, whole or not, and says whether there was one.
    // Throws LogError.
    bool read(LoggedFrame& frame);

private:
    LogLines lines_;
    const LogLine* put_back_ = nullptr;
};

}  // namespace ticksim::enginelog
