#include "sim/order/frame_view.hpp"

#include <algorithm>

namespace ticksim {

void FrameView::show(const Frame& frame, const Reasons& reasons) {
    frame_ = &frame;
    reasons_ = &reasons;
    ticks_are_indexed_ = false;
    reasons_are_read_ = false;
}

void FrameView::index_ticks() {
    if (std::exchange(ticks_are_indexed_, true)) {
        return;
    }
    if (first_tick_.size() == 0) {
        first_tick_ = IdVector<TickId, std::uint32_t>(scenario_.ticks.size(), kNoIndex);
    }
    for (const TickId tick : indexed_) {
        first_tick_[tick] = kNoIndex;
    }
    indexed_.resize(frame_->ticks.size());
    next_tick_.resize(frame_->ticks.size());
    for (auto place = static_cast<std::uint32_t>(frame_->ticks.size()); place-- > 0;) {
        indexed_[place] = frame_->ticks[place].tick;
        next_tick_[place] = std::exchange(first_tick_[indexed_[place]], place);
    }
}

std::uint32_t FrameView::first_tick_of(TickId tick) {
    index_ticks();
    return first_tick_[tick];
}

std::vector<std::uint32_t> FrameView::ticks_of(Slice<Match> matches) {
    std::vector<std::uint32_t> places;
    for (const Match match : scenario_.matches[matches]) {
        for (auto place = first_tick_of(match.id); place != kNoIndex; place = next_tick_[place]) {
            places.push_back(place);
        }
    }
    std::ranges::sort(places);
    return places;
}

const Guarantees& FrameView::guarantees() {
    if (!guarantees_) {
        guarantees_.emplace(scenario_.ticks.size());
    }
    if (!std::exchange(reasons_are_read_, true)) {
        guarantees_->read(*reasons_);
    }
    return *guarantees_;
}

}  // namespace ticksim
