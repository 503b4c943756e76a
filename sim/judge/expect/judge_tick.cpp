#include <algorithm>
#include <cmath>

#include "sim/base/text.hpp"
#include "sim/judge/expect/judge.hpp"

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
            std::erase_if(silent_, [&](ObjectId tick) { return view.first_tick_of(tick) != kNoIndex; });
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
class TickJudge final : public Judge {
public:
    TickJudge(const Scenario& scenario, const ExpectTick& claim)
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
    return std::make_unique<TickJudge>(scenario, claim);
}

}  // namespace ticksim
