#include "sim/load/values/read_clock.hpp"

#include <algorithm>
#include <cassert>
#include <utility>
#include <vector>

#include "sim/base/text.hpp"
#include "sim/load/keys/scenario_keys.hpp"
#include "sim/load/values/read_time.hpp"

namespace ticksim {
namespace {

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
            deltas.push_back({item.number(Sign::Positive, Quantity::Time).value_or(1)});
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
        const Fields fields(value, key_table::kJitterSection);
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
        const Fields fields(item, key_table::kHitchSection);
        const std::optional<double> length =
            fields["length"].number(Sign::Positive, Quantity::Time);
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

void read_clock(const Fields& top, Scenario& scenario) {
    const Document& document = top["frames"].document();
    const std::size_t errors_before = document.diagnostics.error_count();
    FrameClock& clock = scenario.clock;
    assert(&clock == &document.timeline.clock);
    clock = read_frame_rate(top);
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
