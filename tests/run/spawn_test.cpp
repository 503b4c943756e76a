#include "sim/load/load.hpp"

#include "sim/model/phrases.hpp"
#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

// Each frame in words, with the names as they stand in that frame.
struct Transcript final : Observer {
    std::vector<std::string> frames;
    std::size_t ids = 0;

    explicit Transcript(const Scenario& scenario, bool keeps_all = false) {
        Run run(scenario);
        if (keeps_all) {
            run.world().keep_all();
        }
        ids = run.watch(*this).finish().scenario().ticks.size();
    }

    void on_frame(Run& run) override {
        const Scenario& scenario = run.scenario();
        const Frame& frame = run.frame();
        std::string& text = frames.emplace_back();
        for (const TickRecord& tick : frame.ticks) {
            text +=
                fmt::format("{} {} {}\n", scenario.names[tick.tick], word_for(tick.step), tick.dt);
        }
        for (const EventRecord& event : frame.events) {
            // A pool with one match names it even where it is dead, and a class has always several.
            text +=
                event.ignored == Ignored::NotAlive ? "" : describe(event, scenario.names) + "\n";
        }
    }
};

// `spawn` is what the spawning events say, and `actors` declares what else there is.
std::string shooting_range(std::uint64_t seed, std::string_view spawn, std::string_view actors) {
    Luck luck(seed);
    const auto one_of = [&](std::initializer_list<std::string_view> choices) {
        return choices.begin()[luck.pick(choices.size())];
    };
    std::string yaml = fmt::format(R"(frames: 40
fps: 20
pauses: {{from: 12, to: 14}}
paused_intervals: stall
classes:
  Shot:
    tick: {{interval: {}, when_paused: true, depends_on: Gun}}
    life_span: {}
    timers: {{name: T, rate: {}, loop: true}}
    delays: {{name: D, duration: 0.12}}
    components: [{{name: Fly, kind: movement}}, {{name: Glow, tick: true, auto_activate: true}}]
actors: [{{name: Gun, tick: {{when_paused: true}}}}, {{name: Radar, tick: true}}{}]
events:
  - {{by: Gun, do: spawn, count: 2, {}}}
)",
                                   one_of({"0", "0.1"}), one_of({"0.1", "0.3"}),
                                   one_of({"0.07", "0.6"}), actors, spawn);
    for (int events = 0; events < 6; ++events) {
        const std::string_view when = one_of({"", "by: Gun, ", "by: Radar, ", "by: 'Shot_*:T', ",
                                              "by: 'Shot_*:D', ", "by: 'Shot_*:EndPlay', "});
        const std::string_view what = one_of({
            "destroy, target: Shot_*",
            "destroy, target: Shot_30",
            "start_delay, target: 'Shot_*:D'",
            "set_interval, target: Shot_*, value: 0.2, restart: true",
            "set_group, target: [Shot_*.Glow, Shot_*.Fly], value: PostPhysics",
            "deactivate, target: Shot_*.Glow",
            "attach, target: Shot_*.Glow, parent: Fly",
            "pause_timer, target: 'Shot_*:T'",
            "add_dependency, target: Radar, depends_on: Shot_*.Glow",
            "add_dependency, target: Shot_*, depends_on: Radar",
            "set_time_dilation, target: Shot_*, value: 2",
            "disable_tick, target: Shot_*.Fly, for: 6",
        });
        yaml += fmt::format("  - {{frame: {}, every: {}, {}do: {}}}\n", 1 + luck.pick(9),
                            5 + luck.pick(9), when, what);
    }
    return yaml;
}

TEST(SpawnFromClass, TicksAsALargeEnoughPoolDoesWhetherOrNotIdsAreReused) {
    std::size_t with_reuse = 0;
    for (std::uint64_t seed = 0; seed < 25; ++seed) {
        const Scenario pool = load(shooting_range(
            seed, "target: Shot_*", ", {name: Shot, class: Shot, count: 80, placed: false}"));
        const std::vector<std::string> wanted = Transcript(pool).frames;
        const std::string yaml = shooting_range(seed, "class: Shot", "");
        const Transcript kept(load(yaml), true);
        const Transcript reused(load(yaml));
        ASSERT_EQ(kept.frames, wanted) << yaml;
        ASSERT_EQ(reused.frames, wanted) << yaml;
        with_reuse += reused.ids < kept.ids ? 1U : 0U;
    }
    EXPECT_GT(with_reuse, 5U);
}

TEST(SpawnFromClass, TheTableFollowsTheLivingAndNamesRunOn) {
    const std::string yaml = R"(
        frames: 500
        classes: {Shot: {tick: true, life_span: 0.02}}
        events: {frame: 1, every: 1, do: spawn, class: Shot, count: 4}
        expect: [{tick: Shot_1999, frames: [500]}, {actors: Shot_*, alive: 8}])";
    const Scenario scenario = load(yaml);
    ticksim::Run run(scenario);
    EXPECT_THAT(judge(run).failed_expectations, IsEmpty());
    EXPECT_LT(run.scenario().ticks.size(), 50U);
}

TEST(SpawnFromClass, EventsOfOneStemShareItsNumbers) {
    const auto run = simulate(R"(
        frames: 1
        classes: {Grunt: {tick: true}}
        events:
          - {frame: 1, do: spawn, class: Grunt, count: 2}
          - {frame: 1, do: spawn, class: Grunt, name: Elite}
          - {frame: 1, do: Spawn Actor from Class, class: grunt})");
    EXPECT_THAT(run.order(1), ElementsAre("Grunt_0", "Grunt_1", "Elite_0", "Grunt_2"));
}

TEST(SpawnFromClass, RefusesWhatCouldNotWork) {
    const auto errors = [](std::string_view rest, std::string_view more = "") {
        return errors_of(
            fmt::format("frames: 1\nclasses: {{Shot: {{tick: true}}}}\n{}\nevents: {{frame: 1, do: "
                        "spawn, class: Shot{}}}",
                        rest, more));
    };
    EXPECT_THAT(errors("actors: {name: shot_5000}"),
                ElementsAre(HasSubstr("clashes with shot_5000 (line 3)")));
    EXPECT_THAT(errors("actors: [{name: Shot}, {name: Shot_07}]"), IsEmpty());
    EXPECT_THAT(errors("actors: {name: A, tick: {depends_on: S*}}"),
                ElementsAre(HasSubstr("add_dependency")));
    EXPECT_THAT(errors("actors: {name: A, controller: Shot_0}"), ElementsAre(HasSubstr("possess")));
    EXPECT_THAT(errors("actors: {name: A}", ", target: A"), ElementsAre(HasSubstr("'class'")));
    EXPECT_THAT(
        [] {
            simulate("{frames: 1, events: {frame: 1, do: spawn, class: Actor, count: 1000001}}");
        },
        testing::ThrowsMessage<ScenarioError>(HasSubstr("spawns from classes in a frame")));
}

}  // namespace
}  // namespace ticksim::test
