// The expectations on what ticks: when and where, how often, and in which state things are.
#include <algorithm>
#include <cmath>
#include <vector>

#include "sim/base/text.hpp"
#include "sim/judge/expect/judge.hpp"
#include "sim/model/spawning.hpp"

namespace ticksim {
namespace {

// Guards a claim that something ticks against passing for want of ticks. Each name given outright
// must itself tick, and of a subject made of patterns, anything must.
class NeverTickedGuard {
public:
    explicit NeverTickedGuard(const Subject& subject) : subject_(subject), silent_(subject.named) {}

    // `places` are the subject's ticks in this frame.
    void note(FrameView& view, const std::vector<std::uint32_t>& places) {
        if (!places.empty()) {
            has_any_ticked_ = true;
            std::erase_if(silent_,
                          [&](ObjectId tick) { return view.first_tick_of(tick) != kNoIndex; });
        }
    }

    // What should have ticked and has not.
    std::optional<std::string> absentee(const Names& names) const {
        if (!has_any_ticked_) {
            return subject_.label;
        }
        return silent_.empty() ? std::nullopt : std::optional(names[silent_.front()]);
    }

private:
    const Subject& subject_;
    std::vector<ObjectId> silent_;
    bool has_any_ticked_ = false;
};

// A dt is a float, so a long one cannot come within 1e-6 of most decimals: its nearest float
// counts.
bool is_near(Seconds dt, double wanted) {
    return std::abs(double{dt.value} - wanted) <= 1e-6 || dt == narrow_seconds(wanted);
}

bool is_dt_within(Seconds dt, const MinMax<double>& range) {
    return range.contains(dt.value) || (range.min && is_near(dt, *range.min)) ||
           (range.max && is_near(dt, *range.max));
}

// Judges that something ticks in a frame or a window, and its `group`, `dt` and `position` there.
class TickExpectationJudge final : public Judge {
public:
    TickExpectationJudge(const Scenario& scenario, const ExpectTick& claim)
        : scenario_(scenario), claim_(claim), never_ticked_(claim.subject) {}

    FrameRange frames() const override { return claim_.window; }

    Verdict on_frame(FrameView& view, const World& /*world*/) override {
        const Frame& frame = view.frame();
        const std::vector<std::uint32_t> places = view.ticks_of(claim_.subject.matches);
        never_ticked_.note(view, places);
        const auto failure = [&](ObjectId tick, std::string_view wanted, std::string_view found) {
            return Failure{
                fmt::format("expected {} to tick {}, but in {} it ticks {}", scenario_.names[tick],
                            wanted, scenario_.clock.describe(frame.number), found),
                {}};
        };
        for (const std::uint32_t place : places) {
            const TickRecord& tick = frame.ticks[place];
            if (claim_.group && tick.step != *claim_.group) {
                return failure(tick.tick, fmt::format("in {}", word_for(*claim_.group)),
                               fmt::format("in {}", word_for(tick.step)));
            }
            if (claim_.dt && !is_dt_within(tick.dt, *claim_.dt)) {
                return failure(tick.tick, fmt::format("with dt {}", describe(*claim_.dt)),
                               fmt::format("with dt {}", tick.dt));
            }
        }
        if (claim_.position && !places.empty()) {
            const std::int64_t position = *claim_.position;
            const std::int64_t wanted =
                position > 0 ? position - 1 : std::ssize(frame.ticks) + position;
            if (std::ranges::find(places, wanted) == places.end()) {
                return failure(
                    frame.ticks[places.front()].tick, fmt::format("at position {}", position),
                    fmt::format("at position {} of {}", places.front() + 1, frame.ticks.size()));
            }
        }
        return std::nullopt;
    }

    Verdict on_end(const std::vector<MeshState>& /*meshes*/) override {
        const std::optional<std::string> absentee = never_ticked_.absentee(scenario_.names);
        if (!absentee) {
            return std::nullopt;
        }
        const std::string when = describe_window(claim_.window, scenario_.clock);
        return Failure{fmt::format("expected {} to tick{}, but it {}", *absentee, when,
                                   when.empty() ? "never does" : "does not"),
                       {},
                       claim_.window.from};
    }

private:
    const Scenario& scenario_;
    const ExpectTick& claim_;
    NeverTickedGuard never_ticked_;
};

}  // namespace

std::unique_ptr<Judge> make_judge(const Scenario& scenario, const ExpectTick& claim) {
    return std::make_unique<TickExpectationJudge>(scenario, claim);
}

namespace {

// Judges `frames`, `count`, `never`, `max_per_frame` and `per_second`. The ticks of a list or a
// pattern add up.
class TallyJudge final : public Judge {
public:
    TallyJudge(const Scenario& scenario, const ExpectTally& claim)
        : scenario_(scenario),
          clock_(scenario.clock),
          claim_(claim),
          never_ticked_(claim.subject) {}

    FrameRange frames() const override { return claim_.window; }

    Verdict on_frame(FrameView& view, const World& /*world*/) override {
        const FrameNumber frame = view.frame().number;
        const std::vector<std::uint32_t> places = view.ticks_of(claim_.subject.matches);
        never_ticked_.note(view, places);
        const std::int64_t ticks = std::ssize(places);
        count_ += ticks;
        if (ticks > 0 && frames_ticked_++ < kFramesShown) {
            first_frames_.push_back(frame);
        }
        if (claim_.frames && !first_surprise_ &&
            std::ranges::binary_search(*claim_.frames, frame) != (ticks > 0)) {
            frame_of_surprise_ = frame;
            first_surprise_ = fmt::format("{} in {}", ticks > 0 ? "it ticks" : "it does not tick",
                                          clock_.describe(frame));
        }
        if (claim_.never && ticks > 0) {
            return failure("not to tick", "it ticks in " + clock_.describe(frame));
        }
        if (claim_.max_per_frame && ticks > *claim_.max_per_frame) {
            ++frames_over_budget_;
            frame_of_surprise_ = ticks > most_ticks_ ? frame : frame_of_surprise_;
            most_ticks_ = std::max(most_ticks_, ticks);
        }
        return std::nullopt;
    }

    Verdict on_end(const std::vector<MeshState>& /*meshes*/) override {
        if (frames_over_budget_ > 0) {
            return failure(at_most_a_frame(),
                           fmt::format("it ticks {} in {}{}", counted(most_ticks_, "time"),
                                       clock_.describe(*frame_of_surprise_),
                                       frames_over_budget_ > 1
                                           ? fmt::format(", the worst of {} frames that are over",
                                                         frames_over_budget_)
                                           : ""));
        }
        if (claim_.count && !claim_.count->contains(count_)) {
            const bool is_one = claim_.count->max.value_or(claim_.count->min.value_or(0)) == 1;
            return failure(
                fmt::format("to tick {} {}", describe(*claim_.count), is_one ? "time" : "times"),
                fmt::format("it ticks {}, on {}", counted(count_, "time"), frames_ticked()));
        }
        const std::optional<std::string> absentee = never_ticked_.absentee(scenario_.names);
        if (claim_.max_per_frame > 0 && absentee) {
            return failure(at_most_a_frame(), *absentee + " never ticks, so nothing was checked",
                           "to say that it never ticks, write 'count: 0'");
        }
        if (claim_.per_second) {
            return judge_rate(*claim_.per_second, absentee);
        }
        return claim_.frames ? judge_frames(absentee) : std::nullopt;
    }

private:
    static constexpr std::size_t kFramesShown = 12;

    Verdict judge_rate(const MinMax<double>& wanted,
                       const std::optional<std::string>& absentee) const {
        const RealTime time = clock_.start_of(std::min(claim_.window.to, scenario_.frames) + 1) -
                              clock_.start_of(claim_.window.from);
        const auto count = static_cast<double>(count_);
        const double slack = (wanted.is_exact() ? 1 : 0) + 1e-9 * (count + 1);
        const std::string words = fmt::format("to tick {} times a second", describe(wanted));
        if (count < wanted.min.value_or(0) * time.seconds - slack ||
            (wanted.max && count > *wanted.max * time.seconds + slack)) {
            return failure(words, fmt::format("it ticks {} times a second: {} in {}",
                                              describe_rate(count / time.seconds),
                                              counted(count_, "time"), describe(time)));
        }
        if (absentee && wanted.max != 0.0) {
            return failure(words, *absentee + " never ticks",
                           "to say that it never ticks, write 'count: 0'");
        }
        return std::nullopt;
    }

    Verdict judge_frames(const std::optional<std::string>& absentee) {
        const std::vector<FrameNumber>& wanted = *claim_.frames;
        if (!first_surprise_ && !wanted.empty()) {
            if (wanted.back() > scenario_.frames) {
                first_surprise_ = "the run ends with " + clock_.describe(scenario_.frames);
            } else if (absentee) {
                first_surprise_ = *absentee + " never ticks";
            }
        }
        if (!first_surprise_) {
            return std::nullopt;
        }
        return failure(fmt::format("to tick on frames [{}]", listed(wanted)),
                       fmt::format("{}; in all it ticks on {}", *first_surprise_, frames_ticked()));
    }

    std::string at_most_a_frame() const {
        return fmt::format("to tick at most {} a frame", counted(*claim_.max_per_frame, "time"));
    }

    std::string frames_ticked() const {
        if (first_frames_.empty()) {
            return "no frame";
        }
        return fmt::format("frames [{}{}]", listed(first_frames_),
                           frames_ticked_ > kFramesShown
                               ? fmt::format(" and {} more", frames_ticked_ - kFramesShown)
                               : "");
    }

    Failure failure(std::string_view wanted, std::string_view found, std::string help = {}) const {
        return {fmt::format("expected {} {}{}, but {}", claim_.subject.label, wanted,
                            describe_window(claim_.window, clock_), found),
                std::move(help), frame_of_surprise_};
    }

    const Scenario& scenario_;
    const FrameClock& clock_;
    const ExpectTally& claim_;
    NeverTickedGuard never_ticked_;
    std::int64_t count_ = 0;
    std::int64_t most_ticks_ = 0;
    FrameNumber frames_over_budget_ = 0;
    std::size_t frames_ticked_ = 0;
    std::vector<FrameNumber> first_frames_;
    std::optional<std::string> first_surprise_;
    std::optional<FrameNumber> frame_of_surprise_;
};

}  // namespace

std::unique_ptr<Judge> make_judge(const Scenario& scenario, const ExpectTally& claim) {
    return std::make_unique<TallyJudge>(scenario, claim);
}

namespace {

std::string_view enabled_or_disabled(bool enabled) { return enabled ? "enabled" : "disabled"; }

// Judges `enabled`, `interval` and `alive`. A pattern stands for its matches that are alive.
class StateJudge final : public Judge {
public:
    StateJudge(const Scenario& scenario, const ExpectState& claim)
        : scenario_(scenario), claim_(claim) {
        for (const auto& [text, matches] : claim.subject.patterns) {
            patterns_.push_back({text, MatchLookup(scenario, matches)});
        }
    }

    FrameRange frames() const override {
        return claim_.window.value_or(FrameRange{scenario_.frames, scenario_.frames});
    }

    Verdict on_frame(FrameView& view, const World& world) override {
        frame_ = view.frame().number;
        if (claim_.alive) {
            return judge_alive(world);
        }
        if (frame_ > frames().from) {
            return judge_what_changed(view.frame(), world);
        }
        std::vector<ObjectId> subjects = world.living(claim_.subject.matches);
        subjects.insert(subjects.end(), claim_.subject.named.begin(), claim_.subject.named.end());
        for (const ObjectId id : subjects) {
            if (Verdict verdict = judge_function(id, world)) {
                return verdict;
            }
        }
        return std::nullopt;
    }

    Verdict on_end(const std::vector<MeshState>& /*meshes*/) override {
        const auto unmet = std::ranges::find(patterns_, false, &Pattern::has_matched);
        if (claim_.alive || unmet == patterns_.end()) {
            return std::nullopt;
        }
        return failure(unmet->text + " to exist", "none is alive");
    }

private:
    struct Pattern {
        std::string text;
        MatchLookup matches;
        bool has_matched = false;
    };

    Failure failure(std::string_view wanted, std::string_view found) const {
        return {fmt::format("expected {} at the end of {}, but {}", wanted,
                            scenario_.clock.describe(frame_), found),
                {}};
    }

    Verdict judge_alive(const World& world) const {
        std::vector<ObjectId> living = world.living(claim_.subject.matches);
        std::ranges::sort(living);
        const std::int64_t alive = std::unique(living.begin(), living.end()) - living.begin();
        if (claim_.alive->contains(alive)) {
            return std::nullopt;
        }
        return failure(
            fmt::format("{} of {} to be alive", describe(*claim_.alive), claim_.subject.label),
            fmt::format("{} {}", alive, alive == 1 ? "is" : "are"));
    }

    Verdict judge_function(ObjectId id, const World& world) {
        bool is_subject = std::ranges::binary_search(claim_.subject.named, id);
        for (Pattern& pattern : patterns_) {
            if (pattern.matches.contains(id) &&
                world.life(*scenario_.ticks[id].actor) == ActorLife::Alive) {
                is_subject = pattern.has_matched = true;
            }
        }
        if (!is_subject) {
            return std::nullopt;
        }
        const TickFunction& function = world.function(id);
        const std::string& name = scenario_.names[id];
        if (claim_.enabled && function.is_enabled() != *claim_.enabled) {
            return failure(fmt::format("{} to be {}", name, enabled_or_disabled(*claim_.enabled)),
                           fmt::format("it is {}", enabled_or_disabled(!*claim_.enabled)));
        }
        if (claim_.interval && function.interval != *claim_.interval) {
            return failure(fmt::format("{} to have the interval {}", name, *claim_.interval),
                           fmt::format("it has {}", function.interval));
        }
        return std::nullopt;
    }

    // Only an event on its actor, or what the frame lists as switched, changes a function. So after
    // a window's first frame, the rest of a large pool need not be looked at again.
    Verdict judge_what_changed(const Frame& frame, const World& world) {
        std::vector<ActorId> changed;
        for (const EventRecord& event : frame.events) {
            if (event.target && scenario_.ticks[*event.target].actor) {
                changed.push_back(*scenario_.ticks[*event.target].actor);
            }
        }
        for (const ObjectId tick : frame.switched) {
            changed.push_back(*scenario_.ticks[tick].actor);
        }
        std::ranges::sort(changed, {}, [&](ActorId actor) {
            return declaration_order(scenario_, scenario_.actors[actor].ticks.first);
        });
        changed.erase(std::unique(changed.begin(), changed.end()), changed.end());
        for (const ActorId actor : changed) {
            for (const ObjectId id : scenario_.actors[actor].ticks) {
                if (Verdict verdict = judge_function(id, world)) {
                    return verdict;
                }
            }
        }
        return std::nullopt;
    }

    const Scenario& scenario_;
    const ExpectState& claim_;
    FrameNumber frame_ = 0;
    std::vector<Pattern> patterns_;
};

}  // namespace

std::unique_ptr<Judge> make_judge(const Scenario& scenario, const ExpectState& claim) {
    return std::make_unique<StateJudge>(scenario, claim);
}

}  // namespace ticksim
