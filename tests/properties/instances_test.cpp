#include <numeric>
#include "sim/engine/instances/mesh.hpp"
#include "sim/engine/tick/luck.hpp"
#include "tests/properties/plain_array.hpp"
#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

Points random_points(Luck& luck, std::size_t count, std::size_t places) {
    std::vector<Point> points(count);
    for (Point& point : points) {
        point.x = static_cast<double>(luck.pick(places));
    }
    return std::make_shared<const std::vector<Point>>(points);
}

// Some are repeats, and now and then one is out of range.
std::vector<InstanceIndex> random_indices(Luck& luck, std::size_t size) {
    std::vector<InstanceIndex> indices(luck.pick(40));
    for (InstanceIndex& index : indices) {
        index = static_cast<InstanceIndex>(luck.pick(size + 2)) - 1;
    }
    return indices;
}

void expect_no_fault(const MeshState& state) {
    for (const MeshList list : all_of_enum<MeshList>()) {
        EXPECT_TRUE(!is_fault(list) || state[list].empty()) << word_for(list);
    }
}

void expect_same_entries(const Mesh& mesh, const PlainArray& plain) {
    const MeshState state = mesh.state();
    std::vector<InstanceId> survivors;
    for (InstanceIndex index = 0; plain.in_range(index); ++index) {
        const PlainArray::Entry& entry = plain.entries[static_cast<std::size_t>(index)];
        if (!entry.hidden) {
            survivors.push_back(entry.drawn);
            EXPECT_EQ(mesh.read(std::vector{entry.body}).hits.at(0).index, index);
            EXPECT_EQ(std::ranges::binary_search(state[MeshList::WrongCustomData], entry.drawn),
                      entry.custom_data != entry.drawn);
        }
    }
    EXPECT_EQ(state[MeshList::Survivors], survivors);
    EXPECT_EQ(state.cost.moved, plain.cost.moved);
    EXPECT_EQ(state.cost.compared, plain.cost.compared);
}

TEST(InstanceProperties, EveryStrategyDoesWhatThePlainArrayDoes) {
    for (std::uint64_t seed = 0; seed < 280; ++seed) {
        SCOPED_TRACE(seed);
        Luck luck(seed);
        const MeshDeclaration declaration{.removal = static_cast<Removal>(seed % 7),
                                          .swaps_on_remove = luck.pick(2) == 0,
                                          .dedupe = luck.pick(2) == 0,
                                          .custom_data = true,
                                          .sync_transform = luck.pick(2) == 0};
        Mesh mesh(declaration);
        PlainArray plain{.mesh = declaration};
        const std::size_t places = luck.pick(2) == 0 ? 30 : 100'000;
        for (int batch = 0; batch < 20; ++batch) {
            const Points points = random_points(luck, batch % 6 == 0 ? luck.pick(200) : 0, places);
            mesh.add(points);
            plain.add(*points);
            const std::vector<InstanceIndex> indices = random_indices(luck, plain.entries.size());
            ASSERT_EQ(mesh.remove(mesh.read(indices)).removed, plain.remove(indices));
        }
        expect_same_entries(mesh, plain);
    }
}

TEST(InstanceProperties, ByIdNeverErrsHoweverStaleItsRequests) {
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        Luck luck(seed);
        const MeshDeclaration declaration{.placement = random_points(luck, 150, 20),
                                          .custom_data = true};
        Mesh mesh(declaration);
        std::vector<Request> requests(5);
        std::ranges::generate(requests, [&] { return mesh.read(random_indices(luck, 150)); });
        for (const Request& request : requests) {
            mesh.remove(request);
        }
        expect_no_fault(mesh.state());
    }
}

TEST(InstanceProperties, SwapDescendingIsRightForDistinctFreshIndices) {
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        Luck luck(seed);
        const MeshDeclaration declaration{.placement = Row{100},
                                          .removal = Removal::SwapDescending};
        Mesh mesh(declaration);
        for (std::size_t size = 100; size > 0;) {
            std::vector<InstanceIndex> indices(size);
            std::iota(indices.begin(), indices.end(), 0);
            luck.arrange<InstanceIndex>(indices);
            indices.resize(1 + luck.pick(size));
            size -= mesh.remove(mesh.read(indices)).removed.size();
            expect_no_fault(mesh.state());
        }
    }
}

}  // namespace
}  // namespace ticksim::test
