#include <algorithm>
#include <cmath>

#include "sim/base/text.hpp"
#include "sim/expect/judge.hpp"

namespace ticksim {
namespace {

// A dt is a float, so a long one cannot come within 1e-6 of most decimals: its nearest float
// counts.
bool is_near(Seconds dt, double wanted) {
    return std::abs(double{dt.value} - wanted) <= 1e-6 || dt == narrow_seconds(wanted);
}

class TickJudge final : public Judge {
public:
    TickJudge(const Scenario& scenario, const ExpectTick& claim)
        : scenario_(scenario), claim_(claim) {}

    FrameRange frames() const override { return one_frame_or_all(claim_.frame); }

    Verdict on_frame(FrameView& view, const WorldState& /*world*/) override {
        const Frame& frame = view.frame();
        const std::vector<std::uint32_t> places = view.ticks_of(claim_.subject.matches);
        has_ticked_ = has_ticked_ || !places.empty();
        const auto failure = [&](TickId tick, std::string_view wanted, std::string_view found) {
            return Failure{fmt::format("expected {} to tick {}, but in frame {} it ticks {}",
                                       scenario_.names[tick], wanted, frame.number, found),
                           {}};
        };
        for (const std::uint32_t place : places) {
            const TickRecord& tick = frame.ticks[place];
            if (claim_.group && tick.step != *claim_.group) {
                return failure(tick.tick, fmt::format("in {}", word_for(*claim_.group)),
                               fmt::format("in {}", word_for(tick.step)));
            }
            if (claim_.dt && !is_near(tick.dt, *claim_.dt)) {
                return failure(tick.tick, fmt::format("with dt {}", decimal(*claim_.dt)),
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
        if (has_ticked_) {
            return std::nullopt;
        }
        return Failure{
            fmt::format("expected {} to tick{}", claim_.subject.label,
                        claim_.frame ? fmt::format(" in frame {}, but it does not", *claim_.frame)
                                     : ", but it never does"),
            {}};
    }

private:
    const Scenario& scenario_;
    const ExpectTick& claim_;
    bool has_ticked_ = false;
};

}  // namespace

std::unique_ptr<Judge> make_judge(const Scenario& scenario, const ExpectTick& claim) {
    return std::make_unique<TickJudge>(scenario, claim);
}

}  // namespace ticksim
