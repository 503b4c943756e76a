#pragma once

#include <vector>

#include "sim/model/frame.hpp"
#include "sim/model/scenario.hpp"
#include "sim/order/guarantees.hpp"

namespace ticksim {

// One frame, looked up by name. Each index is built on first use and shared by all who ask.
class FrameView {
public:
    explicit FrameView(const Scenario& scenario) : scenario_(scenario) {}

    void show(const Frame& frame, const Reasons& reasons);

    const Frame& frame() const { return *frame_; }

    // Where the matches tick, as ascending places in Frame::ticks.
    std::vector<std::uint32_t> ticks_of(Slice<Match> matches);
    std::uint32_t first_tick_of(TickId tick);

    // Only for a frame whose reasons were noted.
    const Guarantees& guarantees();

private:
    void index_ticks();

    const Scenario& scenario_;
    const Frame* frame_ = nullptr;
    const Reasons* reasons_ = nullptr;

    bool ticks_are_indexed_ = false;
    IdVector<TickId, std::uint32_t> first_tick_;
    std::vector<TickId> indexed_;
    std::vector<std::uint32_t> next_tick_;  // Of the same thing: a timer can fire many times.

    bool reasons_are_read_ = false;
    std::optional<Guarantees> guarantees_;
};

}  // namespace ticksim
