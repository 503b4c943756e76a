#pragma once

#include <set>

#include "sim/engine/instances/mesh.hpp"
#include "sim/explain/explanation.hpp"

namespace ticksim {

// "[0, (1), 4 with body 2, 3]": the ids drawn, a hidden one in brackets. Of a long array, only
// those near `focus` and the last, with "..90.." for 90 left out.
std::string describe_array(const Mesh& mesh, const MeshDeclaration& declaration, std::size_t focus);

// Puts the steps of one batch into words, as the simulator takes them:
//
//     step 2: index 3 is stale: it was read for id 3, which has moved to index 2, and now holds id
//     4
//       removes id 4, a bystander: [0, 2, 3, 4, 5] -> [0, 2, 3, 5]
class RemovalStepLog {
public:
    // With `followed`, it keeps only the steps that are meant for that instance or remove it.
    RemovalStepLog(const Mesh& mesh, const MeshDeclaration& declaration, const Request& batch,
                   std::optional<InstanceId> followed);

    void before_step(const Hit& hit);
    void after_step(const Hit& hit, std::optional<InstanceId> removed);

    Explanation finish();

private:
    std::string describe_aim(const Hit& hit) const;
    std::string describe_index(const Hit& hit) const;

    const Mesh& mesh_;
    const InstanceArray& array_;
    const MeshDeclaration& declaration_;
    const Strategy& strategy_;
    std::set<InstanceId> intended_;
    std::optional<InstanceId> followed_;

    std::size_t steps_ = 0;
    std::size_t shown_ = 0;
    std::size_t left_out_ = 0;
    std::size_t focus_ = 0;
    std::string aim_;
    std::string before_;
    Explanation lines_;
};

}  // namespace ticksim
