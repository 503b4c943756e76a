#pragma once

#include <set>

#include "sim/engine/instances/strategies.hpp"
#include "sim/tools/explain/explanation.hpp"

namespace ticksim {

// "[0, (1), 4 with body 2, 3]": the ids drawn, a hidden one in brackets. Of a long array, only
// those near `focus` and the last, with "..90.." for 90 left out.
std::string describe_array(const InstanceArray& array, const MeshDeclaration& mesh,
                           std::size_t focus);

// Tells one batch step by step, as it is carried out.
class RemovalStepLog final : public StepWatcher {
public:
    // With `followed`, it tells only the steps that are meant for that instance or remove it.
    RemovalStepLog(const InstanceArray& array, const MeshDeclaration& mesh, const Request& batch,
                   std::optional<InstanceId> followed);

    void before_step(const Hit& hit) override;
    void after_step(const Hit& hit, std::optional<InstanceId> removed) override;

    Explanation finish();

private:
    std::string describe_aim(const Hit& hit) const;
    std::string describe_index(const Hit& hit) const;

    const InstanceArray& array_;
    const MeshDeclaration& mesh_;
    std::set<InstanceId> intended_;
    std::optional<InstanceId> followed_;

    std::size_t steps_ = 0;
    std::size_t told_ = 0;
    std::size_t left_out_ = 0;
    std::size_t focus_ = 0;
    std::string aim_;
    std::string before_;
    Explanation lines_;
};

}  // namespace ticksim
