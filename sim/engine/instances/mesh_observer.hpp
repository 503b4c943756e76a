#pragma once

#include <optional>

#include "sim/engine/instances/request.hpp"
#include "sim/model/event.hpp"

namespace ticksim {

class Mesh;

// What a strategy did with a batch before its first step.
struct BatchPreparation {
    bool dropped_repeats = false;
    bool sorted_descending = false;
    std::optional<InstanceIndex> refused_for;  // The index for which RemoveInstances did nothing.
};

// Is told all that happens to one mesh, by the code that decides it. `explain` and the pictures
// are observers, and so need no rule of their own. See Meshes::observe().
class MeshObserver {
public:
    virtual ~MeshObserver() = default;

    // The mesh lives as long as its Meshes does, even after its actor is destroyed.
    virtual void on_begin_play(const Mesh& /*mesh*/) {}

    // An event on the mesh starts. The calls up to the next one, or to on_frame_ending(), are its.
    virtual void on_event(const Event& /*event*/) {}
    virtual void on_frame_ending() {}

    // `due` is the frame at whose end it will be carried out, or nothing if that is at once.
    virtual void on_request(const Request& /*request*/, std::optional<FrameNumber> /*due*/) {}

    // Under `by_id`, a step's hit is an intended id and its index means nothing.
    virtual void before_batch(const Request& /*batch*/, const BatchPreparation& /*preparation*/) {}
    virtual void before_step(const Hit& /*hit*/) {}
    virtual void after_step(const Hit& /*hit*/, std::optional<InstanceId> /*removed*/) {}
    virtual void after_batch(const RemovalRecord& /*record*/) {}

    // The ids from `first` up to the last that the mesh has given.
    virtual void on_added(InstanceId /*first*/) {}

    // It regrew or was restored. The two ids are the same if it had only been hidden.
    virtual void on_brought_back(InstanceId /*old_id*/, InstanceId /*new_id*/) {}

    virtual void on_cleared() {}
    virtual void on_destroyed() {}
};

}  // namespace ticksim
