#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sim/model/scenario.hpp"
#include "sim/model/world_state.hpp"

namespace ticksim {

// Which functions are registered and enabled, and the slot or cooldown that each holds (T2, T3).
class TickRegistry {
public:
    explicit TickRegistry(const Scenario& scenario);

    TickFunction& operator[](TickId id) { return functions_[id]; }
    const TickFunction& operator[](TickId id) const { return functions_[id]; }

    std::optional<Seconds> cooldown_left(TickId id) const;

    void register_function(TickId id);
    void unregister(TickId id);

    // Each says whether anything changed.
    bool enable(TickId id);
    bool disable(TickId id);
    bool restart_cooldown(TickId id);

    // Opens a frame (T4.1, T8): counts the cooldowns down, and lists who takes part.
    void begin_frame(Seconds delta, bool paused);
    std::span<const TickId> in_slots() const { return in_slots_; }
    std::span<const TickId> due() const { return due_; }

    // Once they are visited: starts or renews the cooling of those listed (T4.2, T4.3).
    void cool_listed(Seconds delta, bool paused);

    // If the last frame's plan would be made again, counts the cooldowns down and says so. The
    // caller must know that nothing has been changed since that plan was made.
    bool repeat_frame(Seconds delta);

    // Those that joined since the last call or the frame's start, in the order they joined (T6).
    std::vector<TickId> take_late();
    void cool_if_on_interval(TickId id);

    // The dt of a function that runs now, before its actor's dilation (T5).
    Seconds run(TickId id, const Clocks& clocks) {
        return functions_[id].has_cooled ? time_since_last_run(id, clocks) : clocks.delta;
    }

    // The first function whose cooldown ran in a pause, where engine versions differ (T8).
    std::optional<TickId> first_cooled_in_pause() const { return first_cooled_in_pause_; }

private:
    struct Bookkeeping {
        std::uint32_t registration = 0;
        std::uint32_t position = 0;  // Among the slots or the cooldowns, by its standing.
        std::uint32_t join = 0;      // Its latest entry in `joined_`.
        std::uint32_t stalled_in_pause = 0;
        std::optional<Instant> last_run;
    };

    void start_cooling(TickId id);
    void free_slot(TickId id);
    void end_cooling(TickId id);
    bool takes_part_in_pause(TickId id) const;
    void note_pause(TickId id);
    void list_due(Seconds delta, bool paused);
    Seconds time_since_last_run(TickId id, const Clocks& clocks);

    IdVector<TickId, TickFunction> functions_;
    IdVector<TickId, Bookkeeping> books_;
    std::uint32_t registrations_ = 0;

    std::vector<TickId> slots_;
    std::vector<std::uint32_t> free_slots_;

    // Side by side, in no particular order.
    std::vector<TickId> cooling_;
    std::vector<Seconds> remaining_;

    std::vector<TickId> joined_;
    std::vector<TickId> in_slots_;
    std::vector<TickId> due_;

    bool is_settled_ = false;  // No cooldown or noted clock had a part in the last frame's ticks.

    bool intervals_stall_;
    std::uint32_t pause_ = 1;  // Each unpaused frame moves it on, which ends every stall.
    std::optional<TickId> first_cooled_in_pause_;
};

}  // namespace ticksim
