#include "sim/order/latency_meter.hpp"

#include <algorithm>
#include <utility>

#include "sim/base/pattern.hpp"

namespace ticksim {

FrameNumber Ages::greatest() const {
    return std::max(frames_unreached, oldest ? oldest->latency() : 0);
}

LatencyMeter::LatencyMeter(const Scenario& scenario, const AccessIndex& accesses,
                           const ValueChoice& from, const ValueChoice& to,
                           const LatencyOptions& options)
    : scenario_(scenario),
      accesses_(accesses),
      options_(options),
      tracker_(scenario, accesses, from, to, options.allow_luck, options.may_stamp_itself),
      to_patterns_(to.patterns) {}

std::vector<const LatencyMeter::Target*> LatencyMeter::targets() const {
    std::vector<const Target*> all;
    all.reserve(targets_.size() + retired_.size());
    for (const auto& [value, each] : targets_) {
        all.push_back(&each);
    }
    for (const auto& [kind, each] : retired_) {
        all.push_back(&each);
    }
    std::ranges::sort(all, {}, &Target::name);
    return all;
}

const LatencyMeter::Target& LatencyMeter::target(ValueId value) const {
    static const Target never_written;
    const auto found = targets_.find(value);
    return found == targets_.end() ? never_written : found->second;
}

void LatencyMeter::retire(ValueId value) {
    const auto entry = targets_.extract(value);
    if (!entry) {
        return;
    }
    const Target& gone = entry.mapped();
    std::vector<bool> traits{gone.newest != nullptr, gone.ages().has_any()};
    for (const std::string& pattern : to_patterns_) {
        traits.push_back(matches_pattern(pattern, spelled(scenario_, gone.name)));
    }
    Target& worst =
        retired_.try_emplace({gone.name.declared, gone.place, traits}, gone).first->second;
    if (gone.ages().greatest() > worst.ages().greatest()) {
        worst = gone;
    }
}

// Alive if any writer is, Destroyed if all are, and Unspawned if one may yet come.
ActorLife LatencyMeter::life_of_writers(ValueId value, const World& world) const {
    ActorLife found = accesses_.form_of(value) ? ActorLife::Unspawned : ActorLife::Destroyed;
    for (const Access& write : accesses_.writes_to(value)) {
        if (index_of(write.tick) >= scenario_.ticks.size()) {
            continue;  // The index is of a whole run, and this one has not come so far.
        }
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

void LatencyMeter::judge(ValueId value, FrameNumber frame, bool has_writer) {
    Target& target = targets_.at(value);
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
            ages.oldest = LatencySample{value, frame, tracker_.clock(), target.newest};
        }
    } else {
        ages.frames_unreached = age;
        ages.last_frame_unreached = frame;
    }
    if (age > options_.max_frames) {
        ages.late.add(frame);
    }
}

void LatencyMeter::on_frame(FrameView& view, const World& world) {
    const FrameNumber frame = view.frame().number;
    if (const std::vector<ValueId>& dropped = accesses_.changes().dropped_values;
        !dropped.empty()) {
        std::ranges::for_each(dropped, [this](ValueId value) { retire(value); });
        std::erase_if(open_, [this](ValueId value) { return accesses_.is_dropped(value); });
    }
    std::vector<ValueId> written;
    for (const LatencySample& sample : tracker_.on_frame(view)) {
        written.push_back(sample.value);
        Target& each = targets_[sample.value];
        each.newest = sample.newest;
        if (std::exchange(each.last_written, frame) == 0) {
            each.name = accesses_.lasting_name_of(sample.value);
            each.place = accesses_.writes_to(sample.value).front().place;
            open_.push_back(sample.value);
        }
    }
    if (view.frame().paused || tracker_.from_last_written() == 0) {
        return;
    }
    for (const ValueId value : written) {
        judge(value, frame, true);
    }
    if (tracker_.from_last_written() != frame) {
        return;
    }
    std::vector<ValueId> still_open;
    for (const ValueId value : open_) {
        if (targets_.at(value).last_written != frame) {
            const ActorLife writers = life_of_writers(value, world);
            if (writers == ActorLife::Destroyed) {
                continue;
            }
            judge(value, frame, writers == ActorLife::Alive);
        }
        still_open.push_back(value);
    }
    open_ = std::move(still_open);
}

}  // namespace ticksim
