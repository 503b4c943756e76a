#pragma once

#include <unordered_map>

#include "sim/trace/diff/differences.hpp"
#include "sim/trace/diff/luck_judge.hpp"
#include "sim/trace/diff/renames.hpp"
#include "sim/trace/recorded.hpp"

namespace ticksim {

// Compares two traces a frame at a time, and logs how they differ.
class FrameDiffer {
public:
    // With `luck`, it passes over the changes of order that luck allows.
    FrameDiffer(const Names& names, LuckJudge* luck, DifferenceLog& differences)
        : names_(names), luck_(luck), differences_(differences), digester_(names) {}

    // Show it every frame of both traces, shared or not, so that its totals are the whole run's.
    void count(TraceSide side, const Frame& frame);

    // Two frames of the same number.
    void compare(const RecordedFrame& before, const RecordedFrame& after);

    // After the last frame: gives each difference in a count its totals.
    void add_totals();

private:
    using Counts = std::array<std::uint64_t, 2>;  // By TraceSide.

    struct EventTotals {
        Counts counts{};
        std::optional<DifferenceKey> topic;  // Once it has differed.
        std::string label;
    };

    template <class Record>
    bool needs_items(std::string_view list, const std::vector<Record>& was,
                     const std::optional<Digest>& old_digest, const std::vector<Record>& now,
                     const std::optional<Digest>& new_digest);
    void report(const DifferenceKey& topic, std::string_view sentence);
    void report_event(const EventRecord& event, bool is_new);
    void compare_clocks(const Frame& was, const Frame& now);
    void compare_events(const Frame& was, const Frame& now, bool ticks_are_reordered);
    void compare_cycles(const Frame& was, const Frame& now, bool ticks_are_reordered);
    void compare_removals(const Frame& was, const Frame& now);
    std::vector<RemovalRecord> without_luck(const std::vector<RemovalRecord>& removals) const;

    const Names& names_;
    LuckJudge* luck_;
    DifferenceLog& differences_;
    Digester digester_;
    FrameNumber frame_ = 0;
    bool time_has_a_cause_ = false;
    IdVector<TickId, Counts> tick_totals_;
    std::unordered_map<std::uint64_t, EventTotals> event_totals_;  // By the hash of the event.
};

}  // namespace ticksim
