#pragma once

#include <map>
#include <vector>

#include "sim/tools/pictures/page.hpp"

namespace ticksim {

// Follows a run and notes when each instance was added, meant to go, and removed.
class MeshHistory {
public:
    explicit MeshHistory(const Scenario& scenario);

    void note(const Frame& frame);

    // The meshes in which that frame left some instance newly missed or wrongly removed.
    std::vector<TickId> mishaps_in(FrameNumber frame) const;

    // What happened before the window is told as of its first frame.
    MeshPicture picture(const MeshState& final_state, FrameRange window,
                        std::size_t most_instances) const;

private:
    static constexpr FrameNumber kNever = kLastPossibleFrame + 1;

    struct Lifetime {
        FrameNumber began = 0;
        FrameNumber ended = kNever;
    };

    struct Blows {
        FrameNumber intended = kNever;
        FrameNumber removed = kNever;

        Fate fate_in(FrameNumber frame) const;
    };

    struct Addition {
        FrameNumber frame = 0;
        const Placement* placement = nullptr;
    };

    struct Story {
        std::vector<Addition> additions;
        std::vector<Blows> blows;  // By id, as far as the highest that a batch has named.
    };

    void note(const EventRecord& event, FrameNumber frame);
    void note(const RemovalRecord& removal, FrameNumber frame);
    bool went_wrong(const RemovalRecord& removal, FrameNumber frame) const;
    MeshId mesh_of(TickId component) const { return *scenario_.ticks[component].mesh; }

    template <class Act>
    void for_each_instance(TickId component, FrameRange window, Act act) const;

    const Scenario& scenario_;
    IdVector<ActorId, Lifetime> lifetimes_;
    IdVector<MeshId, Story> stories_;
    std::map<FrameNumber, std::vector<TickId>> mishaps_;
};

}  // namespace ticksim
