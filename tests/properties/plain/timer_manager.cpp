#include "tests/properties/plain/timer_manager.hpp"

#include <algorithm>

namespace plain {

void TimerManager::start(Id id) {
    const Part& timer = level_.parts[id];
    if (!timer.next_tick) {
        clear(id);
    }
    const std::size_t entry = latest_[id] = entries_.size();
    if (timer.next_tick) {
        entries_.push_back({.id = id, .seconds = clock_});
        push(entry);
    } else {
        entries_.push_back(
            {.id = id, .seconds = timer.role == Role::Actor ? timer.life_span : timer.first_delay});
        schedule(entry);
    }
}

void TimerManager::clear(Id id) {
    waiting_.leave(latest_[id]);
    entries_[latest_[id]].state = State::Dead;
}

void TimerManager::pause(Id id) {
    const std::size_t index = latest_[id];
    Entry& entry = entries_[index];
    switch (entry.state) {
        case State::Waiting:
            waiting_.leave(index);
            entry.state = State::Paused;
            break;
        case State::Active:
            ++branches_["an active timer is paused"];
            take_out(static_cast<std::size_t>(std::ranges::find(heap_, index) - heap_.begin()));
            entry.seconds -= clock_;
            entry.state = State::Paused;
            break;
        case State::Calling:
            ++branches_["a timer is paused in its own call"];
            entry.seconds -= clock_;
            entry.state = level_.parts[id].loop ? State::Paused : State::Dead;
            break;
        case State::Paused:
        case State::Dead:
            break;
    }
}

void TimerManager::resume(Id id) {
    if (entries_[latest_[id]].state == State::Paused) {
        ++branches_["a timer is resumed"];
        schedule(latest_[id]);
    }
}

void TimerManager::schedule(std::size_t entry) {
    if (has_stepped_) {
        entries_[entry].seconds += clock_;
        push(entry);
    } else {
        entries_[entry].state = State::Waiting;
        waiting_.join(entry);
    }
}

void TimerManager::step(float delta, const std::function<bool(Id)>& is_alive,
                        const std::function<void(Id)>& call) {
    clock_ += delta;
    while (!heap_.empty()) {
        const std::size_t root = heap_[0];
        const bool is_dead = entries_[root].state == State::Dead;
        if (!is_dead && clock_ <= entries_[root].seconds) {
            break;
        }
        take_out(0);
        if (is_dead) {
            ++branches_["a dead entry leaves the heap"];
        } else {
            fire(root, is_alive, call);
        }
    }
    has_stepped_ = true;
    for (const std::size_t entry : std::exchange(waiting_, {}).in_order()) {
        schedule(entry);
    }
}

void TimerManager::fire(std::size_t entry, const std::function<bool(Id)>& is_alive,
                        const std::function<void(Id)>& call) {
    Entry& fired = entries_[entry];
    const Part& timer = level_.parts[fired.id];
    if (!heap_.empty() && entries_[heap_[0]].seconds == fired.seconds) {
        ++branches_["timers with equal expiries"];
    }
    const int calls =
        timer.loop ? static_cast<int>((clock_ - fired.seconds) / timer.seconds) + 1 : 1;
    const auto goes_on = [&] { return fired.state == State::Calling && is_alive(fired.id); };
    fired.state = State::Calling;
    for (int made = 0; made < (timer.max_once_per_frame ? 1 : calls) && goes_on(); ++made) {
        call(fired.id);
    }
    if (timer.loop && goes_on()) {
        fired.seconds += static_cast<float>(calls) * timer.seconds;
        push(entry);
    } else if (fired.state == State::Calling) {
        fired.state = State::Dead;
    }
}

bool TimerManager::is_earlier(std::size_t position, std::size_t other) const {
    return entries_[heap_[position]].seconds < entries_[heap_[other]].seconds;
}

void TimerManager::push(std::size_t entry) {
    entries_[entry].state = State::Active;
    heap_.push_back(entry);
    rise(heap_.size() - 1);
}

void TimerManager::rise(std::size_t position) {
    for (; position > 0 && is_earlier(position, (position - 1) / 2);
         position = (position - 1) / 2) {
        std::swap(heap_[position], heap_[(position - 1) / 2]);
    }
}

void TimerManager::take_out(std::size_t position) {
    heap_.at(position) = heap_.back();
    heap_.pop_back();
    for (std::size_t at = position; 2 * at + 1 < heap_.size();) {
        const std::size_t left = 2 * at + 1;
        const std::size_t earlier =
            left + 1 == heap_.size() || is_earlier(left, left + 1) ? left : left + 1;
        if (!is_earlier(earlier, at)) {
            break;
        }
        std::swap(heap_[at], heap_[earlier]);
        at = earlier;
    }
    if (position < heap_.size()) {
        rise(position);
    }
}

}  // namespace plain
