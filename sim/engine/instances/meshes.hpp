#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

#include "sim/base/diagnostics.hpp"
#include "sim/engine/instances/mesh.hpp"
#include "sim/model/frame.hpp"
#include "sim/model/instances.hpp"
#include "sim/model/scenario.hpp"
#include "sim/model/time.hpp"

namespace ticksim {

// The instances of all meshes that are waiting to grow back, soonest first (I6).
// An instance waits at most once, however often it is hit meanwhile. Its wait is counted from the
// game time of the frame in which its batch was carried out.
class RegrowthQueue {
public:
    struct Regrowth {
        MeshId mesh{};
        InstanceId id{};
        SourceOffset event{};
    };

    // Does nothing if that instance is already waiting.
    void add(const Regrowth& regrowth, GameDuration wait);

    // Each says whether anything was waiting.
    bool cancel(MeshId mesh, InstanceId id);
    bool cancel_all(MeshId mesh);

    // Starts the waits that were added in this frame. An event before the frame comes too early to
    // know its game time.
    void start_waits(Instant now);

    std::optional<Regrowth> take_due(Instant now);

private:
    using Instance = std::pair<MeshId, InstanceId>;
    using Turn = std::pair<Instant, std::uint64_t>;  // When it is due, then the order of adding.

    struct Unstarted {
        Regrowth regrowth;
        GameDuration wait;
        std::uint64_t number = 0;
    };

    std::map<Instance, std::uint64_t> waiting_;  // An entry below with another number is cancelled.
    std::vector<Unstarted> unstarted_;
    std::map<Turn, Regrowth> started_;
    std::uint64_t next_number_ = 0;
};

// The frame at whose end a destroy_instances event that happens in `frame` is carried out.
FrameNumber removal_due_frame(const Scenario& scenario, const Event& event, FrameNumber frame);

// All the meshes of a world, and what waits for the end of a frame: batches and regrowth.
// Two destroy_instances events on one mesh in frame 5 each read their indices as they happen, and
// are carried out as one batch by carry_out_due() of frame 5 (I2, I3).
class Meshes {
public:
    explicit Meshes(const Scenario& scenario);

    // Call it before the first frame. A mesh has at most one observer.
    void observe(MeshId mesh, MeshObserver& observer);

    void begin_play(MeshId mesh);
    void destroy(MeshId mesh);

    // Does an event whose target is a mesh. Returns why it did nothing, if so.
    std::optional<Ignored> apply(MeshId mesh, const Event& event, Frame& frame);

    // The last step of a frame: the batches that fall due, and then regrowth.
    void carry_out_due(Frame& frame);

    // The final state of each mesh that began play, in declaration order.
    std::vector<MeshState> finish() const;

    // Whether the destroy_instances event at this place has ever selected an instance.
    bool has_hit(SourceOffset event) const { return events_that_hit_.contains(event); }

private:
    struct Batch {
        // One request of the batch, and how many of the intended ids are its own.
        struct Part {
            SourceOffset event{};
            std::size_t intended = 0;
            std::optional<GameDuration> regrow_after;
        };

        Request request;
        std::vector<Part> parts;
        std::size_t indices_held = 0;
    };

    struct MeshInPlay {
        explicit MeshInPlay(MeshDeclaration declared)
            : declaration(std::move(declared)), mesh(declaration) {}

        MeshDeclaration declaration;  // Its own, since a spawn can move the scenario's.
        Mesh mesh;
        bool destroyed = false;
        std::size_t requests_waiting = 0;
        PlayKinds kinds_of_play;
    };

    MeshObserver* observer_of(MeshId mesh) const;
    void request_removal(MeshId mesh, const Event& event, Frame& frame);
    void carry_out(MeshId id, Batch batch, Frame& frame);
    void plan_regrowth(MeshId id, const Batch& batch);
    bool bring_back(MeshId mesh, InstanceId id, SourceOffset event);
    bool restore(MeshId mesh, const Event& event);
    bool clear(MeshId mesh);

    const std::string& name_of(MeshId mesh) const;

    const Scenario& scenario_;
    IdVector<MeshId, std::unique_ptr<MeshInPlay>> meshes_;
    std::map<MeshId, MeshObserver*> observers_;
    std::map<std::tuple<FrameNumber, std::tuple<ObjectId, std::uint32_t, ObjectId>, MeshId>, Batch>
        waiting_;  // When they fall due, then in declaration order.
    RegrowthQueue regrowth_;
    std::set<SourceOffset> events_that_hit_;

    LimitCounter instances_{limits::kInstances};
    LimitCounter open_requests_{limits::kOpenRequests};
    LimitCounter open_indices_{limits::kOpenIndices};
    std::size_t requests_closing_ = 0;  // These are open until the frame that records them is over.
    std::size_t indices_closing_ = 0;
};

}  // namespace ticksim
