#pragma once

#include <set>
#include <vector>

#include "sim/model/frame.hpp"
#include "sim/model/scenario.hpp"

namespace ticksim {

// Which of the scenario's ticks its `record` selects.
IdVector<TickId, bool> recorded_ticks(const Scenario& scenario);

// Passes on only the frames and ticks that a scenario's `record` asks for.
class RecordFilter final : public FrameSink {
public:
    RecordFilter(const Scenario& scenario, FrameSink& next);

    void on_frame(const Frame& frame) override;
    void on_end(const std::vector<MeshState>& meshes) override { next_.on_end(meshes); }

private:
    bool is_recorded(FrameNumber frame);

    const Recording& record_;
    FrameSink& next_;
    IdVector<TickId, bool> is_recorded_;
    std::size_t next_range_ = 0;
    Frame narrowed_;
    std::set<TickId> renamed_unseen_;  // In frames that were left out; told with the next one.
};

}  // namespace ticksim
