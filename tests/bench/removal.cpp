// 100,000 removals from 1,000,000 instances, beside std::vector::erase. Figures are seconds a
// removal, and ours include making the mesh and listing its survivors.
#include <numeric>

#include "sim/engine/instances/mesh.hpp"
#include "sim/engine/tick/luck.hpp"
#include "tests/bench/measure.hpp"

namespace ticksim::bench {
namespace {

constexpr std::size_t kInstances = 1'000'000;
constexpr std::size_t kRemovals = 100'000;

double erase_seconds_a_removal(const std::vector<InstanceIndex>& indices) {
    constexpr std::size_t kSample = 2'000;
    std::vector<std::uint32_t> ids(kInstances - kRemovals / 2);
    std::iota(ids.begin(), ids.end(), 0U);
    return cpu_seconds([&] {
               for (const InstanceIndex index : std::span(indices).first(kSample)) {
                   ids.erase(ids.begin() + index);
               }
               benchmark::DoNotOptimize(ids.data());
           }) /
           kSample;
}

void removal_beside_erase(benchmark::State& state) {
    const MeshDeclaration declaration{.placement = Row{kInstances},
                                      .removal = static_cast<Removal>(state.range(0))};
    const auto batch = state.range(1);
    Luck luck(1);
    std::vector<InstanceIndex> indices(kRemovals);
    for (InstanceIndex& index : indices) {
        index = static_cast<InstanceIndex>(luck.pick(kInstances - kRemovals));
    }
    const auto remove_all = [&] {
        Mesh mesh(declaration);
        for (auto first = indices.begin(); first != indices.end(); first += batch) {
            mesh.remove(mesh.read(std::vector(first, first + batch)));
        }
        benchmark::DoNotOptimize(mesh.state());
    };
    compare(
        state, std::string(word_for(declaration.removal)) + ", goal: 50",
        [&] { return cpu_seconds(remove_all) / kRemovals; },
        [&] { return erase_seconds_a_removal(indices); });
}
BENCHMARK(removal_beside_erase)
    ->ArgNames({"strategy", "batch"})
    ->ArgsProduct({benchmark::CreateDenseRange(0, kWords<Removal>.size() - 1, 1), {kRemovals, 1}})
    ->Apply(five_rounds);

}  // namespace
}  // namespace ticksim::bench
