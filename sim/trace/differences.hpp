#pragma once

#include <array>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "sim/model/frame_clock.hpp"
#include "sim/trace/rows.hpp"

namespace ticksim {

// What a line of a diff is about, so that a report can point into the scenario.
struct ChangedThing {
    RowKind kind{};
    std::string aspect;  // The key of a fact, or "count", "order" or "name".
    std::optional<Action> action;
    std::string name;  // Empty if it concerns the whole world.

    auto operator<=>(const ChangedThing&) const = default;
};

// How often something is in the old trace, and in the new.
using OldAndNewCount = std::array<std::uint64_t, 2>;
using CountsByName = std::unordered_map<std::string, OldAndNewCount>;

// Compares rows, and puts their differences into few words: one line for a topic however many
// frames it differs in, and one line for all the copies of an actor.
class Differences {
public:
    // `clock` gives each frame's time, if the scenario is known and uses seconds.
    explicit Differences(const FrameClock& clock) : clock_(clock) {}

    // What follows is of this frame. 0 stands for the whole run.
    void start_frame(FrameNumber frame) { frame_ = frame; }

    // Both are of one kind, unless they are of the whole run.
    void compare(const TraceRows& before, const TraceRows& after);

    // A frame can have a million ticks, so these are not made into rows.
    void compare_ticks(const RecordedFrame::Ticks& before, const RecordedFrame::Ticks& after,
                       const Names& names);

    // In place of compare_ticks(), where a frame's ticks on both sides are those last compared.
    void repeat_ticks();

    void add_lone_frame(bool is_new);
    void add_rename(const std::string& name, const std::string& sentence);

    // Counts the differences met so far, in every frame.
    std::size_t count() const { return count_; }

    // The totals of ticks go by their name, and those of events by their row's `rest`.
    void tell(const CountsByName& totals, std::vector<std::string>& lines,
              std::vector<ChangedThing>& things) const;

private:
    struct Difference {
        ChangedThing thing;
        std::string rest;
        std::string sentence;  // How it showed in its first frame.
        FrameNumber first_frame = 0;
        FrameNumber last_frame = 0;
        FrameNumber frames = 0;
    };

    void add(const TraceRow& row, std::string_view aspect, const std::string& sentence);
    void count_again(std::size_t place);
    void compare_clocks(const TraceRow& was, const TraceRow& now);
    void add_moved_ticks(const RecordedFrame::Ticks& after, const Pairing& pairing,
                         const Names& names);
    void compare_order(const TraceRows& after, const Pairing& pairing);
    void compare_facts(const TraceRow& was, const TraceRow& now);
    void add_lone_row(const TraceRow& row, bool is_new);
    std::string line_for(const Difference& difference, const CountsByName& totals) const;

    const FrameClock& clock_;
    FrameNumber frame_ = 0;
    std::size_t count_ = 0;
    std::vector<Difference> all_;  // In the order first seen.

    std::unordered_map<std::uint64_t, std::size_t> places_;  // By a hash of thing and `rest`.

    std::array<std::string, 2> deltas_;  // Of the frame, old and new.
    bool time_has_a_cause_ = false;
    FrameNumber ticks_moved_in_ = 0;  // The last such frame.
    std::vector<std::size_t> of_last_ticks_;
};

// What a row is called on a page or in a line: "Radar", "the event 'pause'".
std::string label_of(const TraceRow& row);

// What a fact is called: "dt", "from frame", "wrongly removed".
std::string label_of(const Fact& fact);

}  // namespace ticksim
