#pragma once

#include <vector>

#include "sim/engine/instances/strategies.hpp"
#include "sim/model/frame.hpp"

namespace ticksim {

// One instanced mesh in play: its array, and the books that tell when the wrong instance went.
class Mesh {
public:
    explicit Mesh(const MeshDeclaration& declaration);

    void add(const Placement& placement);
    Request read(const Selector& selector) const { return read_request(array_, selector); }
    RemovalRecord remove(Request batch, StepWatcher* watcher = nullptr);
    const InstanceArray& array() const { return array_; }

    // Whether the latest batch took a bystander or left a target standing.
    bool went_wrong(const RemovalRecord& latest) const;

    // Its actor is destroyed. That is no removal, and the books stay.
    void clear() { array_ = InstanceArray(false); }

    MeshState state() const;

private:
    const MeshDeclaration& declaration_;
    InstanceArray array_;
    std::vector<bool> intended_;  // By id.
    std::vector<bool> removed_;
    RemovalCost cost_;
};

}  // namespace ticksim
