#pragma once

#include <functional>
#include <set>
#include <unordered_map>

#include "sim/engine/tick/luck.hpp"
#include "sim/model/declarations.hpp"

namespace ticksim {

// The timer manager (T9). A life span runs here too, under the id of its actor's own tick.
class Timers {
public:
    explicit Timers(Luck& luck) : luck_(luck) {}

    void begin_frame() { step_is_over_ = false; }

    // Restarts one that is running.
    void start(TickId timer, const TimerSettings& settings);

    // Says whether it was running.
    bool clear(TickId timer);

    bool would_fire(Seconds delta) const {
        return !agenda_.empty() && clock_ + delta > agenda_.begin()->expiry;
    }

    // The Timers step. `call` may start and clear timers, the one being called included.
    void run_step(Seconds delta, const std::function<void(TickId)>& call);

private:
    struct Running {
        TimerSettings settings;
        std::uint64_t start = 0;  // Counts starts, so it tells a restart from the same run.
        std::uint64_t tie_break = 0;
        std::optional<Instant> expiry;  // None until the end of a Timers step.
    };

    struct Appointment {
        Instant expiry;
        std::uint64_t tie_break = 0;
        std::uint64_t start = 0;
        TickId timer{};

        auto operator<=>(const Appointment&) const = default;
    };

    void schedule(TickId timer, Instant expiry);
    void fire(Appointment due, const std::function<void(TickId)>& call);

    Luck& luck_;
    Instant clock_;
    bool step_is_over_ = false;
    std::uint64_t starts_ = 0;
    std::unordered_map<TickId, Running> running_;
    std::set<Appointment> agenda_;
    std::set<TickId> pending_;
};

}  // namespace ticksim
