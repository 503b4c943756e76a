// What runs after a set time without being a tick function: timers, and Blueprint delays.
#pragma once

#include <functional>
#include <unordered_map>
#include <vector>

#include "sim/engine/tick/luck.hpp"
#include "sim/engine/tick/reason_recorder.hpp"
#include "sim/engine/tick/sparse_array.hpp"
#include "sim/model/scenario.hpp"

namespace ticksim {

// The engine's timer manager (T9). A life span runs here too, under the id of its actor's own tick.
//
// Running timers form a binary heap on their expiry. Timers with equal expiries fire in whatever
// order the heap has left them, so every push and removal is made as the engine makes it, and a
// cleared timer stays in the heap until it reaches the top.
class Timers {
public:
    Timers(const Scenario& scenario, Luck& luck, ReasonRecorder& recorder);

    void grow_to(std::size_t tick_count) { declared_.grow_to(tick_count); }
    void begin_frame() { step_is_over_ = false; }

    // Restarts one that is running or paused; a `next_tick` timer gains one more call.
    void start(ObjectId id, const TimerSettings& settings);

    // Each says whether anything changed.
    bool clear(ObjectId id);
    bool pause(ObjectId id);
    bool resume(ObjectId id);

    // For a timer whose actor is destroyed. It stays until it is due, and then goes without a call.
    void abandon(ObjectId id);

    // None unless it is running or paused.
    std::optional<Seconds> time_left(ObjectId id) const;

    // False only if the next step is sure to fire none.
    bool may_fire(Seconds delta) const;

    // The Timers step. `call` may start, clear and pause timers, the one being called included.
    void run_step(Seconds delta, const std::function<void(ObjectId)>& call);

    // Records why a timer of a living actor has no call in this frame.
    void record_skip(ObjectId id, bool game_is_paused);

private:
    enum class Handle : std::uint32_t {};
    enum class Status : std::uint8_t { Pending, Active, Executing, Paused, Cleared };

    // One start of a timer.
    struct Timer {
        ObjectId id{};
        std::uint32_t generation = 0;
        Seconds rate;
        bool loop = false;
        bool max_once_per_frame = false;
        Status status{};
        std::uint32_t position = 0;   // In the heap, or among the pending.
        std::uint32_t tie_break = 0;  // 0 unless the run is shuffled.
        double time = 0;              // Its expiry; while it is pending or paused, the time left.
    };

    // What is kept for each timer of the scenario.
    struct Declared {
        std::optional<Handle> latest;
        std::uint32_t generation = 0;  // abandon() moves it on, so earlier starts get no call.
        SkipReason why_stopped = SkipReason::NotStarted;
    };

    Handle allocate(const Timer& timer);
    void release(Handle handle);
    void stop(ObjectId id, SkipReason why);
    void schedule(Handle handle);
    bool is_abandoned(const Timer& timer) const;
    void fire(Handle handle, const std::function<void(ObjectId)>& call);

    bool is_earlier(std::size_t position, std::size_t other) const;
    void swap_in_heap(std::size_t position, std::size_t other);
    void push(Handle handle);
    void rise(std::size_t position);
    void take_out(std::size_t position);

    const Scenario& scenario_;
    Luck& luck_;
    ReasonRecorder& recorder_;
    Instant clock_;
    bool step_is_over_ = false;

    IdVector<ObjectId, Declared> declared_;
    IdVector<Handle, Timer> timers_;
    std::vector<Handle> unused_;
    std::vector<Handle> heap_;
    SparseArray<Handle> pending_;  // Those that get their expiry at the end of the Timers step.
};

// Blueprint's Delay nodes: the engine's latent action manager.
//
// An actor or component that has started a delay is *listed*. Its delays count down once a frame:
// right after its own tick if it ticks, and otherwise in the Latent step. So a delay of 0 that an
// actor starts in its tick resumes in the same frame, before the next actor ticks.
class Delays {
public:
    // Runs what follows a Delay node. It may start delays and destroy actors.
    using Resume = std::function<void(ObjectId delay)>;

    Delays(const Scenario& scenario, Luck& luck, ReasonRecorder& recorder)
        : scenario_(scenario), luck_(luck), recorder_(recorder) {}

    void begin_frame(FrameNumber frame) { frame_ = frame; }

    // Says whether anything changed.
    bool start(ObjectId delay);

    // For an actor or component that is destroyed. Its delays never resume.
    void abandon(ObjectId owner);

    bool has_any_listed() const { return !owners_.empty(); }
    bool is_listed(ObjectId owner) const { return owners_.contains(owner); }

    // Counts a listed owner's delays down, unless that has been done in this frame.
    void update(ObjectId owner, Seconds delta, const Resume& resume);

    void run_latent_step(Seconds delta, const Resume& resume);

    // Records why a delay of a living actor has not resumed in this frame.
    void record_skip(ObjectId delay, bool game_is_paused);

private:
    struct Owner {
        SparseArray<ObjectId> waiting;
        FrameNumber last_update = 0;
        bool is_destroyed = false;
    };

    void run_latent_slot(std::uint32_t slot, Seconds delta, const Resume& resume);

    const Scenario& scenario_;
    Luck& luck_;
    ReasonRecorder& recorder_;
    FrameNumber frame_ = 0;
    SparseArray<ObjectId> listed_;
    std::unordered_map<ObjectId, Owner> owners_;       // Those that are listed.
    std::unordered_map<ObjectId, Seconds> time_left_;  // Of the delays that are waiting.
};

}  // namespace ticksim
