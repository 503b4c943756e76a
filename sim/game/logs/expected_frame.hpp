#pragma once

#include <span>
#include <vector>

#include "sim/engine/world/world.hpp"
#include "sim/model/reasons.hpp"
#include "sim/model/scenario.hpp"

namespace ticksim::enginelog {

// What the scenario has one tick function do in a frame.
struct ExpectedTick {
    const Visit* visit = nullptr;
    const Turn* turn = nullptr;
    bool is_enabled = false;            // At some time since the frame was planned.
    bool is_changed_mid_frame = false;  // By an event or a life span, after planning.
    bool on_interval = false;
    TickState state{};  // At the end of the frame.
    TickGroup own_group{};
    TickGroup own_end_group{};

    // It joined in mid-frame (T6).
    bool is_late() const { return turn != nullptr && visit->earliest_open > TickGroup::PrePhysics; }
    bool must_tick() const { return turn != nullptr && turn->ticked && !on_interval; }
    TickGroup group() const { return turn != nullptr ? visit->group : own_group; }
};

// One unpaused frame of the scenario, to be looked up by tick function. It borrows the frame's
// reasons and the world, so it holds only until the world's next step.
class ExpectedFrame {
public:
    explicit ExpectedFrame(const Scenario& scenario);

    void read(const Reasons& reasons, const World& world);

    ExpectedTick operator[](ObjectId id) const;
    const Reasons& reasons() const { return *reasons_; }

    // The tick functions that had a turn, in order.
    const std::vector<ObjectId>& order() const { return order_; }

private:
    ExpectedTick& record_of(ObjectId id);
    void read_change(const WorldChange& change);

    const Scenario& scenario_;
    const Reasons* reasons_ = nullptr;
    const World* world_ = nullptr;
    IdVector<ObjectId, ExpectedTick>
        records_;  // Only what the reasons say; the world has the rest.
    std::vector<ObjectId> recorded_;
    std::vector<ObjectId> order_;
};

}  // namespace ticksim::enginelog
