#pragma once

#include <vector>

#include "sim/engine/instances/request.hpp"
#include "sim/model/frame.hpp"

namespace ticksim {

// Sees each step of a batch. Under `by_id`, a hit is an intended id and has no index to speak of.
class StepWatcher {
public:
    virtual ~StepWatcher() = default;
    virtual void before_step(const Hit& hit) = 0;
    virtual void after_step(const Hit& hit, std::optional<InstanceId> removed) = 0;
};

// Does to `array` what the game's code would do with a batch (I3), and adds what that would cost
// the engine to `cost`. Returns the ids removed, in the order they went.
std::vector<InstanceId> carry_out(Request batch, const MeshDeclaration& mesh, InstanceArray& array,
                                  RemovalCost& cost, StepWatcher* watcher = nullptr);

}  // namespace ticksim
