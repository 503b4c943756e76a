#include "sim/expect/judge_latency.hpp"

#include <algorithm>
#include <map>

#include "sim/base/text.hpp"
#include "sim/model/frame_set.hpp"
#include "sim/order/latency.hpp"

namespace ticksim {
namespace {

// It sees the whole run before it fails, so that the failure shows the worst frame.
class LatencyJudge final : public Judge {
public:
    LatencyJudge(const Scenario& scenario, const ExpectLatency& claim)
        : scenario_(scenario), claim_(claim) {}

    FrameRange frames() const override { return {}; }
    bool needs_reasons() const override { return !claim_.allow_luck; }

    Verdict on_frame(FrameView& view, const WorldState& /*world*/) override {
        if (!tracker_) {
            tracker_.emplace(view.accesses(), claim_.from, claim_.to, claim_.allow_luck);
        }
        for (const LatencySample& sample : tracker_->on_frame(view)) {
            Arrival& arrival = arrivals_[sample.value];
            if (!sample.newest) {
                ++arrival.frames_without_stamp;
                continue;
            }
            arrival.has_stamp = true;
            if (sample.latency() > claim_.max_frames) {
                frames_too_late_.add(sample.frame);
                worst_ = !worst_ || sample.latency() > worst_->latency() ? sample : *worst_;
            }
        }
        return std::nullopt;
    }

    Verdict on_end(const std::vector<MeshState>& /*meshes*/) override {
        if (worst_) {
            return too_late(*worst_);
        }
        if (arrivals_.empty()) {
            return Failure{fmt::format("{}, but it is never written", wanted(claim_.to.front())),
                           explain_hint(claim_.to.front())};
        }
        // Among the matches of a pattern, one that appears just before the end has had no chance.
        const bool has_any_stamp =
            std::ranges::any_of(arrivals_, [](const auto& each) { return each.second.has_stamp; });
        for (const auto& [value, arrival] : arrivals_) {
            if (!arrival.has_stamp &&
                (!has_any_stamp || arrival.frames_without_stamp > claim_.max_frames)) {
                return Failure{fmt::format("{}, but no write of {} ever reaches it", wanted(value),
                                           in_quotes(claim_.from_label)),
                               explain_hint(value)};
            }
        }
        return std::nullopt;
    }

private:
    struct Arrival {
        bool has_stamp = false;
        FrameNumber frames_without_stamp = 0;
    };

    std::string wanted(ValueId value) const {
        return fmt::format("expected {} to be at most {} behind {}",
                           in_quotes(scenario_.values[value]), counted(claim_.max_frames, "frame"),
                           in_quotes(claim_.from_label));
    }

    std::string explain_hint(ValueId value) const {
        return fmt::format("'ticksim explain' with '--value {}' shows the paths into it",
                           scenario_.values[value]);
    }

    Failure too_late(const LatencySample& worst) const {
        std::string help = fmt::format("the worst path is {}", describe_route(scenario_, worst));
        for (const std::string& loss : describe_losses(scenario_, worst)) {
            help += "; " + loss;
        }
        return {
            fmt::format("{}, but in {} it is {} behind{}", wanted(worst.value),
                        scenario_.clock.describe(worst.frame), counted(worst.latency(), "frame"),
                        frames_too_late_.count() > 1
                            ? fmt::format("; it is late on {}", frames_too_late_.describe())
                            : ""),
            help};
    }

    const Scenario& scenario_;
    const ExpectLatency& claim_;
    std::optional<LatencyTracker> tracker_;
    std::map<ValueId, Arrival> arrivals_;  // Of those of `to` that have been written.
    std::optional<LatencySample> worst_;
    FrameSet frames_too_late_;
};

}  // namespace

std::unique_ptr<Judge> make_judge(const Scenario& scenario, const ExpectLatency& claim) {
    return std::make_unique<LatencyJudge>(scenario, claim);
}

}  // namespace ticksim
