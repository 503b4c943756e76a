#pragma once

#include <set>
#include <string>
#include <vector>

#include "sim/order/frame_view.hpp"
#include "sim/trace/rows.hpp"

// What of a trace's order is luck (T11). If Axe and Saw tick in one group with no dependency,
// either may be first. So may the events inside their ticks, and so may their hits on a mesh. But
// the events inside one tick, and those before the frame, have the order that they were written in.
namespace ticksim {

// Two ticks of one group hit a mesh, one after the other. The end of a life span has no tick.
struct MeshRace {
    ObjectId mesh{};
    std::optional<ObjectId> earlier;
    std::optional<ObjectId> later;
};

std::vector<MeshRace> find_races(const Frame& frame);

// For `check --ignore-luck`. Wherever the run could have had a golden file's order by luck, it
// gives the golden file the run's order. What is left to differ is no luck.
class LuckEraser {
public:
    // `names` is the table of the recorded frames.
    LuckEraser(const Scenario& scenario, const Names& names) : scenario_(scenario), names_(names) {}

    // `now` is what the trace holds of the frame in `view`. `ticks` are its ticks under the run's
    // own ids.
    void erase(RecordedFrame& golden, const RecordedFrame& now, std::span<const TickRecord> ticks,
               FrameView& view);

    // The golden file cannot show what order such a frame had, so any that luck allows is assumed.
    void skip_unrecorded(FrameView& view);

    // Sorts the final lists of each mesh whose order has become luck.
    void erase(TraceRows& rows) const;

private:
    void erase_in_events(RecordedFrame& golden, const RecordedFrame& now, FrameView& view);
    void erase_in_removals(RecordedFrame& golden, const RecordedFrame& now) const;

    const Scenario& scenario_;
    const Names& names_;

    // Once luck has changed the order of a mesh's requests, its indices and its lists' order are
    // luck too.
    std::set<std::string> reordered_meshes_;
};

}  // namespace ticksim
