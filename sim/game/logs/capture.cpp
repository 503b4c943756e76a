#include "sim/game/logs/capture.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "sim/base/text.hpp"
#include "sim/game/logs/engine_name.hpp"
#include "sim/game/logs/log_lines.hpp"
#include "sim/model/limits.hpp"

namespace ticksim::enginelog {
namespace {

struct CaptureLine {
    enum class Kind : std::uint8_t { Other, Start, End, Tick };

    Kind kind = Kind::Other;
    EngineFrame frame = 0;
    TickGroup group{};
    TickGroup end_group{};
    std::string_view name;
};

// Reads what follows "tick * [": the group, end group, frame, thread and name, as in
// "0, 4]   1042  2 NAME".
CaptureLine read_tick(const LogLine& line, LineCursor text) {
    std::size_t group = 0;
    std::size_t end_group = 0;
    EngineFrame frame = 0;
    std::int64_t thread = 0;
    if (!(text.read(group) && text.skip(",") && text.read(end_group) && text.skip("]"))) {
        return {};
    }
    if (!text.read(frame) || !text.read(thread)) {
        if (!line.is_ended) {
            return {};
        }
        throw LogError(line.number, "this tick lacks its frame or its thread",
                       "a tick is logged as 'tick   [0, 0]   1042  2 NAME'");
    }
    if (const std::size_t latest = std::max(group, end_group); latest >= kWords<TickGroup>.size()) {
        throw LogError(line.number, fmt::format("there is no tick group {}", latest),
                       "ticksim knows the eight from 0, PrePhysics, to 7, NewlySpawned");
    }
    if (line.is_too_long) {
        throw LogError(line.number, over_limit_message(limits::kLogLineBytes));
    }
    return {CaptureLine::Kind::Tick, frame, static_cast<TickGroup>(group),
            static_cast<TickGroup>(end_group), trimmed(text.rest)};
}

// The formats are strict enough to be searched for anywhere in the line, so any prefix will do.
CaptureLine read_capture_line(const LogLine& line) {
    for (LineCursor search{line.text}; search.skip_past("tick ");) {
        LineCursor text = search;
        text.skip("*");
        text.skip_all(' ');
        if (text.skip("[")) {
            if (const CaptureLine tick = read_tick(line, text);
                tick.kind != CaptureLine::Kind::Other) {
                return tick;
            }
        } else if (EngineFrame frame = 0;
                   text.read(frame) && text.skip(" -") && text.skip_all('-')) {
            if (text.skip(" Start Frame")) {
                return {.kind = CaptureLine::Kind::Start, .frame = frame};
            }
            if (text.skip(" End Frame")) {
                return {.kind = CaptureLine::Kind::End, .frame = frame};
            }
        }
    }
    return {};
}

Slice<char> store_name(std::string_view name, LineNumber line, LoggedFrame& frame) {
    if (frame.ticks.size() + frame.cycles.size() >= limits::kLogHeldLines.most) {
        throw LogError(line, over_limit_message(limits::kLogHeldLines));
    }
    if (frame.names.size() + name.size() > limits::kLogHeldBytes.most) {
        throw LogError(line, over_limit_message(limits::kLogHeldBytes));
    }
    return frame.names.add(name);
}

void read_cycle(const LogLine& line, LoggedFrame& frame) {
    constexpr std::string_view kEnding = " because it would form a cycle.";
    LineCursor text{trimmed(line.text)};
    if (!text.rest.ends_with(kEnding)) {
        return;
    }
    text.rest.remove_suffix(kEnding.size());
    if (!text.skip_past("While processing prerequisites for ")) {
        return;
    }
    const std::string_view tick = text.rest.substr(0, text.rest.find(", could "));
    if (text.skip_past(", could ") && (text.skip("use ") || text.skip("not use "))) {
        frame.cycles.push_back({line.number, store_name(tick, line.number, frame),
                                store_name(text.rest, line.number, frame)});
    }
}

}  // namespace

bool CaptureReader::read(LoggedFrame& frame) {
    using Kind = CaptureLine::Kind;
    frame.ticks.clear();
    frame.cycles.clear();
    frame.names.clear();
    frame.has_end = false;
    bool is_open = false;
    while (const LogLine* line =
               put_back_ != nullptr ? std::exchange(put_back_, nullptr) : lines_.next()) {
        const CaptureLine read = read_capture_line(*line);
        if (read.kind == Kind::Other) {
            if (is_open) {
                read_cycle(*line, frame);
            }
            continue;
        }
        if (!std::exchange(is_open, true)) {
            frame.number = read.frame;
            frame.line = line->number;
            frame.has_start = read.kind == Kind::Start;
        } else if (read.kind == Kind::Start || read.frame != frame.number) {
            put_back_ = line;
            break;
        }
        if (read.kind == Kind::End) {
            frame.has_end = true;
            break;
        }
        if (read.kind == Kind::Tick) {
            frame.ticks.push_back({line->number, store_name(read.name, line->number, frame),
                                   read.group, read.end_group});
        }
    }
    assert(is_open || frame.ticks.empty());
    return is_open;
}

FramePicker::Fit FramePicker::fit_of(const LoggedFrame& frame) {
    std::size_t known = 0;
    bool is_played = false;
    for (const LoggedTick& tick : frame.ticks) {
        const std::string_view name = frame.text_of(tick.name);
        known += is_known_(name) ? 1U : 0U;
        is_played = is_played || is_played_in_editor(name);
    }
    return {known, is_played};
}

// Reads all the frames that have the next number, and leaves the best of them in picked_.
bool FramePicker::pick() {
    if (!has_ahead_ && !reader_.read(ahead_)) {
        return false;
    }
    std::swap(picked_, ahead_);
    std::optional<Fit> best;
    while ((has_ahead_ = reader_.read(ahead_)) && ahead_.number == picked_.number) {
        best = best ? best : fit_of(picked_);
        const Fit fit = fit_of(ahead_);
        if (ahead_.is_whole() && picked_.is_whole() && fit != *best) {
            other_world_fit_ = std::min(fit, *best);
        }
        if (fit > *best) {
            best = fit;
            std::swap(picked_, ahead_);
        }
        (ahead_.is_whole() ? of_other_worlds_ : cut_short_).add(ahead_.line);
    }
    return true;
}

const LoggedFrame* FramePicker::next() {
    while (pick()) {
        if (!picked_.is_whole()) {
            cut_short_.add(picked_.line);
            if (has_begun_) {
                return &picked_;
            }
        } else if (of_other_worlds_.count > 0 && fit_of(picked_) <= other_world_fit_) {
            // The editor's world goes on while the game's is paused.
            of_other_worlds_.add(picked_.line);
        } else {
            has_begun_ = true;
            return &picked_;
        }
    }
    if (has_begun_) {
        return nullptr;
    }
    if (of_other_worlds_.count > 0) {
        throw LogError(of_other_worlds_.first,
                       "the log has several worlds, and the scenario knows no tick in any of them",
                       "'ticksim import' shows what the engine's names become");
    }
    constexpr std::string_view kHelp =
        "type 'tick.LogTicks 1' in the game's console, let some frames pass, then "
        "'tick.LogTicks 0' and 'flushlog'";
    throw LogError(cut_short_.first,
                   cut_short_.count > 0
                       ? "the capture is cut short: no frame has both 'Start Frame' and 'End Frame'"
                       : "the log holds no capture of ticks: it has no 'Start Frame' line",
                   std::string(kHelp));
}

std::vector<LogNote> FramePicker::warnings() const {
    std::vector<LogNote> warnings;
    if (cut_short_.count > 0) {
        warnings.push_back(
            {cut_short_.first,
             fmt::format("passed over {} cut short", counted(cut_short_.count, "frame")),
             "a whole frame runs from 'Start Frame' to 'End Frame'"});
    }
    if (of_other_worlds_.count > 0) {
        warnings.push_back(
            {of_other_worlds_.first,
             fmt::format("passed over {} of other worlds",
                         counted(of_other_worlds_.count, "frame")),
             "of the frames with one number, that with the most ticks of the scenario is "
             "compared"});
    }
    return warnings;
}

}  // namespace ticksim::enginelog
