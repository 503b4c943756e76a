#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "sim/base/diagnostics.hpp"
#include "sim/engine/instances/mesh.hpp"
#include "sim/model/scenario.hpp"

namespace ticksim {

// The meshes in play, and the requests that wait for the end of a frame (I2, I3).
class Meshes {
public:
    explicit Meshes(const Scenario& scenario);

    void begin_play(MeshId mesh);
    void destroy(MeshId mesh);

    // Does an event whose target is a mesh. Returns why it did nothing, if so.
    std::optional<Ignored> apply(MeshId mesh, const Event& event, Frame& frame);
    void add_instances(MeshId mesh, const Event& event);
    void destroy_instances(MeshId mesh, const Event& event, Frame& frame);

    // The last step of a frame.
    void carry_out_due(Frame& frame);

    // The final state of each mesh that began play. Warns of its faults and of waiting requests.
    std::vector<MeshState> finish(Diagnostics& diagnostics) const;

private:
    struct Batch {
        Request request;
        std::vector<SourceOffset> places;  // Of each request's event.
    };

    struct Mishap {
        SourceOffset place{};
        FrameNumber frame = 0;
    };

    struct InPlay {
        Mesh mesh;
        bool destroyed = false;
        std::optional<Mishap> first_mishap;
    };

    void carry_out(MeshId id, Request request, SourceOffset place, Frame& frame);
    void warn_of_faults(MeshId id, const MeshState& state, Diagnostics& diagnostics) const;

    const Scenario& scenario_;
    IdVector<MeshId, std::unique_ptr<InPlay>> meshes_;
    std::map<std::pair<FrameNumber, MeshId>, Batch> waiting_;

    Budget instances_{limits::kInstances};
    Budget open_requests_{limits::kOpenRequests};
    Budget open_indices_{limits::kOpenIndices};
    std::size_t requests_closing_ = 0;  // These are open until the frame that records them is over.
    std::size_t indices_closing_ = 0;
};

}  // namespace ticksim
