// `interval-on-boundary` and `interval-spike`.
#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "sim/judge/lint/copies.hpp"
#include "sim/judge/lint/lint.hpp"
#include "sim/model/limits.hpp"

namespace ticksim {
namespace {

constexpr std::size_t kSmallestSpike = 10;

// In frames. It takes in a whole number of frames typed to six decimals, such as 0.016667.
constexpr double kBoundaryWidth = 1e-4;
constexpr double kFloatError = 2e-7;

// Tick functions with one interval that could be spread over frames together.
struct CrowdKey {
    std::optional<ObjectId> first_copy;  // None: all those of actors without a `count`.
    float interval = 0;
    bool is_spawned = false;

    bool operator<(const CrowdKey& other) const {
        return std::tie(first_copy, interval, is_spawned) <
               std::tie(other.first_copy, other.interval, other.is_spawned);
    }
};

struct Crowd {
    CrowdKey key;
    std::size_t size = 0;
    std::vector<ObjectId> landed;  // In this frame.
    std::optional<SourceOffset> finding_place;
};

// How one tick function stands.
struct IntervalState {
    Crowd* crowd = nullptr;  // Null without an interval.
    SourceOffset set_at{};
    bool has_ticked = false;
    std::array<Finding*, 2> counted_in{};  // For each code. It spares a search in each frame.
};

double in_frames(Seconds interval, const Frame& frame) {
    return double{interval.value} / double{frame.delta.value};
}

// A little under `frames` whole frames, with as few decimals as will do: 4.99, and not 4.999498.
double just_under(double frames, double delta) {
    double shorter = (frames - 0.03) * delta;
    for (int decimals = 6; decimals >= 0; --decimals) {
        const double scale = std::pow(10.0, decimals);
        const double rounded = std::floor(shorter * scale) / scale;
        shorter = rounded / delta > frames - 0.7 ? rounded : shorter;
    }
    return shorter;
}

class IntervalCheck final : public Observer {
public:
    explicit IntervalCheck(LintContext& context)
        : context_(context),
          scenario_(context.scenario),
          wants_boundaries_(context.log.wants(FindingCode::IntervalOnBoundary)),
          steady_delta_(scenario_.clock.steady_delta()),
          states_(scenario_.ticks.size()) {
        for (const ActorDeclaration& actor : scenario_.actors) {
            if (actor.placed) {
                begin_play(actor);
            }
        }
    }

    // A frame's events can change an interval between two of its ticks, so it takes them in turn.
    void on_frame(Run& run) override {
        const Frame& frame = run.frame();
        states_.grow_to(scenario_.ticks.size());
        for (const ObjectId id : frame.spawned_ids) {
            states_[id] = {};
        }
        auto event = frame.events.begin();
        for (std::size_t position = 0; position <= frame.ticks.size(); ++position) {
            for (; event != frame.events.end() && event->ticks_before <= position; ++event) {
                note_event(*event);
            }
            if (position < frame.ticks.size()) {
                note_tick(frame.ticks[position].tick, frame);
            }
        }
        for (Crowd* crowd : std::exchange(landed_, {})) {
            judge_spike(*crowd, frame);
            crowd->landed.clear();
        }
    }

private:
    void set_interval(ObjectId tick, Seconds interval, SourceOffset place) {
        IntervalState& state = states_[tick];
        if (Crowd* old = std::exchange(state.crowd, nullptr)) {
            --old->size;
        }
        const ObjectDeclaration& declaration = scenario_.ticks[tick];
        if (interval > Seconds{0} && declaration.settings.can_ever_tick) {
            const CrowdKey key{copy_number(scenario_, tick)
                                   ? std::optional(first_copy(scenario_, tick))
                                   : std::nullopt,
                               interval.value, !scenario_.actors[*declaration.actor].placed};
            state.crowd = &crowds_.try_emplace(key, Crowd{key}).first->second;
            state.set_at = place;
            ++state.crowd->size;
        }
    }

    void begin_play(const ActorDeclaration& actor) {
        for (const ObjectId tick : actor.ticks) {
            set_interval(tick, scenario_.ticks[tick].settings.interval,
                         scenario_.ticks[tick].interval_place);
        }
    }

    void note_event(const EventRecord& event) {
        if (event.ignored || !event.target || !scenario_.ticks[*event.target].actor) {
            return;
        }
        const ActorDeclaration& actor = scenario_.actors[*scenario_.ticks[*event.target].actor];
        if (event.action == Action::SetInterval) {
            set_interval(*event.target, std::get<Seconds>(event.value),
                         scenario_.events[*event.event].place);
        } else if (event.action == Action::Spawn) {
            begin_play(actor);
        } else if (event.action == Action::Destroy && !actor.placed) {
            for (const ObjectId tick : actor.ticks) {
                set_interval(tick, {}, {});
            }
        }
    }

    void note_tick(ObjectId tick, const Frame& frame) {
        IntervalState& state = states_[tick];
        if (state.crowd == nullptr) {
            return;
        }
        if (wants_boundaries_) {
            judge_boundary(tick, frame);
        }
        // What is spawned ticks at once, which is the spawn's cost and not the interval's.
        if (std::exchange(state.has_ticked, true) || !state.crowd->key.is_spawned) {
            if (state.crowd->landed.empty()) {
                landed_.push_back(state.crowd);
            }
            state.crowd->landed.push_back(tick);
        }
    }

    // For a case that is not allowed.
    Finding& count_case(FindingKey key, ObjectId tick, FrameNumber frame) {
        Finding*& finding =
            states_[tick].counted_in.at(key.code == FindingCode::IntervalSpike ? 1 : 0);
        if (finding == nullptr || static_cast<const FindingKey&>(*finding) != key) {
            finding = context_.log.add({key.code, key.place, {tick}, {}, key.cause});
        }
        context_.log.add_frame(finding->frames, frame);
        return *finding;
    }

    // Only at the scenario's own, steady frame rate. Where frame times vary, as in slow motion, an
    // interval is a whole number of none of them for long.
    void judge_boundary(ObjectId tick, const Frame& frame) {
        constexpr FindingCode kCode = FindingCode::IntervalOnBoundary;
        const Seconds interval{states_[tick].crowd->key.interval};
        const double frames = in_frames(interval, frame);
        const double whole = std::round(frames);
        if (frame.delta != steady_delta_ || whole < 1 || whole > double{limits::kFrames.most} ||
            std::abs(frames - whole) > kBoundaryWidth + whole * kFloatError ||
            context_.log.is_allowed(kCode, std::array{tick})) {
            return;
        }
        Finding& finding = count_case({states_[tick].set_at, kCode}, tick, frame.number);
        if (!finding.message.empty()) {
            return;
        }
        finding.message = fmt::format(
            "the interval of {}, {} s, is exactly {}, so rounding decides which frame ticks",
            scenario_.names[tick], interval, counted(static_cast<FrameNumber>(whole), "frame"));
        finding.help = whole < 2
                           ? "to tick in every frame, use an interval of 0"
                           : fmt::format("use an interval a little shorter, such as {}",
                                         decimal(just_under(whole, double{frame.delta.value})));
        finding.names = {scenario_.names[tick]};
    }

    void judge_spike(Crowd& crowd, const Frame& frame) {
        constexpr FindingCode kCode = FindingCode::IntervalSpike;
        std::vector<ObjectId>& ticks = crowd.landed;
        const Seconds interval{crowd.key.interval};
        const auto period = static_cast<std::size_t>(
            std::clamp(std::round(in_frames(interval, frame)), 1.0, double{limits::kFrames.most}));
        const std::size_t size = std::max(crowd.size, ticks.size());
        const std::size_t even_share = (size + period - 1) / period;
        // Rounding now and then puts two shares of a well spread crowd on one frame.
        const auto is_spike = [&] {
            return period > 1 && ticks.size() >= kSmallestSpike &&
                   (ticks.size() == size || ticks.size() > 2 * even_share);
        };
        if (is_spike() && context_.log.has_patterns(kCode)) {
            std::erase_if(ticks, [&](ObjectId tick) {
                return context_.log.is_allowed(kCode, std::array{tick});
            });
        }
        if (!is_spike()) {
            return;
        }
        const ObjectId first = std::ranges::min(
            ticks, {}, [&](ObjectId tick) { return declaration_order(scenario_, tick); });
        crowd.finding_place = crowd.finding_place.value_or(states_[first].set_at);
        const FindingKey key{*crowd.finding_place, kCode, crowd.key.is_spawned ? 1U : 0U};
        Finding& finding = count_case(key, first, frame.number);
        for (const ObjectId tick : ticks) {
            count_case(key, tick, frame.number);
        }
        std::size_t& worst = worst_spikes_[key];
        if (ticks.size() <= worst) {
            return;
        }
        worst = ticks.size();
        finding.notes = {"the worst is " + scenario_.clock.describe(frame.number)};
        finding.names = {name_of_copies(scenario_, first)};
        finding.message = fmt::format(
            "{} ticks {} {} with an interval of {} s land on one frame, where {} would do",
            ticks.size(), crowd.key.first_copy ? "of" : "like", finding.names.front(), interval,
            even_share);
        if (crowd.key.is_spawned && !crowd.key.first_copy) {
            finding.help = fmt::format("spawn them, or enable their ticks, over {} frames", period);
        } else if (crowd.key.first_copy) {
            finding.help =
                fmt::format("give {} 'stagger_frames: {}'", finding.names.front(), period);
        } else {
            finding.help = fmt::format(
                "enable them on different frames, or declare them with a 'count' and "
                "'stagger_frames: {}'",
                period);
        }
    }

    LintContext& context_;
    const Scenario& scenario_;
    bool wants_boundaries_;
    std::optional<Seconds> steady_delta_;
    IdVector<ObjectId, IntervalState> states_;
    std::map<CrowdKey, Crowd> crowds_;
    std::map<FindingKey, std::size_t> worst_spikes_;
    std::vector<Crowd*> landed_;  // Those with a tick in this frame.
};

}  // namespace

std::unique_ptr<Observer> make_interval_check(LintContext& context) {
    return std::make_unique<IntervalCheck>(context);
}

}  // namespace ticksim
