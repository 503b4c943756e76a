#pragma once

#include <functional>
#include <vector>

#include "tests/properties/plain/level.hpp"
#include "tests/properties/plain/plain.hpp"

namespace plain {

struct Cooldown {
    Id id = 0;
    float seconds = 0;
};

// The line of cooling functions, and the inbox of those that wait to be filed into it (T3).
class Cooldowns {
public:
    explicit Cooldowns(Branches& branches) : branches_(branches) {}

    void post(Id id, float cooldown) { inbox_.push_back({id, cooldown}); }

    // Changes the cooldown of a function that is in the inbox. Says whether it is.
    bool repost(Id id, float cooldown);

    void withdraw(Id id);

    // Empties the inbox into the line, and returns what it held.
    std::vector<Cooldown> file();

    // Takes those that are due out of the line, each with the total of the gaps up to it.
    std::vector<Cooldown> count_down(float delta);

    // Takes those that tick when paused out of the line, likewise (T8).
    std::vector<Cooldown> take_out(const std::function<bool(Id)>& ticks_when_paused);

private:
    void remove_from_line(std::size_t position);

    Branches& branches_;
    std::vector<Cooldown> line_;  // Each holds its gap to the one before.
    std::vector<Cooldown> inbox_;
};

}  // namespace plain
