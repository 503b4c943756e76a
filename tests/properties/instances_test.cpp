#include <numeric>
#include <set>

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

std::vector<InstanceIndex> indices_read(const Request& request) {
    std::vector<InstanceIndex> indices(request.hits.size());
    std::ranges::transform(request.hits, indices.begin(), &Hit::index);
    return indices;
}

void expect_same_entry(Mesh& mesh, const MeshState& state, PlainArray& plain, InstanceIndex index) {
    const PlainArray::Entry& entry = plain.at(index);
    const InstanceId in_table = plain.table.at(static_cast<std::size_t>(index));
    const auto is_listed = [&](MeshList list) {
        return std::ranges::binary_search(state[list], entry.drawn);
    };
    EXPECT_THAT(indices_read(mesh.read(std::vector{entry.body})), ElementsAre(index));
    EXPECT_THAT(indices_read(mesh.read(Handles{{in_table}})), ElementsAre(index));
    EXPECT_EQ(is_listed(MeshList::WrongCustomData), entry.custom_data != entry.drawn);
    EXPECT_EQ(is_listed(MeshList::WrongGameData), in_table != entry.drawn);
}

void expect_same_mesh(Mesh& mesh, PlainArray& plain) {
    const MeshState state = mesh.state();
    std::vector<InstanceId> survivors;
    for (InstanceIndex index = 0; plain.in_range(index); ++index) {
        if (!plain.at(index).hidden) {
            survivors.push_back(plain.at(index).drawn);
            expect_same_entry(mesh, state, plain, index);
        }
    }
    EXPECT_EQ(state[MeshList::Survivors], survivors);
    EXPECT_EQ(state.cost.moved, plain.cost.moved);
    EXPECT_EQ(state.cost.compared, plain.cost.compared);
    EXPECT_EQ(state.out_of_range.count, plain.out_of_range);
}

// Adds, removes, brings back and now and then clears, so that the fast mesh also packs its cells.
void play_beside_plain_array(Removal removal, std::uint64_t seed) {
    Luck luck(seed);
    const MeshDeclaration declaration{
        .removal = removal,
        .remove_at_swap = luck.pick(2) == 0,
        .dedupe = luck.pick(2) == 0,
        .custom_data = true,
        .sync_transform = luck.pick(2) == 0,
        .game_table = all_of_enum<GameTable>().at(luck.pick(kWords<GameTable>.size()))};
    Mesh mesh(declaration);
    PlainArray plain{.mesh = declaration};
    const std::size_t places = luck.pick(2) == 0 ? 30 : 100'000;
    for (int batch = 0; batch < 30; ++batch) {
        const Points points = random_points(luck, batch % 6 == 0 ? luck.pick(150) : 0, places);
        mesh.add(points);
        plain.add(*points);
        const std::vector<InstanceIndex> indices = random_indices(luck, plain.entries.size());
        const std::vector<InstanceId> removed = mesh.remove(mesh.read(indices)).removed;
        ASSERT_EQ(removed, plain.remove(indices));
        for (const InstanceId id : std::span(removed).first(luck.pick(removed.size() + 1))) {
            mesh.bring_back(id);
            plain.bring_back(id);
        }
        if (luck.pick(40) == 0) {
            mesh.clear();
            plain.clear();
        }
    }
    expect_same_mesh(mesh, plain);
}

TEST(InstanceProperties, EveryStrategyDoesWhatThePlainArrayDoes) {
    for (const Removal removal : all_of_enum<Removal>()) {
        for (std::uint64_t seed = 0; seed < 30; ++seed) {
            SCOPED_TRACE(fmt::format("{}, seed {}", word_for(removal), seed));
            play_beside_plain_array(removal, seed);
        }
    }
}

// The points are so far out that a float cannot tell neighbours apart.
TEST(InstanceProperties, AShapeSelectsWhatAScanOfTheArrayWould) {
    std::size_t hits = 0;
    for (std::uint64_t seed = 0; seed < 24; ++seed) {
        SCOPED_TRACE(seed);
        Luck luck(seed);
        const double offset = seed % 3 == 0 ? 1e9 : -10;
        const auto coordinate = [&] { return offset + static_cast<double>(luck.pick(30)); };
        const auto somewhere = [&] { return Point{coordinate(), coordinate(), coordinate()}; };
        const MeshDeclaration declaration{.removal =
                                              seed % 2 == 0 ? Removal::Naive : Removal::ById};
        Mesh mesh(declaration);
        PlainArray plain{.mesh = declaration};
        for (int round = 0; round < 40; ++round) {
            std::vector<Point> points(round % 10 == 0 ? 300 : luck.pick(8));
            std::ranges::generate(points, somewhere);
            mesh.add(std::make_shared<const std::vector<Point>>(points));
            plain.add(points);

            const Point at = somewhere();
            const auto reach = static_cast<double>(luck.pick(12));
            const Box box{at, {at.x + reach, at.y + reach, at.z + reach}};
            ASSERT_EQ(indices_read(mesh.read(box)), plain.indices_inside([&](const Point& p) {
                return std::min({p.x - at.x, p.y - at.y, p.z - at.z}) >= 0 &&
                       std::max({p.x - at.x, p.y - at.y, p.z - at.z}) <= reach;
            }));
            const std::vector<InstanceIndex> inside = plain.indices_inside([&](const Point& p) {
                return (p.x - at.x) * (p.x - at.x) + (p.y - at.y) * (p.y - at.y) +
                           (p.z - at.z) * (p.z - at.z) <=
                       reach * reach;
            });
            const Request request = mesh.read(Sphere{at, reach});
            ASSERT_EQ(indices_read(request), inside);
            ASSERT_EQ(mesh.remove(request).removed, plain.remove(inside));
            hits += inside.size();
        }
    }
    EXPECT_GT(hits, 5'000U);
}

TEST(InstanceProperties, RandomPicksAreDistinctAndStandingUntilNoneIsLeft) {
    for (const Removal removal : all_of_enum<Removal>()) {
        const MeshDeclaration declaration{.placement = Row{200}, .removal = removal};
        Mesh mesh(declaration);
        for (int round = 0; round < 40; ++round) {
            const std::size_t standing = mesh.state()[MeshList::Survivors].size();
            const Request request = mesh.read(RandomPicks{.count = 9});
            const std::set<InstanceId> picked(request.intended.begin(), request.intended.end());
            EXPECT_EQ(picked.size(), std::min<std::size_t>(9, standing));
            EXPECT_TRUE(
                std::ranges::all_of(picked, [&](auto id) { return mesh.array().survives(id); }));
            const RemovalRecord record = mesh.remove(request);
            if (round < 10) {
                mesh.bring_back(record.removed.at(0));
            }
        }
        EXPECT_THAT(mesh.state()[MeshList::Survivors], IsEmpty()) << word_for(removal);
    }
}

TEST(InstanceProperties, ByIdNeverErrsHoweverStaleItsRequests) {
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        Luck luck(seed);
        const MeshDeclaration declaration{.placement = random_points(luck, 150, 20),
                                          .custom_data = true,
                                          .game_table = GameTable::Swap};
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
