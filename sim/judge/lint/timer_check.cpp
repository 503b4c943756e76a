// `timer-never-fires` and `timer-burst`.
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>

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
        for (const WorldChange& change : run.reasons().changes) {
            if (change.tick && is_timed(*change.tick) && !has_fired_[*change.tick]) {
                note_change(change, frame);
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
};

}  // namespace

std::unique_ptr<Observer> make_timer_check(LintContext& context) {
    return std::make_unique<TimerCheck>(context);
}

}  // namespace ticksim
