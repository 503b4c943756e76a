#include "sim/engine/tick/timers.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "sim/model/limits.hpp"

namespace ticksim {

void Timers::start(TickId timer, const TimerSettings& settings) {
    clear(timer);
    running_[timer] = {settings, ++starts_, luck_.pick(std::numeric_limits<std::uint32_t>::max()),
                       std::nullopt};
    // Either way, the frame that starts a timer never counts towards it.
    if (step_is_over_) {
        schedule(timer, clock_ + settings.first_delay);
    } else {
        pending_.insert(timer);
    }
}

bool Timers::clear(TickId timer) {
    const auto found = running_.find(timer);
    if (found == running_.end()) {
        return false;
    }
    const Running& running = found->second;
    if (running.expiry) {
        agenda_.erase({*running.expiry, running.tie_break, running.start, timer});
    }
    pending_.erase(timer);
    running_.erase(found);
    return true;
}

void Timers::schedule(TickId timer, Instant expiry) {
    Running& running = running_.at(timer);
    running.expiry = expiry;
    agenda_.insert({expiry, running.tie_break, running.start, timer});
}

void Timers::run_step(Seconds delta, const std::function<void(TickId)>& call) {
    clock_ = clock_ + delta;
    while (!agenda_.empty() && clock_ > agenda_.begin()->expiry) {
        fire(agenda_.extract(agenda_.begin()).value(), call);
    }
    for (const TickId timer : std::exchange(pending_, {})) {
        schedule(timer, clock_ + running_.at(timer).settings.first_delay);
    }
    step_is_over_ = true;
}

void Timers::fire(Appointment due, const std::function<void(TickId)>& call) {
    const TimerSettings settings = running_.at(due.timer).settings;
    if (!settings.loop) {
        running_.erase(due.timer);
        call(due.timer);
        return;
    }
    // The cap only keeps the count an integer: the caller's limit ends such a row first.
    const double overdue = (clock_.value - due.expiry.value) / double{settings.rate.value};
    const auto calls =
        static_cast<std::uint64_t>(std::min(overdue, double{limits::kTimerCalls.most})) + 1;
    for (std::uint64_t made = 0; made < calls; ++made) {
        call(due.timer);
        const auto running = running_.find(due.timer);
        if (running == running_.end() || running->second.start != due.start) {
            return;
        }
    }
    schedule(due.timer, due.expiry + Seconds{static_cast<float>(calls) * settings.rate.value});
}

}  // namespace ticksim
