// `timer-never-fires`, `timer-burst`, `loses-time` and `delay-restarted`.
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>
#include <set>
#include <utility>

#include "sim/judge/lint/copies.hpp"
#include "sim/judge/lint/lint.hpp"
#include "sim/model/spawning.hpp"

namespace ticksim {
namespace {

// A timer or a delay that has not fired, since it was last started afresh.
struct TimerStarts {
    Instant first_time;
    Instant last_time;
    FrameNumber last_frame = 0;
    FrameNumber cleared_in = 0;
    FrameSet restarts;
    std::optional<EventId> last_restart;
};

// The calls of a looping timer, frame by frame.
struct TimerCalls {
    FrameSet frames;
    std::uint32_t fewest = std::numeric_limits<std::uint32_t>::max();
    std::uint32_t most = 0;
    Seconds delta;
};

// The periods of a timer or a delay that its own call starts again, in seconds of game time.
struct OwnRestarts {
    EventId event{};
    std::optional<Instant> since;  // Of the period that is running.
    FrameSet frames;
    double periods = 0;
    double real = 0;
    double at_worst = 0;  // Had rounding fallen the other way wherever it decided.
};

class TimerCheck final : public Observer {
public:
    explicit TimerCheck(LintContext& context)
        : context_(context),
          scenario_(context.scenario),
          has_fired_(scenario_.ticks.size()),
          may_burst_(scenario_.ticks.size(), true),
          has_timers_(std::ranges::any_of(scenario_.ticks, [](const ObjectDeclaration& tick) {
              return tick.kind == ObjectKind::Timer || tick.kind == ObjectKind::Delay;
          })) {}

    bool before_frame(FrameNumber /*frame*/) override { return has_timers_; }

    void on_frame(Run& run) override {
        if (!has_timers_) {
            return;
        }
        FrameView& view = run.view();
        const Frame& frame = run.frame();
        has_fired_.grow_to(scenario_.ticks.size());
        may_burst_.grow_to(scenario_.ticks.size());
        for (const ObjectId id : frame.spawned_ids) {
            has_fired_[id] = false;
            may_burst_[id] = true;
        }
        if (!frame.paused) {
            starts_in_pause_.clear();
        }
        end_periods(frame);
        started_in_frame_.clear();
        for (const WorldChange& change : run.reasons().changes) {
            if (change.tick && is_timed(*change.tick)) {
                note_any_change(change, frame);
            }
        }
        for (std::uint32_t position = 0; position < frame.ticks.size(); ++position) {
            const ObjectId tick = frame.ticks[position].tick;
            if (is_timed(tick) && view.first_tick_of(tick) == position) {
                note_calls(tick, position, view);
            }
        }
        // Another actor may have the ids of a spawned one in the next frame.
        for (const EventRecord& event : frame.events) {
            if (event.action == Action::Destroy && !event.ignored &&
                is_from_class(scenario_, *event.target)) {
                for (const ObjectId part :
                     scenario_.actors[*scenario_.ticks[*event.target].actor].ticks) {
                    conclude(part, true, run.world());
                }
            }
        }
    }

    void on_end(Run& run) override {
        for (const ObjectId id : has_timers_ ? scenario_.ticks.ids() : IdRange<ObjectId>{}) {
            conclude(id, !scenario_.is_cut_short, run.world());
        }
    }

private:
    // Judges what is known of a timer, and forgets it. Unless it `is_over`, it may yet fire.
    void conclude(ObjectId timer, bool is_over, const World& world) {
        if (const auto calls = calls_.find(timer); calls != calls_.end()) {
            if (calls->second.frames.count() > 1 && may_burst_[timer]) {
                report_burst(timer, calls->second);
            }
            calls_.erase(calls);
        }
        if (const auto restarts = own_restarts_.extract(timer)) {
            judge_lost_time(timer, restarts.mapped());
        }
        if (const auto start = starts_in_pause_.extract(timer);
            start && is_over && world.timer_left(timer)) {
            report_start_in_pause(timer, start.mapped().first, start.mapped().second);
        }
        if (const auto starts = starts_.extract(timer); starts && is_over) {
            if (is_starved(timer, starts.mapped())) {
                report_restarts(timer, starts.mapped());
            } else if (scenario_.ticks[timer].kind == ObjectKind::Timer) {
                judge_dilation(timer, starts.mapped().last_frame, world);
            }
        }
    }

    bool is_timed(ObjectId tick) const {
        return scenario_.ticks[tick].kind == ObjectKind::Timer ||
               scenario_.ticks[tick].kind == ObjectKind::Delay;
    }

    Seconds wait_of(ObjectId timer) const {
        const ObjectDeclaration& declaration = scenario_.ticks[timer];
        return declaration.kind == ObjectKind::Delay ? declaration.delay.duration
                                                     : declaration.timer.first_delay;
    }

    void end_periods(const Frame& frame) {
        for (const TickRecord& tick :
             own_restarts_.empty() ? std::span<const TickRecord>{} : frame.ticks) {
            const auto entry =
                is_timed(tick.tick) ? own_restarts_.find(tick.tick) : own_restarts_.end();
            if (entry == own_restarts_.end() || !entry->second.since) {
                continue;
            }
            OwnRestarts& restarts = entry->second;
            const double real = frame.time.value - std::exchange(restarts.since, {})->value;
            const double delta = frame.delta.value;
            const bool is_by_rounding = real - double{wait_of(tick.tick).value} < delta / 500;
            if (!frame.paused) {
                restarts.frames.add(frame.number);
                restarts.periods += 1;
                restarts.real += real;
                restarts.at_worst += real + (is_by_rounding ? delta : 0);
            }
        }
    }

    void note_any_change(const WorldChange& change, const Frame& frame) {
        const ObjectId id = *change.tick;
        const bool is_start =
            change.kind == ChangeKind::Started || change.kind == ChangeKind::Restarted;
        if (is_start && change.cause.by == id && wait_of(id) > Seconds{0}) {
            own_restarts_[id].event = *change.cause.event;
            own_restarts_[id].since = frame.time;
        } else if (change.kind != ChangeKind::StartIgnored && own_restarts_.contains(id)) {
            own_restarts_[id].since.reset();  // This period is not of its own making.
        }
        if (scenario_.ticks[id].kind == ObjectKind::Delay) {
            // A start after it has resumed finds it idle, and is no repeat.
            if (!started_in_frame_.insert(id).second && change.kind != ChangeKind::Started) {
                report_repeated_start(change, frame.number);
            }
        } else if (is_start && frame.paused && change.cause.event) {
            starts_in_pause_.try_emplace(id, *change.cause.event, frame.number);
        }
        if (!has_fired_[id]) {
            note_change(change, frame);
        }
    }

    // Of one that has not fired yet.
    void note_change(const WorldChange& change, const Frame& frame) {
        if (change.kind == ChangeKind::Cleared) {
            starts_[*change.tick].cleared_in = frame.number;
        }
        if (change.kind != ChangeKind::Started && change.kind != ChangeKind::Restarted) {
            return;
        }
        TimerStarts& starts = starts_[*change.tick];
        // A clear and a start in one frame come to a restart.
        if (change.kind == ChangeKind::Restarted || starts.cleared_in == frame.number) {
            starts.restarts.add(frame.number);
            starts.last_restart = change.cause.event;
        } else {
            starts = {.first_time = frame.time};
        }
        starts.last_frame = frame.number;
        starts.last_time = frame.time;
    }

    // Its first frame may hold one call however short its rate is, so that frame rules nothing out.
    void note_calls(ObjectId timer, std::uint32_t position, FrameView& view) {
        const bool is_first = !has_fired_[timer];
        has_fired_[timer] = true;
        starts_.erase(timer);
        std::uint32_t count = 0;
        for (auto at = position; at != kNoIndex; at = view.next_tick_after(at)) {
            ++count;
        }
        if (count == 1 || !scenario_.ticks[timer].timer.loop) {
            may_burst_[timer] = may_burst_[timer] && is_first;
        } else if (may_burst_[timer]) {
            TimerCalls& calls = calls_[timer];
            context_.log.add_frame(calls.frames, view.frame().number);
            calls.fewest = std::min(calls.fewest, count);
            calls.most = std::max(calls.most, count);
            calls.delta = view.frame().delta;
        }
    }

    // Left alone it would have fired. Or the run is too short to show that, but the restarts come
    // in every frame up to its end.
    bool is_starved(ObjectId timer, const TimerStarts& starts) const {
        constexpr FrameNumber kFewestInARow = 3;
        if (!starts.last_restart || scenario_.ticks[timer].timer.next_tick) {
            return false;
        }
        return (starts.restarts.count() > 1 &&
                starts.last_time - starts.first_time > wait_of(timer)) ||
               (starts.restarts.count() >= kFewestInARow && starts.restarts.ranges().size() == 1 &&
                starts.last_frame == scenario_.frames);
    }

    // Null if `allow` accepts it, or if the finding has its words already.
    Finding* add_case(FindingCode code, SourceOffset place, ObjectId timer,
                      const FrameSet& frames) {
        Finding* first = nullptr;
        context_.log.report({code, place, {timer}}, frames, [&](Finding& finding) {
            finding.names = {scenario_.names[timer]};
            first = &finding;
        });
        return first;
    }

    void judge_lost_time(ObjectId timer, const OwnRestarts& restarts) {
        constexpr double kHarmless = 1.02;
        const double written = wait_of(timer).value;
        if (restarts.periods == 0 || restarts.at_worst <= kHarmless * written * restarts.periods) {
            return;
        }
        Finding* finding = add_case(FindingCode::LosesTime, scenario_.events[restarts.event].place,
                                    timer, restarts.frames);
        if (finding == nullptr) {
            return;
        }
        const bool is_lucky = restarts.real <= kHarmless * written * restarts.periods;
        finding->message = fmt::format(
            "{} starts itself again, and so loses time: it is written for {} times a second, {}",
            scenario_.names[timer], describe_rate(1 / written),
            is_lucky ? fmt::format("and does {} only by rounding, which could make it {}",
                                   describe_rate(restarts.periods / restarts.real),
                                   describe_rate(restarts.periods / restarts.at_worst))
                     : fmt::format("but does {}", describe_rate(restarts.periods / restarts.real)));
        finding->notes = {
            fmt::format("each start counts {} s from the frame of the call, so what that frame "
                        "overshot is lost",
                        wait_of(timer))};
        finding->help =
            "use a timer with 'loop: true', which keeps its overshoot, and start it once";
    }

    void report_repeated_start(const WorldChange& change, FrameNumber frame) {
        const ObjectId delay = *change.tick;
        context_.log.report(
            {FindingCode::DelayRestarted, scenario_.events[*change.cause.event].place, {delay}},
            frame, [&](Finding& finding) {
                finding.names = {scenario_.names[delay]};
                finding.message =
                    fmt::format("{} is started several times in one frame, and resumes only once",
                                scenario_.names[delay]);
                finding.notes = {
                    "a loop does not wait for a Delay in it, and a Delay node waits only once at a "
                    "time"};
                finding.help =
                    "to do something several times with a wait between, use a timer with 'loop: "
                    "true'";
            });
    }

    // The game is paused from then to the end of the run.
    void report_start_in_pause(ObjectId timer, EventId event, FrameNumber frame) {
        const bool ends_later = std::ranges::any_of(scenario_.pauses, [&](FrameRange pause) {
            return pause.contains(frame) && pause.to != kLastPossibleFrame;
        });
        Finding* finding =
            ends_later ? nullptr
                       : add_case(FindingCode::TimerNeverFires, scenario_.events[event].place,
                                  timer, FrameSet({frame, frame}));
        if (finding != nullptr) {
            finding->message =
                fmt::format("{} is started in a pause that never ends, so it never fires",
                            scenario_.names[timer]);
            finding->notes = {"timers stand still in a pause, even one for the next tick"};
            finding->help = "use a delay, which counts down if its owner ticks 'when_paused'";
        }
    }

    void report_restarts(ObjectId timer, const TimerStarts& starts) {
        Finding* finding =
            add_case(FindingCode::TimerNeverFires, scenario_.events[*starts.last_restart].place,
                     timer, starts.restarts);
        if (finding == nullptr) {
            return;
        }
        finding->message = fmt::format(
            "{} is restarted {}, so it never fires", scenario_.names[timer],
            starts.restarts.ranges().size() == 1 ? "in every frame" : "each time before it is due");
        finding->notes = {
            fmt::format("each start sets the time left back to {} s", wait_of(timer))};
        finding->help =
            "start it only when it is not running, or allow this if it is meant to be put off";
    }

    // It would have fired by the player's clock, but timers count dilated time.
    void judge_dilation(ObjectId timer, FrameNumber first, const World& world) {
        const Dilation dilation = world.time_dilation();
        const std::optional<Seconds> left =
            dilation < Dilation{} ? world.timer_left(timer) : std::nullopt;
        if (!left) {
            return;
        }
        const ObjectDeclaration& declaration = scenario_.ticks[timer];
        const RealTime real =
            scenario_.clock.start_of(scenario_.frames + 1) - scenario_.clock.start_of(first + 1);
        const Seconds delay = declaration.timer.first_delay;
        if (real.seconds <= double{delay.value} || delay - *left <= delay * dilation) {
            return;
        }
        if (Finding* finding = add_case(FindingCode::TimerNeverFires, declaration.place, timer,
                                        FrameSet({first, scenario_.frames}))) {
            finding->message = fmt::format("{} never fires, because a time dilation of {} slows it",
                                           scenario_.names[timer], dilation);
            finding->notes = {fmt::format("after {} s of real time it still has {} s left of {} s",
                                          decimal(std::round(real.seconds * 10) / 10), *left,
                                          delay)};
            finding->help =
                "timers count dilated time; to keep real time, add up the raw delta in a tickable "
                "with 'step: Engine'";
        }
    }

    void report_burst(ObjectId timer, const TimerCalls& calls) {
        const ObjectDeclaration& declaration = scenario_.ticks[timer];
        Finding* finding =
            add_case(FindingCode::TimerBurst, declaration.place, timer, calls.frames);
        if (finding == nullptr) {
            return;
        }
        finding->message = fmt::format(
            "{} fires in bursts, {} times in every frame", scenario_.names[timer],
            calls.fewest == calls.most ? fmt::format("{}", calls.most)
                                       : fmt::format("{} to {}", calls.fewest, calls.most));
        finding->notes = {
            fmt::format("its rate is {} s and a frame is {} s, and a frame's calls come one "
                        "straight after another",
                        declaration.timer.rate, calls.delta)};
        finding->help =
            rules_of(scenario_.engine).has_max_once_per_frame
                ? fmt::format("give {} 'max_once_per_frame: true', or do its work in a tick",
                              name_of_copies(scenario_, timer))
                : "use a rate longer than a frame, or do its work in a tick";
    }

    LintContext& context_;
    const Scenario& scenario_;
    IdVector<ObjectId, bool> has_fired_;
    IdVector<ObjectId, bool> may_burst_;  // No frame has had just one call.
    bool has_timers_;
    std::map<ObjectId, TimerStarts> starts_;
    std::map<ObjectId, TimerCalls> calls_;
    std::map<ObjectId, OwnRestarts> own_restarts_;
    std::map<ObjectId, std::pair<EventId, FrameNumber>> starts_in_pause_;  // That has not ended.
    std::set<ObjectId> started_in_frame_;
};

}  // namespace

std::unique_ptr<Observer> make_timer_check(LintContext& context) {
    return std::make_unique<TimerCheck>(context);
}

}  // namespace ticksim
