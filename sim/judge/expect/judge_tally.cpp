#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/judge/expect/judge.hpp"

namespace ticksim {
namespace {

// Judges `frames`, `count`, `never` and `max_per_frame`. The ticks of a list or a pattern add up.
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
        const auto ticks = std::ssize(places);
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
            return failure(
                at_most_a_frame(),
                fmt::format("it ticks {} in {}", counted(ticks, "time"), clock_.describe(frame)));
        }
        return std::nullopt;
    }

    Verdict on_end(const std::vector<MeshState>& /*meshes*/) override {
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
        return claim_.frames ? judge_frames(absentee) : std::nullopt;
    }

private:
    static constexpr std::size_t kFramesShown = 12;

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
    std::size_t frames_ticked_ = 0;
    std::vector<FrameNumber> first_frames_;
    std::optional<std::string> first_surprise_;
    std::optional<FrameNumber> frame_of_surprise_;
};

}  // namespace

std::unique_ptr<Judge> make_judge(const Scenario& scenario, const ExpectTally& claim) {
    return std::make_unique<TallyJudge>(scenario, claim);
}

}  // namespace ticksim
