#pragma once

#include <set>
#include <vector>

#include "sim/model/frame.hpp"
#include "sim/model/scenario.hpp"
#include "sim/run/run.hpp"

namespace ticksim {

// Which of the scenario's ticks its `record` selects.
IdVector<TickId, bool> recorded_ticks(const Scenario& scenario);

// Takes the frames that are recorded, one at a time.
class FrameSink {
public:
    virtual ~FrameSink() = default;
    virtual void on_frame(const Frame& frame) = 0;
    virtual void on_end(const std::vector<MeshState>& meshes) = 0;
};

// Passes on only the frames and ticks that a scenario's `record` asks for.
class RecordFilter final : public Observer {
public:
    RecordFilter(const Scenario& scenario, FrameSink& next);

    void on_frame(Run& run) override;
    void on_end(Run& run) override { next_.on_end(run.meshes()); }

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
