#include "sim/engine/tick/delays.hpp"

#include <numeric>

namespace ticksim {

bool Delays::start(ObjectId delay) {
    const DelaySettings& settings = scenario_.ticks[delay].delay;
    const auto [left, is_new] = time_left_.try_emplace(delay, settings.duration);
    if (!is_new) {
        left->second = settings.retriggerable ? settings.duration : left->second;
        recorder_.change(settings.retriggerable ? ChangeKind::Restarted : ChangeKind::StartIgnored,
                         delay);
        return settings.retriggerable;
    }
    const auto [owner, is_newly_listed] = owners_.try_emplace(settings.owner);
    if (is_newly_listed) {
        listed_.add(settings.owner);
    }
    owner->second.waiting.add(delay);
    recorder_.change(ChangeKind::Started, delay);
    return true;
}

void Delays::abandon(ObjectId owner) {
    const auto listed = owners_.find(owner);
    if (listed == owners_.end()) {
        return;
    }
    std::vector<ObjectId> waiting;
    listed->second.waiting.copy_to(waiting);
    for (const ObjectId delay : waiting) {
        time_left_.erase(delay);
    }
    // It keeps its slot among the listed until the Latent step comes to it.
    listed->second.waiting.clear();
    listed->second.is_destroyed = true;
}

void Delays::update(ObjectId owner, Seconds delta, const Resume& resume) {
    Owner& listed = owners_.at(owner);
    if (std::exchange(listed.last_update, frame_) == frame_) {
        return;
    }
    std::vector<ObjectId> finished;
    for (std::uint32_t slot = 0; slot < listed.waiting.slot_count(); ++slot) {
        if (!listed.waiting.is_taken(slot)) {
            continue;
        }
        const ObjectId delay = listed.waiting[slot];
        Seconds& left = time_left_.at(delay);
        left = left - delta;
        if (left <= Seconds{0}) {
            finished.push_back(delay);
            time_left_.erase(delay);
            listed.waiting.remove(slot);
        }
    }
    for (const ObjectId delay : finished) {
        if (!listed.is_destroyed) {
            resume(delay);
        }
    }
}

void Delays::run_latent_step(Seconds delta, const Resume& resume) {
    std::uint32_t slot = 0;
    if (luck_.is_shuffled()) {
        std::vector<std::uint32_t> slots(listed_.slot_count());
        std::iota(slots.begin(), slots.end(), 0U);
        luck_.arrange<std::uint32_t>(slots);
        for (; slot < slots.size(); ++slot) {
            run_latent_slot(slots[slot], delta, resume);
        }
    }
    // A resumption may list another owner further on, which this step then reaches too.
    for (; slot < listed_.slot_count(); ++slot) {
        run_latent_slot(slot, delta, resume);
    }
}

void Delays::run_latent_slot(std::uint32_t slot, Seconds delta, const Resume& resume) {
    if (!listed_.is_taken(slot)) {
        return;
    }
    const ObjectId owner = listed_[slot];
    update(owner, delta, resume);
    if (owners_.at(owner).waiting.empty()) {
        owners_.erase(owner);
        listed_.remove(slot);
    }
}

void Delays::record_skip(ObjectId delay, bool game_is_paused) {
    const auto left = time_left_.find(delay);
    if (left == time_left_.end()) {
        recorder_.skip(delay, SkipReason::NotStarted);
        return;
    }
    const bool has_counted = owners_.at(scenario_.ticks[delay].delay.owner).last_update == frame_;
    recorder_.skip(delay,
                   game_is_paused && !has_counted ? SkipReason::GamePaused : SkipReason::NotDue,
                   left->second);
}

}  // namespace ticksim
