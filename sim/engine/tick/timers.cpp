#include "sim/engine/tick/timers.hpp"

#include <algorithm>
#include <cassert>
#include <limits>
#include <numeric>

#include "sim/model/limits.hpp"

namespace ticksim {

Timers::Timers(const Scenario& scenario, Luck& luck, ReasonRecorder& recorder)
    : scenario_(scenario), luck_(luck), recorder_(recorder), declared_(scenario.ticks.size()) {}

Timers::Handle Timers::allocate(const Timer& timer) {
    if (unused_.empty()) {
        enforce(limits::kTimers, timers_.size() + 1, scenario_.ticks[timer.id].place);
        return timers_.add(timer);
    }
    const Handle handle = unused_.back();
    unused_.pop_back();
    timers_[handle] = timer;
    return handle;
}

void Timers::release(Handle handle) {
    assert(declared_[timers_[handle].id].latest != handle);
    unused_.push_back(handle);
}

void Timers::start(ObjectId id, const TimerSettings& settings) {
    const std::optional<Handle> latest = declared_[id].latest;
    // Nothing could reach a paused next-tick timer once there is a later one.
    const bool restarts =
        latest && (!settings.next_tick || timers_[*latest].status == Status::Paused);
    if (restarts) {
        stop(id, SkipReason::Cleared);
    }
    const Handle handle = allocate({
        .id = id,
        .generation = declared_[id].generation,
        .rate = settings.rate,
        .loop = settings.loop,
        .max_once_per_frame = settings.max_once_per_frame,
        .tie_break =
            static_cast<std::uint32_t>(luck_.pick(std::numeric_limits<std::uint32_t>::max())),
        .time = settings.first_delay.value,
    });
    declared_[id].latest = handle;
    if (settings.next_tick) {
        timers_[handle].time = clock_.value;
        push(handle);
    } else {
        schedule(handle);
    }
    if (scenario_.ticks[id].kind == ObjectKind::Timer) {
        recorder_.change(restarts ? ChangeKind::Restarted : ChangeKind::Started, id);
    }
}

// Turns the time that a timer has left into an expiry, now or at the end of the Timers step. Either
// way, the frame that starts a timer never counts towards it.
void Timers::schedule(Handle handle) {
    Timer& timer = timers_[handle];
    if (step_is_over_) {
        timer.time += clock_.value;
        push(handle);
    } else {
        timer.status = Status::Pending;
        timer.position = pending_.add(handle);
    }
}

void Timers::stop(ObjectId id, SkipReason why) {
    const Handle handle = *std::exchange(declared_[id].latest, std::nullopt);
    declared_[id].why_stopped = why;
    Timer& timer = timers_[handle];
    const Status status = std::exchange(timer.status, Status::Cleared);
    if (status == Status::Pending) {
        pending_.remove(timer.position);
    }
    // An active timer is released when it reaches the top of the heap, and an executing one when
    // its call returns.
    if (status == Status::Pending || status == Status::Paused) {
        release(handle);
    }
}

bool Timers::clear(ObjectId id) {
    if (!declared_[id].latest) {
        return false;
    }
    stop(id, SkipReason::Cleared);
    if (scenario_.ticks[id].kind == ObjectKind::Timer) {
        recorder_.change(ChangeKind::Cleared, id);
    }
    return true;
}

bool Timers::pause(ObjectId id) {
    const std::optional<Handle> handle = declared_[id].latest;
    if (!handle || timers_[*handle].status == Status::Paused) {
        return false;
    }
    // A copy takes over, since a call of the original may be under way.
    Timer paused = timers_[*handle];
    if (paused.status == Status::Active) {
        take_out(paused.position);
        timers_[*handle].status = Status::Paused;
    }
    paused.time -= paused.status == Status::Pending ? 0 : clock_.value;
    paused.status = Status::Paused;
    stop(id, SkipReason::TimerPaused);
    declared_[id].latest = allocate(paused);
    recorder_.change(ChangeKind::TimerPaused, id);
    return true;
}

bool Timers::resume(ObjectId id) {
    const std::optional<Handle> handle = declared_[id].latest;
    if (!handle || timers_[*handle].status != Status::Paused) {
        return false;
    }
    schedule(*handle);
    recorder_.change(ChangeKind::TimerResumed, id);
    return true;
}

void Timers::abandon(ObjectId id) {
    Declared& declared = declared_[id];
    if (declared.latest && timers_[*declared.latest].status == Status::Paused) {
        stop(id, SkipReason::Destroyed);
    }
    declared = {.generation = declared.generation + 1};
}

bool Timers::is_abandoned(const Timer& timer) const {
    return timer.generation != declared_[timer.id].generation;
}

bool Timers::may_fire(Seconds delta) const {
    return !heap_.empty() && (timers_[heap_.front()].status == Status::Cleared ||
                              (clock_ + delta).value > timers_[heap_.front()].time);
}

void Timers::run_step(Seconds delta, const std::function<void(ObjectId)>& call) {
    clock_ = clock_ + delta;
    while (may_fire(Seconds{0})) {
        const Handle handle = heap_.front();
        take_out(0);
        if (timers_[handle].status == Status::Cleared || is_abandoned(timers_[handle])) {
            release(handle);
        } else {
            fire(handle, call);
        }
    }
    step_is_over_ = true;
    for (std::uint32_t slot = 0; slot < pending_.slot_count(); ++slot) {
        if (pending_.is_taken(slot)) {
            schedule(pending_[slot]);
        }
    }
    pending_.clear();
}

void Timers::fire(Handle handle, const std::function<void(ObjectId)>& call) {
    timers_[handle].status = Status::Executing;
    const Timer timer = timers_[handle];
    if (!timer.loop) {
        if (declared_[timer.id].latest == handle) {
            stop(timer.id, SkipReason::Finished);
        }
        release(handle);
        call(timer.id);
        return;
    }
    // The cap only keeps the count an integer: the limit on calls ends such a frame first.
    const double overdue = (clock_.value - timer.time) / double{timer.rate.value};
    const auto calls = static_cast<std::uint64_t>(std::min(overdue, 1e18)) + 1;
    for (std::uint64_t made = 0; made < (timer.max_once_per_frame ? 1 : calls); ++made) {
        call(timer.id);
        if (timers_[handle].status != Status::Executing || is_abandoned(timer)) {
            release(handle);
            return;
        }
    }
    timers_[handle].time += double{static_cast<float>(calls) * timer.rate.value};
    push(handle);
}

std::optional<Seconds> Timers::time_left(ObjectId id) const {
    if (!declared_[id].latest) {
        return std::nullopt;
    }
    const Timer& timer = timers_[*declared_[id].latest];
    return narrow_seconds(timer.status == Status::Active ? timer.time - clock_.value : timer.time);
}

void Timers::record_skip(ObjectId id, bool game_is_paused) {
    const Declared& declared = declared_[id];
    if (!declared.latest) {
        recorder_.skip(id, declared.why_stopped);
    } else if (timers_[*declared.latest].status == Status::Paused) {
        recorder_.skip(id, SkipReason::TimerPaused, time_left(id));
    } else {
        recorder_.skip(id, game_is_paused ? SkipReason::GamePaused : SkipReason::NotDue,
                       time_left(id));
    }
}

bool Timers::is_earlier(std::size_t position, std::size_t other) const {
    const Timer& a = timers_[heap_[position]];
    const Timer& b = timers_[heap_[other]];
    return a.time < b.time || (a.time == b.time && a.tie_break < b.tie_break);
}

void Timers::swap_in_heap(std::size_t position, std::size_t other) {
    std::swap(heap_[position], heap_[other]);
    std::swap(timers_[heap_[position]].position, timers_[heap_[other]].position);
}

void Timers::push(Handle handle) {
    timers_[handle].status = Status::Active;
    timers_[handle].position = static_cast<std::uint32_t>(heap_.size());
    heap_.push_back(handle);
    rise(heap_.size() - 1);
}

void Timers::rise(std::size_t position) {
    for (; position > 0 && is_earlier(position, (position - 1) / 2);
         position = (position - 1) / 2) {
        swap_in_heap(position, (position - 1) / 2);
    }
}

void Timers::take_out(std::size_t position) {
    assert(timers_[heap_[position]].position == position);
    swap_in_heap(position, heap_.size() - 1);
    heap_.pop_back();
    std::size_t at = position;
    for (std::size_t child = 2 * at + 1; child < heap_.size(); child = 2 * at + 1) {
        if (child + 1 < heap_.size() && !is_earlier(child, child + 1)) {
            ++child;
        }
        if (!is_earlier(child, at)) {
            break;
        }
        swap_in_heap(child, at);
        at = child;
    }
    if (position < heap_.size()) {
        rise(position);
    }
}

bool Delays::start(ObjectId delay) {
    const DelaySettings& settings = scenario_.ticks[delay].delay;
    const auto [left, is_new] = time_left_.try_emplace(delay, settings.duration);
    if (!is_new) {
        left->second = settings.retriggerable ? settings.duration : left->second;
        recorder_.change(settings.retriggerable ? ChangeKind::Restarted : ChangeKind::StartIgnored,
                         delay);
        return settings.retriggerable;
    }
    const auto [owner, is_newly_listed] = owners_.try_emplace(settings.owner);
    if (is_newly_listed) {
        listed_.add(settings.owner);
    }
    owner->second.waiting.add(delay);
    recorder_.change(ChangeKind::Started, delay);
    return true;
}

void Delays::abandon(ObjectId owner) {
    const auto listed = owners_.find(owner);
    if (listed == owners_.end()) {
        return;
    }
    std::vector<ObjectId> waiting;
    listed->second.waiting.copy_to(waiting);
    for (const ObjectId delay : waiting) {
        time_left_.erase(delay);
    }
    // It keeps its slot among the listed until the Latent step comes to it.
    listed->second.waiting.clear();
    listed->second.is_destroyed = true;
}

void Delays::update(ObjectId owner, Seconds delta, const Resume& resume) {
    Owner& listed = owners_.at(owner);
    if (std::exchange(listed.last_update, frame_) == frame_) {
        return;
    }
    std::vector<ObjectId> finished;
    for (std::uint32_t slot = 0; slot < listed.waiting.slot_count(); ++slot) {
        if (!listed.waiting.is_taken(slot)) {
            continue;
        }
        const ObjectId delay = listed.waiting[slot];
        Seconds& left = time_left_.at(delay);
        left = left - delta;
        if (left <= Seconds{0}) {
            finished.push_back(delay);
            time_left_.erase(delay);
            listed.waiting.remove(slot);
        }
    }
    for (const ObjectId delay : finished) {
        if (!listed.is_destroyed) {
            resume(delay);
        }
    }
}

void Delays::run_latent_step(Seconds delta, const Resume& resume) {
    std::uint32_t slot = 0;
    if (luck_.is_shuffled()) {
        std::vector<std::uint32_t> slots(listed_.slot_count());
        std::iota(slots.begin(), slots.end(), 0U);
        luck_.arrange<std::uint32_t>(slots);
        for (; slot < slots.size(); ++slot) {
            run_latent_slot(slots[slot], delta, resume);
        }
    }
    // A resumption may list another owner further on, which this step then reaches too.
    for (; slot < listed_.slot_count(); ++slot) {
        run_latent_slot(slot, delta, resume);
    }
}

void Delays::run_latent_slot(std::uint32_t slot, Seconds delta, const Resume& resume) {
    if (!listed_.is_taken(slot)) {
        return;
    }
    const ObjectId owner = listed_[slot];
    update(owner, delta, resume);
    if (owners_.at(owner).waiting.empty()) {
        owners_.erase(owner);
        listed_.remove(slot);
    }
}

void Delays::record_skip(ObjectId delay, bool game_is_paused) {
    const auto left = time_left_.find(delay);
    if (left == time_left_.end()) {
        recorder_.skip(delay, SkipReason::NotStarted);
        return;
    }
    const bool has_counted = owners_.at(scenario_.ticks[delay].delay.owner).last_update == frame_;
    recorder_.skip(delay,
                   game_is_paused && !has_counted ? SkipReason::GamePaused : SkipReason::NotDue,
                   left->second);
}

}  // namespace ticksim
