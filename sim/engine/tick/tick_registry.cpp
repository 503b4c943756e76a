#include "sim/engine/tick/tick_registry.hpp"

#include <algorithm>

namespace ticksim {
namespace {

constexpr TickId kFree{~0U};

// Strictly less: a cooldown that ends exactly on a frame boundary waits one more frame.
bool is_due(Seconds remaining, Seconds delta) { return remaining < delta; }

}  // namespace

TickRegistry::TickRegistry(const Scenario& scenario)
    : books_(scenario.ticks.size()),
      intervals_stall_(scenario.paused_intervals == PausedIntervals::Stall) {
    functions_.reserve(scenario.ticks.size());
    for (const TickDeclaration& tick : scenario.ticks) {
        functions_.add({.interval = tick.settings.interval,
                        .group = tick.settings.group,
                        .end_group = tick.settings.end_group,
                        .when_paused = tick.settings.when_paused,
                        .high_priority = tick.settings.high_priority});
    }
}

std::optional<Seconds> TickRegistry::cooldown_left(TickId id) const {
    return functions_[id].is_cooling() ? std::optional(remaining_[books_[id].position])
                                       : std::nullopt;
}

void TickRegistry::register_function(TickId id) {
    functions_[id].state = TickState::Disabled;
    books_[id].registration = registrations_++;
}

void TickRegistry::unregister(TickId id) {
    disable(id);
    functions_[id].state = TickState::Unregistered;
}

bool TickRegistry::enable(TickId id) {
    if (functions_[id].state != TickState::Disabled) {
        return false;
    }
    Bookkeeping& book = books_[id];
    if (free_slots_.empty()) {
        book.position = static_cast<std::uint32_t>(slots_.size());
        slots_.emplace_back();
    } else {
        book.position = free_slots_.back();
        free_slots_.pop_back();
    }
    slots_[book.position] = id;
    functions_[id].state = TickState::InSlot;
    book.join = static_cast<std::uint32_t>(joined_.size());
    joined_.push_back(id);
    return true;
}

bool TickRegistry::disable(TickId id) {
    TickFunction& function = functions_[id];
    if (!function.is_enabled()) {
        return false;
    }
    if (function.is_cooling()) {
        end_cooling(id);
    } else {
        free_slot(id);
    }
    function.state = TickState::Disabled;
    books_[id].last_run.reset();
    books_[id].stalled_in_pause = 0;
    return true;
}

bool TickRegistry::restart_cooldown(TickId id) {
    if (!functions_[id].is_cooling()) {
        return false;
    }
    remaining_[books_[id].position] = functions_[id].interval;
    return true;
}

void TickRegistry::free_slot(TickId id) {
    slots_[books_[id].position] = kFree;
    free_slots_.push_back(books_[id].position);
}

void TickRegistry::start_cooling(TickId id) {
    free_slot(id);
    functions_[id].state = TickState::Cooling;
    functions_[id].has_cooled = true;
    books_[id].position = static_cast<std::uint32_t>(cooling_.size());
    cooling_.push_back(id);
    remaining_.push_back(functions_[id].interval);
}

void TickRegistry::end_cooling(TickId id) {
    const std::uint32_t position = books_[id].position;
    books_[cooling_.back()].position = position;
    cooling_[position] = cooling_.back();
    remaining_[position] = remaining_.back();
    cooling_.pop_back();
    remaining_.pop_back();
}

bool TickRegistry::takes_part_in_pause(TickId id) const {
    return functions_[id].when_paused && books_[id].stalled_in_pause != pause_;
}

void TickRegistry::note_pause(TickId id) {
    first_cooled_in_pause_ = first_cooled_in_pause_.value_or(id);
    if (intervals_stall_) {
        books_[id].stalled_in_pause = pause_;
    }
}

void TickRegistry::begin_frame(Seconds delta, bool paused) {
    pause_ += paused ? 0 : 1;
    joined_.clear();
    list_due(delta, paused);
    in_slots_.resize(slots_.size());
    std::size_t count = 0;
    for (const TickId id : slots_) {
        in_slots_[count] = id;
        count += static_cast<std::size_t>(id != kFree);
    }
    in_slots_.resize(count);
    if (paused) {
        std::erase_if(in_slots_, [this](TickId id) { return !takes_part_in_pause(id); });
    }
}

void TickRegistry::list_due(Seconds delta, bool paused) {
    due_.clear();
    for (std::size_t i = 0; i < cooling_.size(); ++i) {
        const TickId id = cooling_[i];
        if (paused) {
            if (!takes_part_in_pause(id)) {
                continue;
            }
            note_pause(id);
        }
        if (is_due(remaining_[i], delta)) {
            functions_[id].state = TickState::Due;
            due_.push_back(id);
        } else {
            remaining_[i] = remaining_[i] - delta;
        }
    }
    // Registration breaks ties, so that equal cooldowns keep their order from one firing to the
    // next.
    std::ranges::sort(due_, {}, [this](TickId id) {
        return std::pair(remaining_[books_[id].position].value, books_[id].registration);
    });
}

void TickRegistry::cool_listed(Seconds delta, bool paused) {
    is_settled_ = !paused && due_.empty();
    for (const TickId id : in_slots_) {
        cool_if_on_interval(id);
        is_settled_ = is_settled_ && !functions_[id].has_cooled;
        if (paused && functions_[id].is_cooling()) {
            note_pause(id);
        }
    }
    for (const TickId id : due_) {
        // The overshoot is credited, so that an interval does not drift.
        Seconds& remaining = remaining_[books_[id].position];
        remaining = functions_[id].interval - (delta - remaining);
        functions_[id].state = TickState::Cooling;
    }
}

bool TickRegistry::repeat_frame(Seconds delta) {
    if (!is_settled_ ||
        std::ranges::any_of(remaining_, [&](Seconds left) { return is_due(left, delta); })) {
        return false;
    }
    for (Seconds& remaining : remaining_) {
        remaining = remaining - delta;
    }
    return true;
}

void TickRegistry::cool_if_on_interval(TickId id) {
    if (functions_[id].interval > Seconds{0}) {
        start_cooling(id);
    }
}

std::vector<TickId> TickRegistry::take_late() {
    std::vector<TickId> late;
    for (std::size_t join = 0; join < joined_.size(); ++join) {
        const TickId id = joined_[join];
        if (functions_[id].is_enabled() && books_[id].join == join) {
            late.push_back(id);
        }
    }
    joined_.clear();
    return late;
}

Seconds TickRegistry::time_since_last_run(TickId id, const Clocks& clocks) {
    const Instant now = functions_[id].when_paused ? clocks.unpaused : clocks.game;
    const std::optional<Instant> last_run = std::exchange(books_[id].last_run, now);
    return last_run ? now - *last_run : clocks.delta;
}

}  // namespace ticksim
