#pragma once

#include "sim/tools/explain/mesh_explanation.hpp"

namespace ticksim {

// The former way to call explain_mesh_batches().
struct MeshReplay final : FrameSink {
    MeshReplay(const Scenario& scenario, const MeshQuestion& question)
        : lines(explain_mesh_batches(scenario, question)) {}

    void on_frame(const Frame& /*frame*/) override {}
    void on_end(const std::vector<MeshState>& /*meshes*/) override {}
    Explanation take_lines() { return std::move(lines); }

    Explanation lines;
};

}  // namespace ticksim
