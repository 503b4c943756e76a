#include "sim/load/values/read_time.hpp"

#include <algorithm>

#include "sim/base/text.hpp"

namespace ticksim {
namespace {

bool is_written_as_time(const Value& value) {
    return value.is(YamlNode::Kind::Scalar) && has_time_unit(value.node().text());
}

FrameClock& clock_of(const Value& value) { return value.document().timeline.clock; }

std::optional<FrameRange> read_range_of_frames(const Value& from, const Value& end) {
    const std::optional<FrameNumber> first = from ? from.frame() : 1;
    if (!end) {
        return first ? std::optional(FrameRange{.from = *first}) : std::nullopt;
    }
    const bool is_length = end.key() == "for";
    const std::optional<FrameNumber> number = end.frame(is_length ? 1 : first.value_or(1));
    if (!first || !number) {
        return std::nullopt;
    }
    return FrameRange{*first,
                      is_length ? std::min(*first + *number - 1, kLastPossibleFrame) : *number};
}

std::optional<FrameRange> read_range_of_times(const Value& from, const Value& end) {
    const std::optional<RealTime> start = from ? read_event_time(from) : RealTime{};
    std::optional<RealTime> stop = read_real_time(end, Sign::Positive);
    if (!start || (end && !stop)) {
        return std::nullopt;
    }
    const FrameNumber first = clock_of(from).frame_at(*start);
    if (!end) {
        return FrameRange{.from = first};
    }
    if (end.key() == "for") {
        stop = *start + *stop;
    } else if (*stop <= *start + kTimeTolerance) {
        return end.refuse(fmt::format("later than {}", describe(*start)),
                          "a range of times runs up to 'to', and leaves that moment out");
    }
    return FrameRange{first, clock_of(from).frame_at(*stop) - 1};
}

}  // namespace

std::optional<RealTime> read_real_time(const Value& value, Sign sign) {
    const std::optional<double> seconds = value.number(sign, Quantity::Time);
    if (!seconds) {
        return std::nullopt;
    }
    clock_of(value).note_use_of_seconds();
    return RealTime{*seconds};
}

std::optional<FramesOrTime> read_frames_or_time(const Value& value, FrameNumber least) {
    if (is_written_as_time(value)) {
        return read_real_time(value, least > 0 ? Sign::Positive : Sign::NotNegative);
    }
    return value.frame(least);
}

bool is_within_run(const Value& value, FrameNumber frame) {
    const Timeline& timeline = value.document().timeline;
    if (!timeline.is_known || frame <= timeline.last_frame) {
        return timeline.is_known;
    }
    value.error(
        fmt::format("'{}: {}' is past the end of the run", value.key(), value.node().text()),
        fmt::format("the last frame is {}, which starts at {}", timeline.last_frame,
                    describe(timeline.clock.start_of(timeline.last_frame))));
    return false;
}

std::optional<RealTime> read_event_time(const Value& value) {
    const std::optional<RealTime> time = read_real_time(value);
    return time && is_within_run(value, clock_of(value).frame_at(*time)) ? time : std::nullopt;
}

std::optional<FrameNumber> read_frame(const Value& value) {
    if (value.key() != "time" && !is_written_as_time(value)) {
        return value.frame();
    }
    const std::optional<RealTime> time = read_event_time(value);
    return time ? std::optional(clock_of(value).frame_at(*time)) : std::nullopt;
}

std::optional<FrameNumber> read_frame_count(const Value& value) {
    const std::optional<FramesOrTime> length = read_frames_or_time(value);
    if (!length) {
        return std::nullopt;
    }
    return std::max<FrameNumber>(clock_of(value).frame_after(1, *length) - 1, 1);
}

std::optional<FrameNumber> read_moment(const Fields& fields) {
    if (!fields["frame"] && !fields["time"]) {
        return std::nullopt;
    }
    return read_frame(*fields.one_of({"frame", "time"}));
}

std::optional<FrameRange> read_window_or_empty(const Fields& fields) {
    const Value from = fields["from"];
    const bool has_length = fields.can_have("for") && fields["for"];
    const Value end = has_length ? *fields.one_of({"to", "for"}) : fields["to"];
    if (!from && !end) {
        return std::nullopt;
    }
    const bool has_both = from.is(YamlNode::Kind::Scalar) && end.is(YamlNode::Kind::Scalar);
    if (has_both && is_written_as_time(from) != is_written_as_time(end)) {
        const Value& bare = is_written_as_time(from) ? end : from;
        bare.error("this range mixes frames and seconds",
                   fmt::format("a bare number counts frames, so write '{}: {}s', or give both "
                               "in frames",
                               bare.key(), bare.node().text()));
        return std::nullopt;
    }
    return is_written_as_time(from) || is_written_as_time(end) ? read_range_of_times(from, end)
                                                               : read_range_of_frames(from, end);
}

std::optional<FrameRange> read_window(const Fields& fields) {
    const std::optional<FrameRange> range = read_window_or_empty(fields);
    if (range && range->to < range->from) {
        fields["from"].error("no frame starts within this range",
                             "it is shorter than a frame, so make it longer");
        return std::nullopt;
    }
    return range;
}

FrameRange read_range(const Value& value) {
    if (value.is(YamlNode::Kind::Scalar)) {
        const FrameNumber frame = read_frame(value).value_or(1);
        return {frame, frame};
    }
    return read_window(Fields(value, Section::Range)).value_or(FrameRange{});
}

}  // namespace ticksim
