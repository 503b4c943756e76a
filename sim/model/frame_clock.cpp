#include "sim/model/frame_clock.hpp"

#include <algorithm>
#include <cassert>
#include <limits>

#include "sim/base/text.hpp"

namespace ticksim {
namespace {

constexpr FrameNumber kFramesPerJitterSum = 64;

// Output number `frame` of SplitMix64, as a number from -1 up to 1. A raw delta d becomes
// d + d * amount * noise. Golden files depend on these very numbers.
double jitter_noise(std::uint64_t seed, FrameNumber frame) {
    std::uint64_t bits = seed + static_cast<std::uint64_t>(frame) * 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
    bits ^= bits >> 31U;
    return static_cast<double>(bits >> 11U) * 0x1p-52 - 1;
}

}  // namespace

FrameClock::FrameClock(std::vector<RealTime> deltas, SourceOffset place)
    : deltas_(std::move(deltas)), delta_sums_(1), place_(place) {
    assert(!deltas_.empty());
    for (const RealTime delta : deltas_) {
        assert(delta.seconds > 0);
        delta_sums_.push_back(delta_sums_.back() + delta);
    }
}

void FrameClock::add_jitter(Jitter jitter, FrameNumber last) {
    assert(hitches_.empty() && jitter.amount >= 0 && jitter.amount < 1);
    jitter_ = jitter;
    last_jittered_ = jitter.amount > 0 ? last : 0;
    jitter_sums_.assign(1, RealTime{});
    RealTime sum;
    for (FrameNumber frame = 1; frame <= last_jittered_; ++frame) {
        sum = sum + jitter_in(frame);
        if (frame % kFramesPerJitterSum == 0) {
            jitter_sums_.push_back(sum);
        }
    }
}

void FrameClock::add_hitch(FrameNumber frame, RealTime length, SourceOffset place) {
    assert(hitches_.empty() || hitches_.back().frame < frame);
    const RealTime earlier = hitches_.empty() ? RealTime{} : hitches_.back().total_delay;
    const RealTime delay = length - listed_delta(frame) - jitter_in(frame);
    hitches_.push_back({frame, length, earlier + delay, place});
}

const FrameClock::Hitch* FrameClock::hitch_in(FrameNumber frame) const {
    const auto hitch = std::ranges::lower_bound(hitches_, frame, {}, &Hitch::frame);
    return hitch != hitches_.end() && hitch->frame == frame ? &*hitch : nullptr;
}

RealTime FrameClock::listed_delta(FrameNumber frame) const {
    assert(frame >= 1);
    return deltas_[static_cast<std::size_t>(frame - 1) % deltas_.size()];
}

RealTime FrameClock::jitter_in(FrameNumber frame) const {
    if (frame > last_jittered_) {
        return {};
    }
    return {listed_delta(frame).seconds * jitter_.amount * jitter_noise(jitter_.seed, frame)};
}

RealTime FrameClock::jitter_before(FrameNumber frame) const {
    const FrameNumber last = std::min(frame - 1, last_jittered_);
    if (last == 0) {
        return {};
    }
    RealTime sum = jitter_sums_[static_cast<std::size_t>(last / kFramesPerJitterSum)];
    for (FrameNumber next = last - last % kFramesPerJitterSum + 1; next <= last; ++next) {
        sum = sum + jitter_in(next);
    }
    return sum;
}

Seconds FrameClock::raw_delta(FrameNumber frame) const {
    const Hitch* hitch = hitch_in(frame);
    return narrow_seconds(
        (hitch != nullptr ? hitch->length : listed_delta(frame) + jitter_in(frame)).seconds);
}

SourceOffset FrameClock::place_of_delta(FrameNumber frame) const {
    const Hitch* hitch = hitch_in(frame);
    return hitch != nullptr ? hitch->place : place_;
}

std::optional<Seconds> FrameClock::steady_delta() const {
    const Seconds first = narrow_seconds(deltas_.front().seconds);
    const bool is_steady = last_jittered_ == 0 && hitches_.empty() &&
                           std::ranges::all_of(deltas_, [&](RealTime delta) {
                               return narrow_seconds(delta.seconds) == first;
                           });
    return is_steady ? std::optional(first) : std::nullopt;
}

RealTime FrameClock::longest_listed_delta() const { return std::ranges::max(deltas_); }

// Multiplies where it can, since a sum over millions of frames would drift past the tolerance.
RealTime FrameClock::start_of(FrameNumber frame) const {
    assert(frame >= 1);
    const auto before = static_cast<std::size_t>(frame - 1);
    const std::size_t rounds = before / deltas_.size();
    const RealTime listed = RealTime{static_cast<double>(rounds) * delta_sums_.back().seconds} +
                            delta_sums_[before % deltas_.size()];
    const auto next = std::ranges::lower_bound(hitches_, frame, {}, &Hitch::frame);
    return listed + jitter_before(frame) +
           (next == hitches_.begin() ? RealTime{} : (next - 1)->total_delay);
}

FrameNumber FrameClock::frame_at(RealTime time) const {
    FrameNumber first = 1;
    FrameNumber last = std::numeric_limits<std::int32_t>::max();
    while (first < last) {
        const FrameNumber middle = first + (last - first) / 2;
        if (start_of(middle) >= time - kTimeTolerance) {
            last = middle;
        } else {
            first = middle + 1;
        }
    }
    return first;
}

FrameNumber FrameClock::frame_after(FrameNumber frame, FramesOrTime wait) const {
    if (const auto* frames = std::get_if<FrameNumber>(&wait)) {
        return frame + *frames;
    }
    return std::max(frame, frame_at(start_of(frame) + std::get<RealTime>(wait)));
}

std::string FrameClock::describe(FrameNumber frame) const {
    if (!uses_seconds_ || frame < 1) {
        return fmt::format("frame {}", frame);
    }
    return fmt::format("frame {} ({} s)", frame,
                       without_needless_zeros(fmt::format("{:.3f}", start_of(frame).seconds)));
}

std::string describe(RealTime time) {
    return without_needless_zeros(six_decimals(time.seconds)) + " s";
}

}  // namespace ticksim
