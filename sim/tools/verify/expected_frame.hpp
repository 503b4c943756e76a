#pragma once

#include <vector>

#include "sim/base/strong_components.hpp"
#include "sim/model/frame.hpp"
#include "sim/model/reasons.hpp"
#include "sim/model/scenario.hpp"
#include "sim/model/world_state.hpp"

namespace ticksim::enginelog {

// What the scenario has one function do in a frame.
struct ExpectedTick {
    const Visit* visit = nullptr;
    const Turn* turn = nullptr;
    bool is_enabled = false;  // At some time in the frame.
    bool on_interval = false;
    bool is_changed_mid_frame = false;  // By an event inside a tick of the frame.
    TickGroup own_group{};
    TickGroup own_end_group{};

    bool is_late() const { return turn != nullptr && visit->earliest_open > TickGroup::PrePhysics; }
    bool must_tick() const { return turn != nullptr && turn->ticked && !on_interval; }
    TickGroup group() const { return turn != nullptr ? visit->group : own_group; }
};

// One unpaused frame of the scenario, looked up by function. It borrows the frame's reasons.
class ExpectedFrame {
public:
    explicit ExpectedFrame(const Scenario& scenario);

    void read(const Frame& frame, const Reasons& reasons, const WorldState& world);

    const ExpectedTick& operator[](TickId id) const { return ticks_[id]; }
    const Reasons& reasons() const { return *reasons_; }

    // The tick functions that had a turn, in order.
    const std::vector<TickId>& order() const { return order_; }

    // All that it is declared to wait for, or that an event can make it wait for.
    std::span<const TickId> possible_prerequisites(TickId id) const { return possible_[id]; }
    bool has_changing_prerequisites(TickId id) const { return changing_[id]; }
    bool may_have_cycles() const { return may_have_cycles_; }

private:
    const Scenario& scenario_;
    const Reasons* reasons_ = nullptr;
    IdVector<TickId, ExpectedTick> ticks_;
    std::vector<TickId> order_;
    IdVector<TickId, std::vector<TickId>> possible_;
    IdVector<TickId, bool> changing_;
    bool may_have_cycles_ = false;
};

}  // namespace ticksim::enginelog
