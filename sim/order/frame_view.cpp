#include "sim/order/frame_view.hpp"
#include "sim/order/uncertain_steps.hpp"

#include <algorithm>
#include <utility>

namespace ticksim {

void FrameView::show(const Frame& frame, const Reasons& reasons, const World& world) {
    world_ = &world;
    frame_ = &frame;
    reasons_ = &reasons;
    if (accesses_) {
        accesses_->show(frame);
    }
    if (!frame.repeats_ticks) {
        ticks_are_indexed_ = false;
        reasons_are_read_ = false;
        visits_are_indexed_ = false;
    }
}

void FrameView::index_ticks() {
    ticks_are_indexed_ = true;
    first_tick_.grow_to(scenario_.ticks.size(), kNoIndex);
    for (const ObjectId tick : indexed_) {
        first_tick_[tick] = kNoIndex;
    }
    indexed_.resize(frame_->ticks.size());
    next_tick_.resize(frame_->ticks.size());
    for (auto position = static_cast<std::uint32_t>(frame_->ticks.size()); position-- > 0;) {
        indexed_[position] = frame_->ticks[position].tick;
        next_tick_[position] = std::exchange(first_tick_[indexed_[position]], position);
    }
}

std::vector<std::uint32_t> FrameView::ticks_of(Slice<Match> matches) {
    constexpr std::size_t kFewMatches = 64;
    std::vector<std::uint32_t> positions;
    // Looking the matches up takes a sort, so going through the frame wins well before they are
    // as many as its ticks.
    if (matches.count > std::max(kFewMatches, frame_->ticks.size() / 8) ||
        std::ranges::any_of(scenario_.matches[matches], &Match::is_template)) {
        const MatchLookup& lookup = lookups_.try_emplace(matches, scenario_, matches).first->second;
        for (std::uint32_t position = 0; position < frame_->ticks.size(); ++position) {
            if (lookup.contains(frame_->ticks[position].tick)) {
                positions.push_back(position);
            }
        }
        return positions;
    }
    for (const Match match : scenario_.matches[matches]) {
        for (auto at = first_tick_of(match.id); at != kNoIndex; at = next_tick_[at]) {
            positions.push_back(at);
        }
    }
    std::ranges::sort(positions);
    return positions;
}

void FrameView::read_reasons() {
    reasons_are_read_ = true;
    guarantees_.grow_to(scenario_.ticks.size());
    guarantees_.read(scenario_, *reasons_);
    allow_for_uncertain_steps(*frame_, *world_, spawn_pools_, guarantees_);
}

const Dependencies& FrameView::dependencies() {
    if (!dependencies_) {
        dependencies_.emplace(scenario_);
    }
    if (!std::exchange(visits_are_indexed_, true)) {
        dependencies_->show(*reasons_, *world_);
    }
    return *dependencies_;
}

const AccessIndex& FrameView::accesses() {
    if (!accesses_) {
        accesses_.emplace(scenario_).show(*frame_);
    }
    return *accesses_;
}

}  // namespace ticksim
