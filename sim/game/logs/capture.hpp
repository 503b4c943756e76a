#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "sim/game/logs/log_lines.hpp"
#include "sim/model/groups.hpp"
#include "sim/model/ids.hpp"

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

// Picks a capture's frames of the world that the scenario describes. Every world logs its own frame
// under the same number, as the editor's does beside the game's. The one with the most ticks that
// the scenario knows is picked, and of two that tie, the one that is being played.
class FramePicker {
public:
    // Says whether the scenario knows the engine's name for a tick function.
    using IsKnown = std::function<bool(std::string_view)>;

    FramePicker(ByteSource& log, IsKnown is_known) : reader_(log), is_known_(std::move(is_known)) {}

    // Null at the end, and valid until the next call. After the first, a frame may be cut short.
    // Throws LogError, also if the log turns out to have no whole frame.
    const LoggedFrame* next();

    // About the frames that it passed over.
    std::vector<LogNote> warnings() const;

private:
    // How well a frame fits the scenario: how many of its ticks the scenario knows, and then
    // whether its world is being played. The greater fits better.
    using Fit = std::pair<std::size_t, bool>;

    bool pick();
    Fit fit_of(const LoggedFrame& frame);

    CaptureReader reader_;
    IsKnown is_known_;
    LoggedFrame picked_;
    LoggedFrame ahead_;
    bool has_ahead_ = false;
    bool has_begun_ = false;
    Fit other_world_fit_;  // Of the latest frame that lost to a better one.
    RepeatedWarning cut_short_;
    RepeatedWarning of_other_worlds_;
};

}  // namespace ticksim::enginelog
