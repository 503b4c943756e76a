// Each order that is called guaranteed in a frame must hold in every shuffle of that frame (T11).
#include "sim/base/text.hpp"
#include "tests/support/random_scenario.hpp"
#include "tests/support/random_spawning.hpp"
#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

using NamePair = std::pair<std::string, std::string>;

// A shuffle of only the last frame, after the usual history. Gives each name's first place.
std::map<std::string, std::size_t> places_in_shuffle(const Scenario& scenario, FrameNumber frame,
                                                     Luck luck) {
    World world(scenario, {});
    for (FrameNumber earlier = 1; earlier < frame; ++earlier) {
        world.step(false);
    }
    world.set_luck(luck);
    std::map<std::string, std::size_t> places;
    for (const TickRecord& tick : world.step(false).ticks) {
        places.try_emplace(world.scenario().names[tick.tick], places.size());
    }
    return places;
}

struct OrderCount {
    std::size_t guaranteed = 0;
    std::size_t with_uncertain_step = 0;  // Of the guaranteed.
    std::size_t uncertain_steps = 0;
};

std::set<NamePair> guaranteed_orders(ticksim::Run& run, OrderCount& count) {
    const Guarantees& guarantees = run.view().guarantees();
    std::set<NamePair> orders;
    for (const TickRecord& a : run.frame().ticks) {
        const bool is_uncertain = guarantees.uncertain_step_of(a.tick) != nullptr;
        count.uncertain_steps += is_uncertain ? 1U : 0U;
        for (const TickRecord& b : run.frame().ticks) {
            if (guarantees.is_guaranteed(a.tick, b.tick)) {
                orders.emplace(run.scenario().names[a.tick], run.scenario().names[b.tick]);
                count.with_uncertain_step += is_uncertain ? 1U : 0U;
            }
        }
    }
    count.guaranteed += orders.size();
    return orders;
}

void expect_guarantees_to_hold(const std::string& yaml, FrameNumber frames, OrderCount& count) {
    constexpr std::uint64_t kShuffles = 12;
    const Scenario scenario = load(yaml);
    ticksim::Run run(scenario);
    for (FrameNumber frame = 1; frame <= frames; ++frame) {
        run.record_all_reasons().step();
        const std::set<NamePair> orders = guaranteed_orders(run, count);
        for (std::uint64_t seed = 1; seed <= kShuffles; ++seed) {
            const auto places = places_in_shuffle(scenario, frame, Luck(seed));
            for (const auto& [earlier, later] : orders) {
                const auto a = places.find(earlier);
                const auto b = places.find(later);
                ASSERT_TRUE(a == places.end() || b == places.end() || a->second < b->second)
                    << earlier << " before " << later << " in frame " << frame << ", shuffle "
                    << seed << ", of\n"
                    << yaml;
            }
        }
    }
}

// A small level whose ticks do little but start and stop each other. `@` is any of its actors.
std::string racing_level(std::uint64_t seed) {
    Luck dice(seed);
    const std::size_t actors = 3 + dice.pick(5);
    std::string yaml = "frames: 2\n";
    const auto add = [&](std::initializer_list<std::string_view> choices) {
        for (const char letter : choices.begin()[dice.pick(choices.size())]) {
            yaml += letter == '@' ? fmt::format("A{}", dice.pick(actors)) : std::string(1, letter);
        }
    };
    const auto add_tick = [&] {
        add({"tick: {group: "});
        add({"PrePhysics", "PrePhysics", "PrePhysics", "DuringPhysics", "PostPhysics",
             "PostPhysics", "PostUpdateWork", "LastDemotable"});
        add({"", "", ", depends_on: @", ", depends_on: @", ", depends_on: [@, @]"});
        add({"", "", "", "", ", end_group: PostPhysics"});
        add({"}", "}", ", start_enabled: false}"});
    };
    add({"", "engine: '5.5'\n"});
    add({"tickables: [{name: E, step: NetReceive}, {name: F, step: NetReceive}]\n"});
    add({"classes: {Shot: {delays: [{name: X, duration: 0}], "});
    add_tick();
    add({", components: [{name: C, kind: movement}]", ""});
    add({"", ", events: [{by: 'self:BeginPlay', do: add_dependency, target: self, depends_on: @}]",
         ", events: [{by: 'self:BeginPlay', do: start_delay, target: 'self:X'}]",
         ", events: [{by: self, do: enable_tick, target: @}]"});
    add({"}}\nactors:\n"});
    for (std::size_t actor = 0; actor < actors; ++actor) {
        yaml += fmt::format("- {{name: A{}, timers: [{{name: N, next_tick: true}}], ", actor);
        add({"delays: [{name: X, duration: 0}, {name: Y, duration: 0.02, retriggerable: true}], ",
             "delays: [{name: X, duration: 0}, {name: Y, duration: 0.02}], "});
        add_tick();
        add({"", "", "", "", ", placed: false", ", life_span: 0.01"});
        add({", components: [{name: C}]}\n",
             ", components: [{name: C, timeline: {length: 0.01, autoplay: true}}]}\n",
             ", components: [{name: C, kind: skeletal_mesh, cloth: true}]}\n"});
    }
    add({"- {name: L, components: [{name: T, timeline: {length: 0.01}}]}\n"});
    add({"events:\n- {by: @, do: spawn, class: Shot}\n"});
    for (std::size_t events = 2 + dice.pick(12); events > 0; --events) {
        add({"- {", "- {", "- {frame: 1, ", "- {frame: 2, "});
        add({"by: @", "by: @", "by: @", "by: @", "by: @", "by: @", "by: '@:X'", "by: '@:Y'",
             "by: '@:N'", "by: @.C", "by: '@:EndPlay'", "by: '@:BeginPlay'", "by: E", "by: F",
             "by: Shot_*", "by: 'L.T:Finished'"});
        add({", do: enable_tick, target: @",
             ", do: enable_tick, target: [@, @]",
             ", do: enable_tick, target: [@, @.C]",
             ", do: enable_tick, target: Shot_*",
             ", do: PlayFromStart, target: L.T",
             ", do: Stop, target: L.T",
             ", do: disable_tick, target: @",
             ", do: disable_tick, target: @.C",
             ", do: spawn, target: [@, @], count: 1",
             ", do: destroy, target: @",
             ", do: destroy, target: Shot_*",
             ", do: start_delay, target: '@:X'",
             ", do: start_delay, target: ['@:X', '@:Y']",
             ", do: start_timer, target: '@:N'",
             ", do: clear_timer, target: '@:N'",
             ", do: add_dependency, target: @, depends_on: @",
             ", do: remove_dependency, target: @, depends_on: @",
             ", do: possess, target: @, controller: @",
             ", do: set_group, target: @, value: PostUpdateWork",
             ", do: set_interval, target: @, value: 0.01, restart: true"});
        add({"}\n"});
    }
    add({"", "- {by: @, do: spawn, class: Shot}\n", "- {by: '@:X', do: spawn, class: Shot}\n"});
    return yaml;
}

TEST(GuaranteeProperty, HoldsWithEveryFeature) {
    OrderCount count;
    for (std::uint64_t seed = 0; seed < seeds_to_try(30) && !HasFailure(); ++seed) {
        const RandomParts parts{.cycles = seed % 2 == 0, .frames = 2, .events = 30, .calls = true};
        expect_guarantees_to_hold(random_scenario(seed, parts), parts.frames, count);
    }
    EXPECT_GT(count.guaranteed, 3'000U);
}

TEST(GuaranteeProperty, HoldsAmongTicksThatStartAndStopEachOther) {
    OrderCount count;
    for (std::uint64_t seed = 0; seed < seeds_to_try(150) && !HasFailure(); ++seed) {
        expect_guarantees_to_hold(racing_level(seed), 2, count);
    }
    // Calling everything luck would pass too, so there must be guarantees of each sort.
    EXPECT_GT(count.guaranteed, 3'000U);
    EXPECT_GT(count.uncertain_steps, 10U);
    EXPECT_GT(count.with_uncertain_step, 10U);
}

// The shot's Delay resumes in its own tick if that is enabled in time, and else in Latent.
TEST(GuaranteeProperty, HoldsForTheDelayOfANewCopyThatMayOrMayNotTick) {
    OrderCount count;
    expect_guarantees_to_hold(R"(
frames: 1
classes:
  Shot:
    tick: {start_enabled: false}
    delays: [{name: X, duration: 0}]
    events: [{by: 'self:BeginPlay', do: start_delay, target: 'self:X'}]
actors: [{name: Arm, tick: true}, {name: Gun, tick: true}, {name: Late, tick: {group: PostPhysics}}]
events: [{by: Gun, do: spawn, class: Shot}, {by: Arm, do: enable_tick, target: Shot_*}]
)",
                              1, count);
    EXPECT_GT(count.uncertain_steps, 0U);
}

TEST(GuaranteeProperty, HoldsAmongActorsThatAreSpawnedFromClasses) {
    OrderCount count;
    for (std::uint64_t seed = 0; seed < seeds_to_try(15) && !HasFailure(); ++seed) {
        expect_guarantees_to_hold(RandomSpawning(seed).text(), 4, count);
    }
    EXPECT_GT(count.guaranteed, 300U);
}

}  // namespace
}  // namespace ticksim::test
