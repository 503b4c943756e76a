#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/expect/judge.hpp"

namespace ticksim {
namespace {

class TallyJudge final : public Judge {
public:
    explicit TallyJudge(const ExpectTally& claim) : claim_(claim) {}

    FrameRange frames() const override { return claim_.never.value_or(FrameRange{}); }

    Verdict on_frame(FrameView& view, const WorldState& /*world*/) override {
        const FrameNumber frame = view.frame().number;
        const auto ticks = std::ssize(view.ticks_of(claim_.subject.matches));
        count_ += ticks;
        if (ticks > 0 && frames_ticked_++ < kFramesShown) {
            first_frames_.push_back(frame);
        }
        if (claim_.frames && !first_surprise_ &&
            std::ranges::binary_search(*claim_.frames, frame) != (ticks > 0)) {
            first_surprise_ =
                fmt::format("{} in frame {}", ticks > 0 ? "it ticks" : "it does not tick", frame);
        }
        if (claim_.never && ticks > 0) {
            const FrameRange never = *claim_.never;
            return failure(
                fmt::format(
                    "not to tick from frame {}{}", never.from,
                    never.to == kLastPossibleFrame ? " on" : fmt::format(" to {}", never.to)),
                fmt::format("it ticks in frame {}", frame));
        }
        if (claim_.max_per_frame && ticks > *claim_.max_per_frame) {
            return failure(
                fmt::format("to tick at most {} a frame", counted(*claim_.max_per_frame, "time")),
                fmt::format("it ticks {} in frame {}", counted(ticks, "time"), frame));
        }
        last_frame_ = frame;
        return std::nullopt;
    }

    Verdict on_end(const std::vector<MeshState>& /*meshes*/) override {
        if (claim_.frames && !first_surprise_ && !claim_.frames->empty() &&
            claim_.frames->back() > last_frame_) {
            first_surprise_ = fmt::format("the run ends with frame {}", last_frame_);
        }
        if (first_surprise_) {
            return failure(
                fmt::format("to tick on frames [{}]", listed(*claim_.frames)),
                fmt::format("{}; in all it ticks on {}", *first_surprise_, frames_ticked()));
        }
        if (claim_.count && count_ != *claim_.count) {
            return failure(
                fmt::format("to tick {}", counted(*claim_.count, "time")),
                fmt::format("it ticks {}, on {}", counted(count_, "time"), frames_ticked()));
        }
        return std::nullopt;
    }

private:
    static constexpr std::size_t kFramesShown = 12;

    std::string frames_ticked() const {
        if (first_frames_.empty()) {
            return "no frame";
        }
        return fmt::format("frames [{}{}]", listed(first_frames_),
                           frames_ticked_ > kFramesShown
                               ? fmt::format(" and {} more", frames_ticked_ - kFramesShown)
                               : "");
    }

    Failure failure(std::string_view wanted, std::string_view found) const {
        return {fmt::format("expected {} {}, but {}", claim_.subject.label, wanted, found), {}};
    }

    const ExpectTally& claim_;
    std::int64_t count_ = 0;
    std::size_t frames_ticked_ = 0;
    std::vector<FrameNumber> first_frames_;
    FrameNumber last_frame_ = 0;
    std::optional<std::string> first_surprise_;
};

}  // namespace

std::unique_ptr<Judge> make_judge(const Scenario& /*scenario*/, const ExpectTally& claim) {
    return std::make_unique<TallyJudge>(claim);
}

}  // namespace ticksim
