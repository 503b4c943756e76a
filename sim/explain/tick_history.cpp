#include "sim/explain/tick_history.hpp"

#include <algorithm>

#include "sim/explain/explanation.hpp"

namespace ticksim {

bool TickHistory::concerns_it(const WorldChange& change) const {
    const std::optional<ActorId> actor = scenario_.ticks[tick_].actor;
    const bool is_of_actor = change.kind == ChangeKind::BeganPlay ||
                             change.kind == ChangeKind::Destroyed ||
                             change.kind == ChangeKind::DilationSet;
    return !change.tick || change.tick == tick_ ||
           (is_of_actor && scenario_.ticks[*change.tick].actor == actor);
}

void TickHistory::begin_frame(FrameNumber frame, const Reasons& reasons) {
    frame_ = frame;
    this_frame_.clear();
    for (std::uint32_t position = 0; position < reasons.changes.size(); ++position) {
        if (concerns_it(reasons.changes[position])) {
            this_frame_.push_back({reasons.changes[position], frame, position});
        }
    }
}

void TickHistory::end_frame(const Reasons& reasons) {
    std::uint32_t counted_from = 0;
    for (const Turn& turn : reasons.turns) {
        if (turn.tick == tick_ && turn.ticked) {
            last_tick_ = frame_;
            counts_.clear();
            counted_from = turn.changes_before;
        }
    }
    for (const Entry& entry : this_frame_) {
        earlier_[entry.change.kind] = entry;
        counts_[entry.change.kind] += entry.position >= counted_from ? 1 : 0;
    }
}

std::optional<TickHistory::Entry> TickHistory::latest(ChangeKind kind,
                                                      std::uint32_t changes_before) const {
    const auto here =
        std::find_if(this_frame_.rbegin(), this_frame_.rend(), [&](const Entry& entry) {
            return entry.change.kind == kind && entry.position < changes_before;
        });
    if (here != this_frame_.rend()) {
        return *here;
    }
    const auto earlier = earlier_.find(kind);
    return earlier == earlier_.end() ? std::nullopt : std::optional(earlier->second);
}

std::uint64_t TickHistory::count_since_last_tick(ChangeKind kind,
                                                 std::uint32_t changes_before) const {
    const auto here = std::ranges::count_if(this_frame_, [&](const Entry& entry) {
        return entry.change.kind == kind && entry.position < changes_before;
    });
    return static_cast<std::uint64_t>(here) + (counts_.contains(kind) ? counts_.at(kind) : 0);
}

bool TickHistory::is_active(std::uint32_t changes_before) const {
    const std::optional<Entry> on = latest(ChangeKind::Activated, changes_before);
    const std::optional<Entry> off = latest(ChangeKind::Deactivated, changes_before);
    if (on && off) {
        return on->is_after(*off);
    }
    return on || (!off && scenario_.ticks[tick_].starts_active);
}

std::optional<TickHistory::Entry> TickHistory::next(ChangeKind kind,
                                                    std::uint32_t changes_before) const {
    const auto found = std::ranges::find_if(this_frame_, [&](const Entry& entry) {
        return entry.change.kind == kind && entry.position >= changes_before;
    });
    return found == this_frame_.end() ? std::nullopt : std::optional(*found);
}

std::string describe_cause(const Scenario& scenario, const TickHistory::Entry& entry) {
    return describe_cause(scenario, entry.change.cause, entry.frame);
}

}  // namespace ticksim
