#include "sim/order/latency_meter.hpp"

#include <algorithm>
#include <utility>

namespace ticksim {

FrameNumber Ages::greatest() const {
    return std::max(frames_unreached, oldest ? oldest->latency() : 0);
}

LatencyMeter::LatencyMeter(const Scenario& scenario, const AccessIndex& accesses,
                           std::span<const ValueId> from, std::span<const ValueId> to,
                           const LatencyOptions& options)
    : scenario_(scenario),
      accesses_(accesses),
      options_(options),
      tracker_(accesses, from, to, options.allow_luck) {
    targets_.reserve(to.size());
    for (const ValueId value : to) {
        targets_.push_back({.value = value});
    }
}

std::size_t LatencyMeter::position_of(ValueId value) const {
    return static_cast<std::size_t>(std::ranges::lower_bound(targets_, value, {}, &Target::value) -
                                    targets_.begin());
}

// Alive if any writer is, Destroyed if all are, and Unspawned if one may yet come.
ActorLife LatencyMeter::life_of_writers(ValueId value, const WorldState& world) const {
    ActorLife found = ActorLife::Destroyed;
    for (const Access& write : accesses_.writes_to(value)) {
        const std::optional<ActorId> actor = scenario_.ticks[write.tick].actor;
        const ActorLife life = actor ? world.life(*actor) : ActorLife::Alive;
        if (life == ActorLife::Alive) {
            return life;
        }
        if (life == ActorLife::Unspawned) {
            found = life;
        }
    }
    return found;
}

void LatencyMeter::judge(Target& target, FrameNumber frame, bool has_writer) const {
    Ages& ages = target.all_ages;
    if (has_writer) {
        target.ages_before_gap.reset();
    } else if (!target.ages_before_gap) {
        target.ages_before_gap = ages;
    }
    ++target.frames_judged;
    if (options_.only_frame.value_or(frame) != frame) {
        return;
    }
    FrameNumber age = target.frames_judged;
    if (target.newest) {
        age = tracker_.clock() - target.newest->stamp;
        ages.least = ages.oldest ? std::min(ages.least, age) : age;
        if (!ages.oldest || age > ages.oldest->latency()) {
            ages.oldest = LatencySample{target.value, frame, tracker_.clock(), target.newest};
        }
    } else {
        ages.frames_unreached = age;
        ages.last_frame_unreached = frame;
    }
    if (age > options_.max_frames) {
        ages.late.add(frame);
    }
}

void LatencyMeter::on_frame(FrameView& view, const WorldState& world) {
    const FrameNumber frame = view.frame().number;
    std::vector<std::size_t> written;
    for (const LatencySample& sample : tracker_.on_frame(view)) {
        written.push_back(position_of(sample.value));
        Target& each = targets_[written.back()];
        each.newest = sample.newest;
        if (std::exchange(each.last_written, frame) == 0) {
            open_.push_back(written.back());
        }
    }
    if (view.frame().paused || tracker_.from_last_written() == 0) {
        return;
    }
    for (const std::size_t position : written) {
        judge(targets_[position], frame, true);
    }
    if (tracker_.from_last_written() != frame) {
        return;
    }
    std::vector<std::size_t> still_open;
    for (const std::size_t position : open_) {
        Target& each = targets_[position];
        if (each.last_written != frame) {
            const ActorLife writers = life_of_writers(each.value, world);
            if (writers == ActorLife::Destroyed) {
                continue;
            }
            judge(each, frame, writers == ActorLife::Alive);
        }
        still_open.push_back(position);
    }
    open_ = std::move(still_open);
}

}  // namespace ticksim
