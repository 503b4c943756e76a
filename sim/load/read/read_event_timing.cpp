#include "sim/load/read/read_event_timing.hpp"

#include "sim/base/text.hpp"
#include "sim/load/values/read_time.hpp"

namespace ticksim {
namespace {

// Beside `time`, a bare number could be meant as frames or as seconds.
std::optional<FramesOrTime> read_event_length(const Fields& fields, std::string_view key,
                                              FrameNumber least = 1) {
    const Value value = fields[key];
    const bool is_bare = value.is(YamlNode::Kind::Scalar) &&
                         parse_number(value.node().text(), Quantity::Plain).value;
    if (fields["time"] && is_bare) {
        value.error(
            fmt::format("beside 'time', '{}' needs a unit", key),
            fmt::format(
                "write '{}: {}s' for seconds; to count frames, give 'frame' in place of 'time'",
                key, value.node().text()));
        return std::nullopt;
    }
    return read_frames_or_time(value, least);
}

// When the event first happens. It is the start of its frame, unless a time is written.
RealTime read_first_moment(const Fields& fields, const FrameClock& clock, Event& event) {
    const std::optional<FrameNumber> frame = read_moment(fields);
    event.frames.from = frame.value_or(1);
    const Value written = fields["time"] ? fields["time"] : fields["frame"];
    if (frame && (fields["time"] || has_time_unit(written.node().text()))) {
        return read_real_time(written).value_or(RealTime{});
    }
    return clock.start_of(event.frames.from);
}

void read_until(const Fields& fields, const FrameClock& clock, RealTime first, Event& event) {
    const Value until = fields["until"];
    const std::optional<FramesOrTime> last = read_event_length(fields, "until", 0);
    if (!last) {
        return;
    }
    const RealTime* time = std::get_if<RealTime>(&*last);
    if (time == nullptr) {
        event.frames.to = until.frame(event.frames.from).value_or(kLastPossibleFrame);
    } else if (*time + kTimeTolerance < first) {
        until.refuse(fmt::format("{} or later, when the event first happens", describe(first)));
    } else if (event.repeat_in_time) {
        event.repeat_in_time->last = *time;
        event.frames.to = std::max(event.frames.from, clock.frame_at(*time + kTimeTolerance));
    } else {
        // The last frame that starts no later than that.
        const FrameNumber frame = clock.frame_at(*time);
        event.frames.to = std::max(
            event.frames.from, clock.start_of(frame) > *time + kTimeTolerance ? frame - 1 : frame);
    }
}

}  // namespace

void read_event_timing(const Fields& fields, Event& event) {
    const bool has_moment = fields["frame"] || fields["time"];
    if (!has_moment && !fields["by"]) {
        fields.report_missing("this event needs 'frame', 'time' or 'by'",
                              "'frame' or 'time' says when it happens, and 'by' inside whose tick");
    }
    const Value until = fields["until"];
    const FrameClock& clock = until.document().timeline.clock;
    const RealTime first = read_first_moment(fields, clock, event);
    const FramesOrTime every = read_event_length(fields, "every").value_or(FrameNumber{1});
    if (const auto* period = std::get_if<RealTime>(&every)) {
        event.repeat_in_time = RepeatInTime{first, *period};
    } else {
        event.every = std::get<FrameNumber>(every);
    }
    read_until(fields, clock, first, event);
    event.undo_after = read_event_length(fields, "for");
    if (has_moment && !fields["every"]) {
        event.frames.to = event.frames.from;
        if (until) {
            until.document().findings.add(
                {FindingCode::SettingWithoutEffect, until.key_place(),
                 "'until' has no effect: the event happens in one frame only",
                 fields["time"] ? "add 'every' to repeat it, or write 'for' to undo it later"
                                : "add 'every: 1' to repeat it"});
        }
    }
}

}  // namespace ticksim
