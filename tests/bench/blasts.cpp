// 2,000 blasts on 1,000,000 instances, beside Boost.Geometry's R-tree. Ours is the whole job: it
// loads the scenario, runs its 600 frames and writes the trace. The R-tree only loads the same
// points, in bulk, and does the same queries and removals.
#define BOOST_ALLOW_DEPRECATED_HEADERS  // Boost.Geometry includes one itself.
#include <boost/geometry.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <iterator>
#include <stdexcept>
#include <utility>
#include <vector>

#include "sim/base/text.hpp"
#include "sim/engine/instances/positions.hpp"
#include "sim/engine/tick/luck.hpp"
#include "sim/run/run.hpp"
#include "tests/bench/measure.hpp"

namespace ticksim::bench {
namespace {

constexpr std::size_t kBlasts = 2'000;
constexpr double kBlastRadius = 250;

std::vector<Point> blast_centers() {
    Luck luck(1);
    std::vector<Point> centers(kBlasts);
    for (Point& center : centers) {
        center.x = static_cast<double>(luck.pick(100'000));
        center.y = static_cast<double>(luck.pick(100'000));
    }
    return centers;
}

std::string blasts_yaml(std::string_view placement, std::string_view removal) {
    std::string yaml = fmt::format(
        "frames: 600\nrecord: {{detail: digest}}\nactors:\n"
        "  - {{name: F, components: [{{name: T, instances: {{{}, removal: {}}}}}]}}\nevents:\n",
        placement, removal);
    std::size_t number = 0;
    for (const Point& center : blast_centers()) {
        yaml += fmt::format(
            "  - {{frame: {}, do: destroy_instances, target: F.T, sphere: {{center: [{}, {}, 0], "
            "radius: {}}}}}\n",
            1 + number++ * 3 / 10, center.x, center.y, kBlastRadius);
    }
    return yaml;
}

// Returns how many points are left.
std::size_t blast_an_rtree(const Positions& positions, const std::vector<Point>& centers) {
    namespace geometry = boost::geometry;
    using Spot = geometry::model::point<double, 3, geometry::cs::cartesian>;
    using Item = std::pair<Spot, InstanceId>;

    std::vector<Item> items;
    items.reserve(positions.size());
    for (const InstanceId id : IdRange<InstanceId>{.last = id_at<InstanceId>(positions.size())}) {
        const Point point = positions[id];
        items.emplace_back(Spot(point.x, point.y, point.z), id);
    }
    geometry::index::rtree<Item, geometry::index::linear<16>> tree(items);
    for (const Point& at : centers) {
        const geometry::model::box<Spot> bounds(
            {at.x - kBlastRadius, at.y - kBlastRadius, at.z - kBlastRadius},
            {at.x + kBlastRadius, at.y + kBlastRadius, at.z + kBlastRadius});
        const auto is_inside = [&](const Item& item) {
            return geometry::comparable_distance(item.first, Spot(at.x, at.y, at.z)) <=
                   kBlastRadius * kBlastRadius;
        };
        items.clear();
        tree.query(geometry::index::intersects(bounds) && geometry::index::satisfies(is_inside),
                   std::back_inserter(items));
        tree.remove(items);
    }
    return tree.size();
}

void blasts_beside_an_rtree(benchmark::State& state) {
    const bool is_grid = state.range(0) == 0;
    const std::string_view placement =
        is_grid ? "grid: {size: [1000, 1000]}"
                : "scatter: {count: 1000000, min: [0, 0, 0], max: [100000, 100000, 0]}";
    const Scenario right = load(blasts_yaml(placement, "by_id"));
    Positions positions;
    positions.add(right.meshes[MeshId{0}].placement);
    const std::vector<Point> centers = blast_centers();
    if (blast_an_rtree(positions, centers) != Run(right).finish().meshes().at(0).submitted()) {
        throw std::logic_error("the R-tree and ticksim removed different numbers of instances");
    }
    const std::string yaml = blasts_yaml(placement, "naive");
    compare(
        state, fmt::format("{}, goal: 1", is_grid ? "grid" : "scatter"),
        [&] { return cpu_seconds([&] { load_and_run(yaml); }); },
        [&] {
            return cpu_seconds(
                [&] { benchmark::DoNotOptimize(blast_an_rtree(positions, centers)); });
        });
}
BENCHMARK(blasts_beside_an_rtree)->ArgName("scattered")->DenseRange(0, 1)->Apply(five_rounds);

// What each further id adds to the peak memory, while 1,000 trees fall and regrow.
void memory_while_instances_come_and_go(benchmark::State& state) {
    const auto megabytes = [](int frames) {
        return peak_megabytes([&] {
            load_and_run(fmt::format(
                "frames: {}\nrecord: {{detail: digest, frames: []}}\n"
                "actors: {{name: F, components: {{name: T, instances: {{grid: {{size: [40, 25]}}, "
                "removal: remove_instances, regrow_after: 20ms}}}}}}\n"
                "events: {{frame: 1, every: 1, do: destroy_instances, target: F.T, random: "
                "{{count: 100}}}}",
                frames));
        });
    };
    for ([[maybe_unused]] const auto round : state) {
        state.counters["bytes_an_id"] = (megabytes(41'000) - megabytes(1'000)) * (1 << 20) / 4e6;
    }
}
BENCHMARK(memory_while_instances_come_and_go)->Iterations(1);

}  // namespace
}  // namespace ticksim::bench
