#include "sim/engine/instances/regrowth.hpp"

namespace ticksim {

void RegrowthQueue::add(const Regrowth& regrowth, GameDuration wait) {
    if (waiting_.try_emplace({regrowth.mesh, regrowth.id}, next_number_).second) {
        unstarted_.push_back({regrowth, wait, next_number_++});
    }
}

bool RegrowthQueue::cancel(MeshId mesh, InstanceId id) { return waiting_.erase({mesh, id}) > 0; }

bool RegrowthQueue::cancel_all(MeshId mesh) {
    const std::size_t before = waiting_.size();
    waiting_.erase(waiting_.lower_bound({mesh, InstanceId{0}}),
                   waiting_.lower_bound({id_at<MeshId>(index_of(mesh) + 1), InstanceId{0}}));
    return waiting_.size() < before;
}

void RegrowthQueue::start_waits(Instant now) {
    for (const auto& [regrowth, wait, number] : unstarted_) {
        // Game time is a sum of floats: 500 frames of 0.02f fall just short of 10 s, and count.
        const double slack = 1e-6 + 1e-7 * wait.seconds;
        started_.emplace(Turn{{now.value + wait.seconds - slack}, number}, regrowth);
    }
    unstarted_.clear();
}

std::optional<RegrowthQueue::Regrowth> RegrowthQueue::take_due(Instant now) {
    while (!started_.empty() && started_.begin()->first.first <= now) {
        const auto due = started_.extract(started_.begin());
        const auto waiting = waiting_.find({due.mapped().mesh, due.mapped().id});
        if (waiting != waiting_.end() && waiting->second == due.key().second) {
            waiting_.erase(waiting);
            return due.mapped();
        }
    }
    return std::nullopt;
}

}  // namespace ticksim
