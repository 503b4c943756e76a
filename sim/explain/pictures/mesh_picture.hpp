#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "sim/engine/instances/mesh.hpp"
#include "sim/model/frame.hpp"
#include "sim/model/scenario.hpp"

namespace ticksim {

struct FateChange {
    FrameNumber frame = 0;
    Fate fate{};
};

struct InstancePicture {
    InstanceId id{};
    Point point;
    std::vector<FateChange> changes;  // Ascending. It is Absent until the first.
};

// One mesh over the frames of a page.
struct MeshPicture {
    using Tally = std::array<std::int64_t, kWords<Fate>.size()>;

    std::string name;
    Removal removal{};
    std::size_t instance_count = 0;
    std::vector<InstancePicture> instances;  // A sample, if there are too many to draw.
    std::map<FrameNumber, Tally> tallies;    // Of all instances, from each frame that changes one.
    std::vector<std::string> final_faults;
};

// Observes one mesh, and notes after each frame of a page whose fate has changed.
class FateRecorder final : public MeshObserver {
public:
    explicit FateRecorder(FrameNumber first_frame) : first_frame_(first_frame) {}

    void on_begin_play(const Mesh& mesh) override { mesh_ = &mesh; }
    void after_batch(const RemovalRecord& record) override;
    void on_brought_back(InstanceId old_id, InstanceId /*new_id*/) override { touch(old_id); }
    void on_cleared() override { was_emptied_ = true; }
    void on_destroyed() override { was_emptied_ = true; }

    // Forgets the frames so far, for a page that starts later after all.
    void start_again(FrameNumber first_frame) {
        const Mesh* mesh = mesh_;
        *this = FateRecorder(first_frame);
        mesh_ = mesh;
    }

    // Call it after each frame of the page. What happened earlier shows as of the first.
    void end_frame(FrameNumber frame);

    // While the world still exists. `final_state` is of the whole run.
    MeshPicture picture(const Scenario& scenario, const MeshState& final_state,
                        std::size_t most_instances);

private:
    struct Change {
        InstanceId id{};
        FateChange to;
    };

    void touch(InstanceId id);
    void look_at(InstanceId id, FrameNumber frame);

    template <class Visit>
    void for_each_instance(Visit visit) const;

    FrameNumber first_frame_;
    const Mesh* mesh_ = nullptr;  // Null until it begins play.

    std::vector<Fate> fates_;  // By id, as of the last end_frame().
    std::vector<InstanceId> touched_;
    bool was_emptied_ = false;
    std::size_t first_id_since_emptied_ = 0;

    std::vector<Change> changes_;
};

}  // namespace ticksim
