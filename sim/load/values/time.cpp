#include "sim/load/values/time.hpp"

#include <algorithm>
#include <cassert>
#include <utility>
#include <vector>

#include "sim/base/text.hpp"
#include "sim/load/keys/key_table.hpp"

namespace ticksim {
namespace key_table {

constexpr auto kRangeKeys = std::to_array<KeySpec>({
    {"from", ValueShape::FrameOrTime,
     "The first frame or moment; the start of the run unless given."},
    {"to", ValueShape::FrameOrTime,
     "The last frame, or the moment before which it ends; the end of the run unless given."},
    {"for", ValueShape::FrameOrTime, "How many frames or how long it lasts, in place of to."},
});

constexpr auto kHitchKeys = std::to_array<KeySpec>({
    {"time", ValueShape::Time, "The long frame is the first that starts at or after this time."},
    {"frame", ValueShape::FrameOrTime, "The long frame, in place of time."},
    required({"length", ValueShape::Time, "That frame's raw delta."}),
});

constexpr auto kJitterKeys = std::to_array<KeySpec>({
    required({"amount", ValueShape::Number,
              "The greatest share by which a frame is longer or shorter, as in 0.15."}),
    {"seed", ValueShape::Whole, "Picks the sequence of frame times; 1 unless given."},
});

}  // namespace key_table

constinit const Section Section::Range{"frame range", key_table::kRangeKeys};
constinit const Section Section::Hitch{"hitch", key_table::kHitchKeys};
constinit const Section Section::Jitter{"jitter", key_table::kJitterKeys};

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

constexpr double kDefaultFps = 60;

// Any longer frame is clamped to the same delta, and this one still fits a float.
RealTime frame_time_at(double fps) { return {fps < 1e-9 ? 1e9 : 1 / fps}; }

FrameClock read_frame_rate(const Fields& top) {
    const Value delta = top["delta"];
    const Value fps = top["fps"];
    std::vector<RealTime> deltas;
    if (delta) {
        top.one_of({"fps", "delta"});
        if (delta.items().empty()) {
            delta.error("'delta' needs at least one frame time");
        }
        for (const Value& item : delta.items()) {
            deltas.push_back({item.number(Sign::Positive, Units::Time).value_or(1)});
        }
    }
    if (deltas.empty()) {
        deltas = {frame_time_at(fps.number(Sign::Positive).value_or(kDefaultFps))};
    }
    const Document& document = fps.document();
    if (const std::optional<double> option = document.options.fps) {
        assert(*option > 0);
        return {{frame_time_at(*option)},
                document.source.add_option(fmt::format("--fps {}", *option))};
    }
    return {std::move(deltas), (delta ? delta : fps).place()};
}

// How long the run is, and what says so.
struct RunLength {
    FramesOrTime length = FrameNumber{1};
    SourceOffset place{};
};

RunLength read_run_length(const Fields& top) {
    if (!top["frames"] && !top["duration"]) {
        top.report_missing("this scenario needs 'frames' or 'duration'",
                           "say how long it runs, as in 'frames: 10' or 'duration: 5s'");
        return {};
    }
    const Value value = *top.one_of({"frames", "duration"});
    if (value.key() == "duration") {
        return {read_real_time(value, Sign::Positive).value_or(RealTime{}), value.place()};
    }
    if (value.is(YamlNode::Kind::Scalar) && has_time_unit(value.node().text())) {
        value.refuse("a number of frames",
                     fmt::format("for a time, write 'duration: {}'", value.node().text()));
        return {};
    }
    const std::uint64_t frames = value.count(1).value_or(1);
    enforce(limits::kFrames, frames, value.place());
    return {static_cast<FrameNumber>(frames), value.place()};
}

std::optional<RunLength> run_length_option(const Document& document) {
    if (const std::optional<FrameNumber> frames = document.options.frames) {
        return RunLength{std::min(*frames, kLastPossibleFrame),
                         document.source.add_option(fmt::format("--frames {}", *frames))};
    }
    if (const std::optional<RealTime> duration = document.options.duration) {
        return RunLength{*duration, document.source.add_option(
                                        fmt::format("--duration {}s", duration->seconds))};
    }
    return std::nullopt;
}

FrameNumber frames_in(const RunLength& run, const FrameClock& clock) {
    return std::max<FrameNumber>(clock.frame_after(1, run.length) - 1, 1);
}

Jitter read_jitter(const Value& value) {
    if (!value || value.is(YamlNode::Kind::Empty)) {
        return {};
    }
    Jitter jitter;
    Value amount = value;
    if (!value.is(YamlNode::Kind::Scalar)) {
        const Fields fields(value, Section::Jitter);
        amount = fields["amount"];
        jitter.seed = fields["seed"].count().value_or(jitter.seed);
    }
    const bool is_percentage =
        amount.is(YamlNode::Kind::Scalar) && amount.node().text().ends_with('%');
    jitter.amount = is_percentage ? 1 : amount.number(Sign::NotNegative).value_or(0);
    if (jitter.amount >= 1) {
        amount.refuse("a share of a frame, from 0 to below 1", "for 15%, write 0.15");
        return {};
    }
    return jitter;
}

// At least as many frames as the run will have once jitter and hitches are added to `clock`.
FrameNumber most_frames_in(RunLength run, const FrameClock& clock, Jitter jitter,
                           std::size_t hitches) {
    if (auto* duration = std::get_if<RealTime>(&run.length)) {
        const RealTime replaced = clock.longest_listed_delta();
        duration->seconds = duration->seconds / (1 - jitter.amount) +
                            static_cast<double>(hitches) * replaced.seconds;
    }
    return std::min(frames_in(run, clock), static_cast<FrameNumber>(limits::kFrames.most)) + 1;
}

struct WrittenHitch {
    FramesOrTime moment;
    RealTime length;
    Value when;
    SourceOffset length_place{};
    FrameNumber frame = 0;
};

std::vector<WrittenHitch> read_hitches(const Value& list) {
    std::vector<WrittenHitch> hitches;
    for (const Value& item : list.items()) {
        const Fields fields(item, Section::Hitch);
        const std::optional<double> length = fields["length"].number(Sign::Positive, Units::Time);
        const std::optional<Value> when = fields.one_of({"time", "frame"});
        if (!when) {
            continue;
        }
        const bool is_time = when->key() == "time" || (when->is(YamlNode::Kind::Scalar) &&
                                                       has_time_unit(when->node().text()));
        const std::optional<FramesOrTime> moment =
            is_time ? std::optional<FramesOrTime>(read_real_time(*when)) : when->frame();
        if (moment && length) {
            hitches.push_back({*moment, {*length}, *when, fields["length"].place()});
        }
    }
    return hitches;
}

// A hitch moves every later frame, so each is placed only once all earlier ones are in the clock.
void add_hitches(std::vector<WrittenHitch>& hitches, FrameClock& clock) {
    std::ranges::stable_sort(hitches, {}, &WrittenHitch::moment);  // Frames first, then times.
    const auto times = std::ranges::find_if(hitches, [](const WrittenHitch& hitch) {
        return std::holds_alternative<RealTime>(hitch.moment);
    });
    const auto frame_of = [&](const WrittenHitch& hitch) {
        const auto* time = std::get_if<RealTime>(&hitch.moment);
        return time != nullptr ? clock.frame_at(*time) : std::get<FrameNumber>(hitch.moment);
    };
    const WrittenHitch* last = nullptr;
    for (auto by_frame = hitches.begin(), by_time = times;
         by_frame != times || by_time != hitches.end();) {
        const bool takes_frame = by_time == hitches.end() ||
                                 (by_frame != times && frame_of(*by_frame) < frame_of(*by_time));
        WrittenHitch& hitch = takes_frame ? *by_frame++ : *by_time++;
        hitch.frame = frame_of(hitch);
        if (last == nullptr || last->frame < hitch.frame) {
            clock.add_hitch(hitch.frame, hitch.length, hitch.length_place);
            last = &hitch;
        } else if (hitch.frame < kLastPossibleFrame) {
            hitch.when.error(
                fmt::format("this hitch and that of {} both fall in {}",
                            hitch.when.document().source.describe_line(last->when.place()),
                            clock.describe(hitch.frame)),
                "a frame has one length, so join the two");
        }
    }
}

void read_pauses(const Value& list, Scenario& scenario) {
    std::vector<std::pair<FrameRange, SourceOffset>> pauses;
    for (const Value& item : list.items()) {
        if (item.is(YamlNode::Kind::Scalar)) {
            // [3, 5] might mean two frames or three.
            item.refuse("a list of ranges, as in [{from: 3, to: 5}]");
            continue;
        }
        const std::size_t errors_before = list.document().diagnostics.error_count();
        const FrameRange range =
            read_window_or_empty(Fields(item, Section::Range)).value_or(FrameRange{});
        if (range.to < range.from) {
            list.document().findings.add({FindingCode::SettingWithoutEffect, item.place(),
                                          "this pause has no effect: no frame starts within it"});
        } else if (list.document().diagnostics.error_count() == errors_before &&
                   list.document().timeline.is_known) {
            pauses.emplace_back(range, item.place());
        }
    }
    std::ranges::stable_sort(pauses, {}, [](const auto& pause) { return pause.first.from; });
    for (const auto& [range, place] : pauses) {
        if (!scenario.pauses.empty() && scenario.pauses.back().to >= range.from) {
            list.document().error(place,
                                  fmt::format("this pause overlaps the one from {}",
                                              scenario.clock.describe(scenario.pauses.back().from)),
                                  "join the two");
        }
        scenario.pauses.push_back(range);
    }
}

}  // namespace

std::optional<RealTime> read_real_time(const Value& value, Sign sign) {
    const std::optional<double> seconds = value.number(sign, Units::Time);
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

void read_clock(const Fields& top, Scenario& scenario) {
    const Document& document = top["frames"].document();
    const std::size_t errors_before = document.diagnostics.error_count();
    FrameClock& clock = scenario.clock;
    assert(&clock == &document.timeline.clock);
    clock = read_frame_rate(top);
    scenario.states_frame_rate = top["fps"] || top["delta"] || document.options.fps;
    const RunLength written = read_run_length(top);
    const RunLength run = run_length_option(document).value_or(written);
    if (std::holds_alternative<RealTime>(run.length)) {
        clock.note_use_of_seconds();
    }

    std::vector<WrittenHitch> hitches = read_hitches(top["hitches"]);
    const Jitter jitter = read_jitter(top["jitter"]);
    clock.add_jitter(jitter, std::max(most_frames_in(written, clock, jitter, hitches.size()),
                                      most_frames_in(run, clock, jitter, hitches.size())));
    add_hitches(hitches, clock);

    scenario.frames = frames_in(run, clock);
    enforce(limits::kFrames, static_cast<std::uint64_t>(scenario.frames), run.place);
    // An option that cuts the run short does not make the file's later times wrong.
    document.timeline.last_frame = std::max(scenario.frames, frames_in(written, clock));
    scenario.is_cut_short = scenario.frames < document.timeline.last_frame;
    document.timeline.is_known =
        (top["frames"] || top["duration"]) && document.diagnostics.error_count() == errors_before;
    for (const WrittenHitch& hitch : hitches) {
        is_within_run(hitch.when, hitch.frame);
    }
    read_pauses(top["pauses"], scenario);
}

}  // namespace ticksim
