// `interval-on-boundary` and `interval-spike`.
#include <algorithm>
#include <cmath>

#include "sim/model/limits.hpp"
#include "sim/tools/lint/check.hpp"
#include "sim/tools/lint/copies.hpp"

namespace ticksim {
namespace {

constexpr std::size_t kSmallestSpike = 10;

// In frames. It takes in a whole number of frames typed to six decimals, such as 0.016667.
constexpr double kBoundaryWidth = 1e-4;
constexpr double kFloatError = 2e-7;

// In frames: clear of rounding, and too little to notice.
constexpr double kShortening = 0.03;

// Functions of one interval that could be spread together: the copies of one declaration, named by
// the first of them, or else all those of actors without a `count`.
using Crowd = std::pair<std::optional<TickId>, float>;

double in_frames(Seconds interval, const Frame& frame) {
    return double{interval.value} / double{frame.delta.value};
}

class IntervalCheck final : public LintCheck {
public:
    explicit IntervalCheck(const LintContext& context)
        : context_(context),
          scenario_(context.scenario),
          is_steady_(std::ranges::adjacent_find(scenario_.raw_deltas, std::not_equal_to{}) ==
                     scenario_.raw_deltas.end()) {
        for (const TickId tick : scenario_.ticks.ids()) {
            const TickDeclaration& declaration = scenario_.ticks[tick];
            set_at_.add(declaration.interval_place);
            intervals_.add(declaration.settings.interval);
            if (declaration.settings.can_ever_tick && is_placed(tick)) {
                ++sizes_[crowd_of(tick)];
            }
        }
    }

    void on_frame(FrameView& view, const WorldState& /*world*/) override {
        const Frame& frame = view.frame();
        std::map<Crowd, std::vector<TickId>> landed;
        auto event = frame.events.begin();
        const auto hear_until = [&](std::size_t position) {
            for (; event != frame.events.end() && event->ticks_before <= position; ++event) {
                hear(*event);
            }
        };
        for (std::size_t position = 0; position < frame.ticks.size(); ++position) {
            hear_until(position);
            if (const TickId tick = frame.ticks[position].tick; intervals_[tick] > Seconds{0}) {
                judge_boundary(tick, frame);
                if (is_placed(tick)) {
                    landed[crowd_of(tick)].push_back(tick);
                }
            }
        }
        hear_until(frame.ticks.size());
        for (auto& [crowd, ticks] : landed) {
            judge_spike(crowd, ticks, frame);
        }
    }

private:
    bool is_placed(TickId tick) const {
        return scenario_.actors[*scenario_.ticks[tick].actor].placed;
    }

    Crowd crowd_of(TickId tick) const {
        const ActorDeclaration& actor = scenario_.actors[*scenario_.ticks[tick].actor];
        if (!actor.number) {
            return {std::nullopt, intervals_[tick].value};
        }
        const std::uint32_t stride = index_of(actor.ticks.last) - index_of(actor.ticks.first);
        return {id_at<TickId>(index_of(tick) - *actor.number * stride), intervals_[tick].value};
    }

    void hear(const EventRecord& event) {
        if (event.action != Action::SetInterval || event.ignored) {
            return;
        }
        const TickId tick = *event.target;
        const bool is_counted = scenario_.ticks[tick].settings.can_ever_tick && is_placed(tick);
        sizes_[crowd_of(tick)] -= is_counted ? 1 : 0;
        intervals_[tick] = std::get<Seconds>(event.value);
        sizes_[crowd_of(tick)] += is_counted ? 1 : 0;
        set_at_[tick] = scenario_.events[*event.event].place;
    }

    // Where frame times vary, the interval is a whole number of none of them for long.
    void judge_boundary(TickId tick, const Frame& frame) {
        constexpr LintCode kCode = LintCode::IntervalOnBoundary;
        const double frames = in_frames(intervals_[tick], frame);
        const double whole = std::round(frames);
        if (!is_steady_ || whole < 1 || whole > double{limits::kFrames.most} ||
            std::abs(frames - whole) > kBoundaryWidth + whole * kFloatError ||
            context_.allowances.accept(kCode, std::array{tick})) {
            return;
        }
        LintFinding& finding = context_.findings.note(kCode, set_at_[tick], tick, frame.number);
        if (!finding.message.empty()) {
            return;
        }
        finding.message = fmt::format(
            "the interval of {}, {} s, is exactly {}, so rounding decides which frame ticks",
            scenario_.names[tick], intervals_[tick],
            counted(static_cast<FrameNumber>(whole), "frame"));
        const double shorter = whole - kShortening - 2 * whole * kFloatError;
        finding.mend = whole < 2 ? "to tick in every frame, use an interval of 0"
                                 : fmt::format("use an interval a little shorter, such as {}",
                                               decimal(shorter * double{frame.delta.value}));
        finding.names = {scenario_.names[tick]};
    }

    void judge_spike(const Crowd& crowd, std::vector<TickId>& ticks, const Frame& frame) {
        constexpr LintCode kCode = LintCode::IntervalSpike;
        const Seconds interval{crowd.second};
        const auto period = static_cast<std::size_t>(
            std::clamp(std::round(in_frames(interval, frame)), 1.0, double{limits::kFrames.most}));
        const std::size_t size = std::max(sizes_[crowd], ticks.size());
        const std::size_t even_share = (size + period - 1) / period;
        // Rounding now and then puts two shares of a well spread crowd on one frame.
        const auto is_spike = [&] {
            return period > 1 && ticks.size() >= kSmallestSpike &&
                   (ticks.size() == size || ticks.size() > 2 * even_share);
        };
        if (!is_spike()) {
            return;
        }
        std::erase_if(ticks, [&](TickId tick) {
            return context_.allowances.accept(kCode, std::array{tick});
        });
        if (!is_spike()) {
            return;
        }
        const TickId first = *std::ranges::min_element(ticks);
        const SourceOffset place = spike_places_.try_emplace(crowd, set_at_[first]).first->second;
        LintFinding& finding = context_.findings.note(kCode, place, first, frame.number);
        finding.subjects.insert(ticks.begin(), ticks.end());
        if (!finding.message.empty()) {
            return;
        }
        finding.names = {name_of_copies(scenario_, first)};
        finding.message = fmt::format(
            "{} ticks {}{} with an interval of {} s land on one frame, where {} would do",
            ticks.size(), crowd.first ? "of " : "like ", finding.names.front(), interval,
            even_share);
        finding.mend = fmt::format(
            "{} 'stagger_frames: {}'",
            crowd.first ? fmt::format("give {}", finding.names.front())
                        : "enable them on different frames, or declare them with a 'count' and",
            period);
    }

    LintContext context_;
    const Scenario& scenario_;
    bool is_steady_;
    IdVector<TickId, Seconds> intervals_;
    IdVector<TickId, SourceOffset> set_at_;
    std::map<Crowd, std::size_t> sizes_;
    std::map<Crowd, SourceOffset> spike_places_;
};

}  // namespace

std::unique_ptr<LintCheck> make_interval_check(const LintContext& context) {
    return std::make_unique<IntervalCheck>(context);
}

}  // namespace ticksim
