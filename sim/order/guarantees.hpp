#pragma once

#include <cassert>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "sim/base/strong_components.hpp"
#include "sim/model/frame.hpp"
#include "sim/model/groups.hpp"
#include "sim/model/reasons.hpp"
#include "sim/model/scenario.hpp"
#include "sim/order/reachability.hpp"

namespace ticksim {

// The part of a frame's plan that the engine promises (T11). The engine ignores one edge of each
// cycle, and which one is luck, so this keeps only what is true whichever edge that is.
// Each list has an entry for each of Reasons::visits.
struct PromisedPlan {
    Graph waits;  // The waits that lie on no cycle.
    std::vector<TickGroup> earliest_start;
    std::vector<TickGroup> latest_end;  // The group after which it is sure to be over.
};

inline constexpr std::uint32_t kNoIndex = ~0U;

// `visit_of` gives each function's place in Reasons::visits, or kNoIndex.
PromisedPlan promised_plan(const Reasons& reasons,
                           const IdVector<ObjectId, std::uint32_t>& visit_of);

struct TickPair {
    ObjectId earlier{};
    ObjectId later{};
};

// One link of the chain that guarantees an order.
struct OrderLink {
    TickPair ticks;
    bool by_step = false;  // Otherwise the later one waited for the earlier, or was made to join.
    Step earlier_ends{};
    Step later_starts{};
};

// The steps that something may run in. Both ends are included.
struct StepRange {
    StepRank start = 0;
    StepRank end = 0;

    bool operator==(const StepRange&) const = default;
};

// Of a tick to which another legal order of the frame could give another step (T11).
struct UncertainStep {
    StepRange range;
    bool waits_may_differ = false;  // Of a delay: it may even come before its owner.
    bool joiner_may_differ = false;
    ObjectId culprit{};  // The tick whose place in the frame, or whose running at all, decides.

    bool operator==(const UncertainStep&) const = default;
};

using UncertainSteps = std::map<ObjectId, UncertainStep>;

// Tells guaranteed order from luck in one frame (T11). An order is guaranteed if a chain of links
// leads from the one tick to the other, where a link is a wait, or one tick ending in an earlier
// step than the other starts in. With Gun depending on Hero in PrePhysics, and Hud in PostPhysics,
// Hero is guaranteed before both; a second actor in PrePhysics is guaranteed only before Hud.
//
// Ask only about what had a turn in the frame. A timer or a delay stands for its first call.
class Guarantees {
public:
    explicit Guarantees(std::size_t tick_count);

    void grow_to(std::size_t tick_count) {
        visit_of_.grow_to(tick_count, kNoIndex);
        turn_of_.grow_to(tick_count, kNoIndex);
    }

    // FrameView finds the uncertain steps, and reads a frame again with them.
    void read(const Scenario& scenario, const Reasons& reasons, UncertainSteps uncertain = {});

    bool has_turn(ObjectId tick) const { return turn_of_[tick] != kNoIndex; }
    StepRange range_of(ObjectId tick) const {
        return {turns_[turn_of(tick)].narrowed_start, turns_[turn_of(tick)].end};
    }

    // Null if its step is certain.
    const UncertainStep* uncertain_step_of(ObjectId tick) const {
        const auto found = uncertain_.find(tick);
        return found == uncertain_.end() ? nullptr : &found->second;
    }

    bool is_guaranteed(ObjectId earlier, ObjectId later) const {
        const std::uint32_t first = turn_of(earlier);
        const std::uint32_t second = turn_of(later);
        return first < turns_[second].first_unordered &&
               (turns_[first].narrowed_end < turns_[second].narrowed_start ||
                waits_.waits_for(second, first));
    }

    // Its place in Reasons::turns.
    std::uint32_t turn_of(ObjectId tick) const {
        assert(turn_of_[tick] != kNoIndex);
        return turn_of_[tick];
    }

    // No turn from this one on is guaranteed to come before `tick`, so a search for those that are
    // can start here. In a crowd of ticks that share a group, that passes over the whole crowd.
    std::uint32_t first_turn_not_ordered_before(ObjectId tick) const {
        return turns_[turn_of(tick)].first_unordered;
    }

    // The last step that it could still be running in, going by its own groups.
    Step latest_end_of(ObjectId tick) const;

    // For each of `later` that is not guaranteed to follow all of `earlier`, one such pair, in the
    // order of `later`.
    std::vector<TickPair> find_luck(std::span<const ObjectId> earlier,
                                    std::span<const ObjectId> later) const;

    // Empty if the order is not guaranteed.
    std::vector<OrderLink> chain(ObjectId earlier, ObjectId later) const;

    // Whether `other`, some of this frame's ticks in another order, breaks no guarantee.
    bool allows(std::span<const TickRecord> other) const;

private:
    // The steps within which one turn is sure to run.
    struct StepRangeOfTurn {
        ObjectId tick{};
        StepRank start = 0;  // By its own groups, it starts no earlier than this
        StepRank end = 0;    // and ends no later than this.

        // The same, narrowed by the turns that it waits for and by those that wait for it.
        StepRank narrowed_start = 0;
        StepRank narrowed_end = 0;

        std::uint32_t first_unordered = 0;  // See first_turn_not_ordered_before().
    };

    bool is_part_of_owner(const Turn& turn) const {
        return turn.is_inside_owner && !uncertain_.contains(turn.tick);
    }
    void append_whole_tick(const Reasons& reasons, std::size_t turn,
                           std::vector<Graph::Node>& turns) const;
    void narrow_bounds();
    void find_unordered_turns();
    std::vector<TickPair> find_luck_among_many(std::span<const ObjectId> earlier,
                                               std::span<const ObjectId> later) const;
    std::optional<ObjectId> last_not_guaranteed(std::span<const ObjectId> earlier,
                                                ObjectId later) const;

    IdVector<ObjectId, std::uint32_t> visit_of_;
    IdVector<ObjectId, std::uint32_t> turn_of_;
    std::vector<StepRangeOfTurn> turns_;
    UncertainSteps uncertain_;
    Reachability waits_;  // Among turns. One that joined waits for the turn that made it join.
};

}  // namespace ticksim
