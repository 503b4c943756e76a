#pragma once

#include <deque>
#include <functional>
#include <map>
#include <vector>

#include "tests/properties/plain/level.hpp"
#include "tests/properties/plain/plain.hpp"
#include "tests/properties/plain/slots.hpp"

namespace plain {

// T9 and C1. An actor's own id stands for its life span.
class TimerManager {
public:
    TimerManager(const Level& level, Branches& branches) : level_(level), branches_(branches) {}

    void start(Id id);
    void clear(Id id);
    void pause(Id id);
    void resume(Id id);

    void begin_frame() { has_stepped_ = false; }
    void step(float delta, const std::function<bool(Id)>& is_alive,
              const std::function<void(Id)>& call);

private:
    enum class State { Waiting, Active, Calling, Paused, Dead };

    // One start of a timer. Starting it again makes another, which is how a dead entry stays in the
    // heap.
    struct Entry {
        Id id = 0;
        State state = State::Dead;
        double seconds = 0;  // Its expiry, or while it waits or is paused its first delay.
    };

    void schedule(std::size_t entry);
    void fire(std::size_t entry, const std::function<bool(Id)>& is_alive,
              const std::function<void(Id)>& call);

    bool is_earlier(std::size_t position, std::size_t other) const;
    void push(std::size_t entry);
    void rise(std::size_t position);
    void take_out(std::size_t position);

    const Level& level_;
    Branches& branches_;
    std::deque<Entry> entries_{Entry{}};  // The first stands for timers that were never started.
    std::map<Id, std::size_t> latest_;
    std::vector<std::size_t> heap_;
    Slots waiting_;
    double clock_ = 0;
    bool has_stepped_ = false;
};

}  // namespace plain
