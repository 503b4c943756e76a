#pragma once

#include <optional>

#include "sim/load/values/value.hpp"
#include "sim/model/scenario.hpp"

// The clock, and moments and ranges that are written in frames or in seconds. Past the loader all
// of them are frames. Like a Value's own readings, these give nothing for what is absent or bad.
namespace ticksim {

// Reads the frame rate, `jitter`, `hitches`, the length of the run and `pauses`, under the load's
// options. It comes before the readers below, since those need the clock.
void read_clock(const Fields& top, Scenario& scenario);

// For a key that is always a time, such as `delay`: a bare number is seconds.
std::optional<RealTime> read_real_time(const Value& value, Sign sign = Sign::NotNegative);

// For a key that counts frames: a bare number is frames, and one with a unit is a time. With a
// `least` of 0 a time may be 0 too; else it must be above 0.
std::optional<FramesOrTime> read_frames_or_time(const Value& value, FrameNumber least = 1);

// For the key `time`: one at or after which a frame of the run starts.
std::optional<RealTime> read_event_time(const Value& value);

// `12`, or for `12s` the first frame that starts then or later, which must be in the run.
std::optional<FrameNumber> read_frame(const Value& value);

// `30`, or for `0.5s` the number of frames that start in the run's first 0.5 s.
std::optional<FrameNumber> read_frame_count(const Value& value);

// The frame that the key `frame` or `time` gives. It is an error to give both.
std::optional<FrameNumber> read_moment(const Fields& fields);

// The frames that the keys `from` and `to` or `for` give; nothing if all are absent. A range of
// times in which no frame starts is an error.
std::optional<FrameRange> read_window(const Fields& fields);

// As read_window(), but such a range is allowed, and has its `to` before its `from`.
std::optional<FrameRange> read_window_or_empty(const Fields& fields);

// `{from, to}`, `{from, for}`, or one frame.
FrameRange read_range(const Value& value);

// Reports `value` if `frame`, which it stands for, lies past the end of the run.
bool is_within_run(const Value& value, FrameNumber frame);

}  // namespace ticksim
