#include "sim/game/logs/capture.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "sim/base/text.hpp"
#include "sim/game/logs/line_cursor.hpp"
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

}  // namespace ticksim::enginelog
