#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "sim/model/reasons.hpp"

namespace ticksim {

// Collects a frame's Reasons. Each part of the simulator calls it from the branch that decides:
//
//     if (!is_in_viewports(id)) {
//         recorder_.skip(id, SkipReason::NotInViewports);
//     }
//
// While it is off, which is the case in a plain run, each call returns at once.
class ReasonRecorder {
public:
    bool is_on() const { return is_on_; }
    Reasons& reasons() { return reasons_; }
    const Reasons& reasons() const { return reasons_; }
    std::uint32_t changes_so_far() const {
        return static_cast<std::uint32_t>(reasons_.changes.size());
    }

    // Keeps the last frame's plan, which is this frame's too unless clear_plan() is called.
    void begin_frame(bool is_on) {
        is_on_ = is_on;
        reasons_.changes.clear();
        reasons_.skips.clear();
    }

    void clear_plan() {
        reasons_.visits.clear();
        reasons_.edges.clear();
        reasons_.turns.clear();
        reasons_.joins.clear();
    }

    // Most things do not tick in most frames, so skips are recorded only for those asked about.
    void watch(std::span<const ObjectId> ticks) {
        watched_.assign(ticks.begin(), ticks.end());
        std::ranges::sort(watched_);
    }
    std::span<const ObjectId> watched() const { return watched_; }

    void skip(ObjectId id, SkipReason reason, std::optional<Seconds> time_left = {}) {
        if (is_on_ && std::ranges::binary_search(watched_, id)) {
            reasons_.skips.push_back({id, reason, time_left, changes_so_far()});
        }
    }

    // What the changes from now on are put down to.
    void set_cause(const Cause& cause) { cause_ = cause; }

    void change(ChangeKind kind, std::optional<ObjectId> id, const Edge& edge = {},
                Dilation dilation = {}) {
        if (is_on_) {
            reasons_.changes.push_back({kind, id, cause_, edge, dilation});
        }
    }

    // Records the change only if there was one, and passes `changed` on.
    bool change_if(bool changed, ChangeKind kind, std::optional<ObjectId> id,
                   const Edge& edge = {}) {
        if (changed) {
            change(kind, id, edge);
        }
        return changed;
    }

    void begin_turn(Turn turn) {
        if (is_on_) {
            turn.changes_before = changes_so_far();
            reasons_.turns.push_back(turn);
            is_in_turn_ = true;
        }
    }

    // What happens next, such as the end of a life span, belongs to no turn.
    void leave_turn() { is_in_turn_ = false; }

    void join(ObjectId id) {
        if (is_on_ && is_in_turn_) {
            reasons_.joins.push_back({id, reasons_.turns.size() - 1});
        }
    }

private:
    Reasons reasons_;
    std::vector<ObjectId> watched_;  // Ascending.
    Cause cause_;
    bool is_on_ = false;
    bool is_in_turn_ = false;
};

}  // namespace ticksim
