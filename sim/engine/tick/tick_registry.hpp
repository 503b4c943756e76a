#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sim/engine/tick/cooldown_list.hpp"
#include "sim/engine/tick/reason_recorder.hpp"
#include "sim/engine/tick/sparse_array.hpp"
#include "sim/model/declarations.hpp"
#include "sim/model/scenario.hpp"

namespace ticksim {

// Which tick functions are registered and enabled, and which of them take part in a frame (T2, T3).
//
// An enabled function either holds a slot, and ticks in every frame, or is in the CooldownList. One
// with an interval of 0.5 s takes a slot when it is enabled, ticks once, and from then on lives in
// that list. One that is enabled in mid-frame is also *late*, until the scheduler has planned it.
class TickRegistry {
public:
    TickRegistry(const Scenario& scenario, ReasonRecorder& recorder);

    TickFunction& operator[](ObjectId id) { return functions_[id]; }
    const TickFunction& operator[](ObjectId id) const { return functions_[id]; }
    bool holds_slot(ObjectId id) const { return positions_[id].slot != kNoSlot; }

    void register_function(ObjectId id);
    void unregister(ObjectId id, TickState why);
    void register_again(ObjectId id);  // And enables it.

    // Makes a function that is new, or not registered, as the scenario declares it.
    void reset(ObjectId id);

    // Each says whether anything changed.
    bool enable(ObjectId id);
    bool disable(ObjectId id);
    bool restart_cooldown(ObjectId id);

    // Before a frame's first event.
    void await_planning() { phase_ = Phase::BeforePlanning; }

    // Counts the cooldowns down (T4). Returns those in slots, then those that fall due.
    std::span<const ObjectId> begin_frame(Seconds delta);

    // Once those are planned: posts the next cooldown of each that is on an interval.
    void post_cooldowns(Seconds delta);

    // The late functions (T6), which are then late no more.
    std::vector<ObjectId> take_late();
    void post_if_on_interval(ObjectId id);

    // After the last round of NewlySpawned.
    void end_tick_groups();

    // In place of all the above in a paused frame (T8). Returns the functions that are to run.
    std::span<const ObjectId> begin_paused_frame(Seconds delta);

    // If the last frame's plan would be made again, counts the cooldowns down and says so. The
    // caller must know that nothing has been changed since that plan was made.
    bool repeat_frame(Seconds delta);

    // Whether a function's dt is the time since its last tick, and not the frame's delta (T5).
    bool knows_last_tick(ObjectId id) const {
        return functions_[id].has_cooled && last_ticks_[id] != kNever;
    }

    // The dt of a function that runs now, before its actor's time dilation.
    Seconds take_dt(ObjectId id, const Clocks& clocks) {
        if (!functions_[id].has_cooled) {
            return clocks.delta;
        }
        const Instant clock = functions_[id].when_paused ? clocks.unpaused : clocks.game;
        const Instant now = engine_.has_float_tick_times ? as_float(clock) : clock;
        const Instant last = std::exchange(last_ticks_[id], now);
        return last == kNever ? clocks.delta : now - last;
    }

    // Records that a function which is not enabled does not tick.
    void record_not_enabled(ObjectId id);

    // The first function that was on an interval in a pause, where old engines differ (T8).
    std::optional<ObjectId> first_cooled_in_pause() const { return first_cooled_in_pause_; }

private:
    static constexpr std::uint32_t kNoSlot = ~0U;
    static constexpr Instant kNever{-1};

    // What becomes of a function that is enabled now.
    enum class Phase : std::uint8_t { BeforePlanning, TickGroups, Paused, AfterTickGroups };

    struct Position {
        std::uint32_t slot = kNoSlot;
        std::uint32_t late_slot = kNoSlot;
    };

    void post(ObjectId id, Seconds cooldown);
    void withdraw(ObjectId id);
    bool is_late(ObjectId id) const { return positions_[id].late_slot != kNoSlot; }
    void file_cooldowns();
    void record_idle_functions();
    void record_idle_functions_in_pause();

    const Scenario& scenario_;
    ReasonRecorder& recorder_;
    EngineRules engine_;

    IdVector<ObjectId, TickFunction> functions_;
    IdVector<ObjectId, Position> positions_;
    IdVector<ObjectId, Instant> last_ticks_;
    IdVector<ObjectId, bool> starts_enabled_;

    SparseArray<ObjectId> slots_;
    SparseArray<ObjectId> late_;
    CooldownList cooldowns_;

    std::vector<ObjectId> taking_part_;
    std::vector<Cooldown> due_;
    Phase phase_ = Phase::BeforePlanning;
    bool is_steady_ = false;  // No interval had a part in the last frame's ticks.
    std::optional<ObjectId> first_cooled_in_pause_;
};

}  // namespace ticksim
