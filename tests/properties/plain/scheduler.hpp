#pragma once

#include <functional>
#include <optional>
#include <set>
#include <vector>

#include "tests/properties/plain/cooldowns.hpp"
#include "tests/properties/plain/level.hpp"
#include "tests/properties/plain/plain.hpp"
#include "tests/properties/plain/slots.hpp"

namespace plain {

// Numbers the steps of a frame in their order. Each round of NewlySpawned is a step of its own.
constexpr int rank_of(Step step, int round = 0) { return step * 1000 + round; }

// The tick functions: T3 to T8. It adds turns and cycles to the frame that it is given.
class Scheduler {
public:
    using Run = std::function<void(Id)>;

    Scheduler(Level& level, Frame& frame, Branches& branches)
        : level_(level),
          frame_(frame),
          branches_(branches),
          functions_(level.parts.size()),
          cooldowns_(branches) {}

    void register_function(Id id);
    void unregister(Id id);
    void enable(Id id);
    void disable(Id id);
    void restart(Id id);
    void run_mesh_code(Id id);
    void set_high_priority(Id id, bool high);

    // An unpaused frame.
    void plan();
    void run_group(Step group, const Run& run, int round = 0);
    void visit_late(Step earliest);
    void run_newly_spawned(const Run& run);

    void run_paused(const Run& run);

    // Call it as the function runs. `now` is the clock that it follows.
    float take_dt(Id id, double now);

private:
    struct Function {
        bool destroyed = false;
        bool registered = false;
        bool enabled = false;
        bool enabled_before_play = false;
        bool ready = false;
        bool has_cooled = false;
        std::optional<double> last_ran;
        std::set<std::size_t> joined_in;  // This frame's turns that enabled it.
    };

    struct Task {
        Id id = 0;
        Step group = PrePhysics;
        Step end = PrePhysics;
        bool high = false;
        std::set<std::size_t> waits;  // Tasks.
        std::set<std::size_t> after;  // Turns.
        bool done = false;
    };

    void post(Id id, float cooldown);
    void leave_slot_to_cool(Id id);
    void post_again(const Cooldown& due);
    void switch_off(Id id);
    void withdraw(Id id);
    void file();
    void visit(Id id, Step earliest);
    Step end_group_of(const Task& task) const;

    Level& level_;
    Frame& frame_;
    Branches& branches_;
    std::vector<Function> functions_;
    Slots slots_;
    Slots late_;
    Cooldowns cooldowns_;
    bool joining_is_late_ = false;
    std::set<Id> visited_;
    std::set<Id> under_way_;
    std::vector<Task> tasks_;
};

}  // namespace plain
