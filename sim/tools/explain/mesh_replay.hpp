#pragma once

#include <map>

#include "sim/engine/instances/mesh.hpp"
#include "sim/tools/explain/explain.hpp"

namespace ticksim {

// Plays a run's events again on a copy of one mesh, to see each step of each batch.
class MeshReplay final : public FrameSink {
public:
    MeshReplay(const Scenario& scenario, const MeshQuestion& question);

    void on_frame(const Frame& frame) override;
    void on_end(const std::vector<MeshState>& meshes) override;

    Explanation take_lines() { return std::move(lines_); }

private:
    struct Batch {
        Request request;
        Explanation origins;  // Of the first few of its requests.
        std::size_t requests = 0;
    };

    void apply(const EventRecord& record);
    void request(const EventRecord& record, const Event& event);
    void carry_out(Batch batch);
    void tell(const std::string& headline, const Explanation& details = {});
    std::optional<std::size_t> followed_index() const;
    std::string describe_fate(const MeshState& state) const;

    const Scenario& scenario_;
    MeshQuestion question_;
    const MeshDeclaration& declaration_;
    Mesh mesh_;
    std::size_t ids_given_;
    std::map<FrameNumber, Batch> waiting_;

    FrameNumber frame_ = 0;
    std::size_t told_ = 0;
    Explanation lines_;
};

}  // namespace ticksim
