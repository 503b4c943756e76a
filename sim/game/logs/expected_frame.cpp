#include "sim/game/logs/expected_frame.hpp"

namespace ticksim::enginelog {

ExpectedFrame::ExpectedFrame(const Scenario& scenario)
    : scenario_(scenario), records_(scenario.ticks.size()) {}

ExpectedTick& ExpectedFrame::record_of(ObjectId id) {
    recorded_.push_back(id);
    return records_[id];
}

void ExpectedFrame::read(const Reasons& reasons, const World& world) {
    reasons_ = &reasons;
    world_ = &world;
    records_.grow_to(scenario_.ticks.size());
    for (const ObjectId id : recorded_) {
        records_[id] = {};
    }
    recorded_.clear();
    order_.clear();
    for (const Visit& visit : reasons.visits) {
        record_of(visit.tick).visit = &visit;
    }
    for (const Turn& turn : reasons.turns) {
        if (is_tick_function(scenario_.ticks[turn.tick].kind)) {
            record_of(turn.tick).turn = &turn;
            order_.push_back(turn.tick);
        }
    }
    // With nothing to plan at the start of the frame, no record says when that was.
    const bool has_first_plan =
        !reasons.visits.empty() && reasons.visits.front().earliest_open == TickGroup::PrePhysics;
    const std::size_t before_plan = has_first_plan ? reasons.visits.front().changes_before : 0;
    for (std::size_t at = before_plan; at < reasons.changes.size(); ++at) {
        const WorldChange& change = reasons.changes[at];
        if (change.tick && (change.cause.by || change.cause.kind == Cause::Kind::LifeSpan)) {
            read_change(change);
        }
    }
}

void ExpectedFrame::read_change(const WorldChange& change) {
    if (change.kind == ChangeKind::Destroyed) {
        // They were still there when the frame was planned.
        for (const ObjectId id : scenario_.actors[*scenario_.ticks[*change.tick].actor].ticks) {
            ExpectedTick& record = record_of(id);
            record.is_enabled = record.is_changed_mid_frame = true;
        }
    } else if (change.kind != ChangeKind::BeganPlay) {
        ExpectedTick& record = record_of(*change.tick);
        record.is_changed_mid_frame = true;
        record.is_enabled = record.is_enabled || change.kind == ChangeKind::Disabled;
    }
}

ExpectedTick ExpectedFrame::operator[](ObjectId id) const {
    const TickFunction& function = world_->function(id);
    ExpectedTick tick = records_[id];
    const Visit* visit = tick.visit;
    tick.is_enabled = tick.is_enabled || visit != nullptr || function.is_enabled();
    tick.on_interval = function.interval > Seconds{0} || function.has_cooled;
    tick.state = function.state;
    tick.own_group = visit != nullptr ? visit->own_group : function.group;
    tick.own_end_group = visit != nullptr ? visit->own_end_group : function.end_group;
    return tick;
}

}  // namespace ticksim::enginelog
