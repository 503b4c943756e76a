#include <algorithm>
#include <set>

#include "sim/base/text.hpp"
#include "sim/judge/expect/judge.hpp"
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

    Verdict on_frame(FrameView& view, const World& world) override {
        if (!meter_) {
            meter_.emplace(
                scenario_, view.accesses(), claim_.from, claim_.to,
                LatencyOptions{.allow_luck = claim_.allow_luck, .max_frames = claim_.max_frames});
        }
        meter_->on_frame(view, world);
        return std::nullopt;
    }

    Verdict on_end(const std::vector<MeshState>& /*meshes*/) override {
        const std::vector<const Target*> targets = meter_->targets();
        if (const Target* target = never_reached(targets)) {
            return failure(*target, fmt::format("no write of {} ever reaches it",
                                                in_quotes(claim_.from_label)));
        }
        const auto oldest = std::ranges::max_element(
            targets, {}, [](const Target* each) { return each->ages().greatest(); });
        if (oldest != targets.end() && (*oldest)->ages().greatest() > claim_.max_frames) {
            return too_late(**oldest);
        }
        // A pattern also matches copies that are never spawned, so one judged match will do.
        for (const ValueChoice& choice : claim_.to_by_name) {
            if (std::ranges::none_of(targets, [&](const Target* each) {
                    return each->ages().has_any() && is_chosen(scenario_, choice, each->name);
                })) {
                return never_judged(choice, targets);
            }
        }
        return std::nullopt;
    }

private:
    using Target = LatencyMeter::Target;

    // A copy that is spawned just before the end, or lives only briefly, may have had no chance.
    // So it is held to its age alone if a stamp reached another value of the same `writes`.
    const Target* never_reached(const std::vector<const Target*>& targets) const {
        std::set<SourceOffset> reached;
        for (const Target* each : targets) {
            if (each->newest) {
                reached.insert(each->place);
            }
        }
        const auto found = std::ranges::find_if(targets, [&](const Target* each) {
            return !each->newest && each->ages().has_any() &&
                   (each->ages().greatest() > claim_.max_frames || !reached.contains(each->place));
        });
        return found == targets.end() ? nullptr : *found;
    }

    Failure failure(const Target& target, std::string_view found) const {
        return failure(spelled(scenario_, target.name), found);
    }

    Failure failure(const std::string& name, std::string_view found) const {
        return {
            fmt::format("expected {} to be at most {} behind {}, but {}", in_quotes(name),
                        counted(claim_.max_frames, "frame"), in_quotes(claim_.from_label), found),
            fmt::format("'ticksim explain' with '--value {}' shows the paths into it", name)};
    }

    Failure never_judged(const ValueChoice& choice,
                         const std::vector<const Target*>& written) const {
        const std::string& first = scenario_.values[choice.declared.front()];
        const bool is_form = first.find('*') != npos;
        const std::string& target = is_form ? choice.patterns.front() : first;
        const std::string from = in_quotes(claim_.from_label);
        if (claim_.from.declared.empty() && !is_form) {
            return {failure(target, from + " names nothing but what 'to' names").message,
                    "a value is never measured against itself; name what it is made from"};
        }
        if (std::ranges::none_of(written, [&](const Target* each) {
                return is_chosen(scenario_, choice, each->name);
            })) {
            return failure(target, "it is never written");
        }
        if (meter_->tracker().from_last_written() == 0) {
            return failure(target, from + " is never written");
        }
        return {failure(target, "no frame is judged").message,
                "once both have been written, an unpaused frame must write one of them while a "
                "writer of 'to' is left"};
    }

    Failure too_late(const Target& target) const {
        const Ages& ages = target.ages();
        const bool has_path = ages.oldest && ages.oldest->latency() == ages.greatest();
        const FrameNumber frame = has_path ? ages.oldest->frame : ages.last_frame_unreached;
        Failure late = failure(
            target,
            fmt::format("in {} it is {} behind{}{}", scenario_.clock.describe(frame),
                        counted(ages.greatest(), "frame"),
                        has_path ? "" : ", since no write has reached it yet",
                        ages.late.count() > 1 ? "; it is late on " + ages.late.describe() : ""));
        if (has_path) {
            late.help = "the worst path is " + describe_route(scenario_, *ages.oldest);
            for (const std::string& loss : describe_losses(scenario_, *ages.oldest)) {
                late.help += "; " + loss;
            }
        }
        return late;
    }

    const Scenario& scenario_;
    const ExpectLatency& claim_;
    std::optional<LatencyMeter> meter_;
};

}  // namespace

std::unique_ptr<Judge> make_judge(const Scenario& scenario, const ExpectLatency& claim) {
    return std::make_unique<LatencyJudge>(scenario, claim);
}

}  // namespace ticksim
