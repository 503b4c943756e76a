#include <map>
#include <stdexcept>
#include <string>

#include "sim/load/classes/builtin_classes.hpp"
#include "sim/load/yaml/yaml_tree.hpp"
#include "tests/load/files.hpp"

namespace ticksim::test {
namespace {

const ObjectDeclaration& declared(const Scenario& scenario, std::string_view name) {
    for (const ObjectId id : scenario.ticks.ids()) {
        if (scenario.names[id] == name) {
            return scenario.ticks[id];
        }
    }
    throw std::invalid_argument(std::string(name));
}

std::vector<std::string> declared_prerequisites(const Scenario& scenario, std::string_view name) {
    std::vector<std::string> names;
    for (const Edge& edge : scenario.edges[declared(scenario, name).prerequisites]) {
        names.push_back(scenario.names[edge.prerequisite]);
    }
    return names;
}

TEST(Classes, MergeKeyByKeyUnderAnySpelling) {
    const Scenario scenario = load(R"(
        frames: 1
        classes:
          Boss: {extends: grunt, PrimaryActorTick: {TickInterval: 2, depends_on: B}}
          Grunt: {tick: {group: PostPhysics, interval: 1, depends_on: A}, life_span: 5}
        actors:
          - {name: X, class: Boss, tick: {when_paused: true, depends_on: [C, A]}}
          - {name: A, tick: true}
          - {name: B, tick: true}
          - {name: C, tick: true})");
    const TickSettings& settings = declared(scenario, "X").settings;
    EXPECT_EQ(settings.group, TickGroup::PostPhysics);
    EXPECT_EQ(settings.interval, Seconds{2});
    EXPECT_TRUE(settings.when_paused);
    EXPECT_EQ(scenario.actors[ActorId{}].life_span, Seconds{5});
    EXPECT_THAT(declared_prerequisites(scenario, "X"), ElementsAre("A", "B", "C"));
}

TEST(Classes, TrueAndFalseSetOnlyCanEverTick) {
    const Simulation run = simulate(R"(
        frames: 1
        classes:
          Late: {tick: {group: PostPhysics}}
          Off: {extends: Late, tick: false}
        actors:
          - {name: BackOn, class: Off, tick: true}
          - {name: StillOff, class: Off, tick: {interval: 1}}
          - {name: Stated, class: Off, tick: {can_ever_tick: true}}
          - {name: Unstated, class: AActor, tick: {interval: 1}})");
    EXPECT_THAT(run.order(1), ElementsAre("Unstated", "BackOn", "Stated"));
}

TEST(Classes, NamedThingsMergeByNameWithTheBasesFirst) {
    EXPECT_EQ(trace_of(R"(
        frames: 9
        classes:
          Gun: {tick: {interval: 0.04}, timers: {name: Reload, rate: 0.05}}
          Base:
            components: [{name: A, class: Gun}, {name: B, tick: true, instances: {count: 9, removal: naive}}]
            delays: {name: Wait, duration: 1}
        actors:
          - name: X
            class: Base
            delays: {name: Wait, retriggerable: true}
            components:
              - {name: C, tick: true}
              - {name: B, instances: {grid: {size: [2, 1]}}}
              - {name: A, timers: {name: Reload, loop: true}})"),
              trace_of(R"(
        frames: 9
        actors:
          - name: X
            delays: {name: Wait, duration: 1, retriggerable: true}
            components:
              - {name: A, tick: {interval: 0.04}, timers: {name: Reload, rate: 0.05, loop: true}}
              - {name: B, tick: true, instances: {grid: {size: [2, 1]}, removal: naive}}
              - {name: C, tick: true})"));
}

TEST(Classes, AComponentCanChangeItsClassOrBeRemoved) {
    const Scenario swapped = load(R"(
        frames: 1
        classes: {Quiet: {extends: CharacterMovementComponent, tick: {interval: 1}}}
        actors: {name: X, class: Character, components: {name: Movement, class: Quiet}})");
    EXPECT_EQ(declared(swapped, "X.Movement").settings.interval, Seconds{1});
    EXPECT_THAT(declared_prerequisites(swapped, "X.Mesh"), Contains("X.Movement"));
    EXPECT_THAT(simulate(R"(
        frames: 1
        classes: {Hero: {extends: Character, tick: {depends_on: self.Mesh}}}
        actors:
          - {name: X, class: Hero, components: [{name: Mesh, remove: true}, {name: Capsule, remove: true}]})")
                    .order(1),
                ElementsAre("X.Movement", "X"));
}

TEST(Classes, EachActorGetsTheEventsBeforeTheFilesOwn) {
    const Simulation run = simulate(R"(
        frames: 4
        classes:
          Mine:
            tick: true
            events:
              - {by: self, frame: 1, do: disable_tick, target: self}
              - {by: Switch, frame: 2, do: enable_tick, target: self}
              - {frame: 4, do: set_group, target: "Mine_#", value: PostPhysics}
        actors: [{name: Mine, class: Mine, count: 2}, {name: Switch, tick: {group: LastDemotable}}]
        events: {frame: 4, do: set_group, target: Mine_1, value: PostUpdateWork})");
    EXPECT_THAT(run.frames_of("Mine_0"), ElementsAre(1, 2, 3, 4));
    EXPECT_EQ(run.tick("Mine_1", 2).step, Step::NewlySpawned);
    EXPECT_EQ(run.tick("Mine_0", 4).step, Step::PostPhysics);
    EXPECT_EQ(run.tick("Mine_1", 4).step, Step::PostUpdateWork);
    EXPECT_THAT(run.frames_of("Switch"), SizeIs(4));
}

TEST(Classes, AreLimited) {
    std::string chain = "frames: 1\nclasses:\n  C1: {}\n";
    for (int i = 2; i <= 64; ++i) {
        chain += fmt::format("  C{}: {{extends: C{}}}\n", i, i - 1);
    }
    EXPECT_THAT(errors_of(chain), IsEmpty());
    EXPECT_THAT(errors_of(chain + "  C65: {extends: C64}"), is_one_error("limit of 64"));

    std::string wide = "frames: 1\nclasses: {Big: {x-text: " + std::string(64'000, 'a') +
                       "}, Many: {components: [";
    std::string actors = "]}}\nactors:\n";
    for (int i = 0; i < 130; ++i) {
        wide += fmt::format("{{name: C{}, class: Big}}, ", i);
        actors += fmt::format("  - {{name: A{}, class: Many}}\n", i);
    }
    EXPECT_THAT(errors_of(wide + actors), is_one_error("values copied from classes"));
}

TEST(Includes, AFileReachedTwiceCountsOnce) {
    const FilesByPath files{
        {"common/hero.yaml", "include: base.yaml\nclasses: {Hero: {extends: Base}}"},
        {"common/base.yaml", "\xEF\xBB\xBFx-a: 1\r\nclasses: {Base: {tick: true}}\r\n"}};
    const LoadResult loaded = load_among(files, R"(
        frames: 1
        include: [..\common\hero.yaml, ./../common/base.yaml]
        actors: {name: X, class: Hero})");
    EXPECT_EQ(messages_of(loaded), "");
    EXPECT_TRUE(declared(loaded.scenario, "X").settings.can_ever_tick);
    EXPECT_TRUE(load_scenario(files.at("common/hero.yaml")).is_class_library);
    EXPECT_FALSE(load_scenario("{classes: {}, actors: []}").is_class_library);
}

TEST(Includes, AMessageNamesTheFileAndTheUseThatFailed) {
    const FilesByPath files{
        {"levels/b.yaml", "classes:\n  Twin:\n    tick: {depends_on: \"Good_#\"}\n"}};
    EXPECT_THAT(messages_of(load_among(files,
                                       "frames: 1\ninclude: b.yaml\nactors:\n"
                                       "  - {name: Good, class: Twin, count: 1}\n"
                                       "  - {name: Bad, class: Twin}\n")),
                AllOf(StartsWith("levels/b.yaml:3:24: error:"),
                      HasSubstr("used at levels/a.yaml:5"), Not(HasSubstr("a.yaml:4"))));
    EXPECT_THAT(messages_of(load_among(
                    files, "frames: 1\ninclude: b.yaml\nactors:\n  - {name: Bad, class: Twin}\n")),
                HasSubstr("a.yaml:4"));
    const Scenario good = load_among(files,
                                     "{frames: 1, include: b.yaml, actors: [{name: Good, count: 1, "
                                     "tick: true}, {name: T, class: Twin, count: 1}]}")
                              .scenario;
    EXPECT_EQ(
        good.source.describe_line(good.edges[declared(good, "T_0").prerequisites].front().place),
        "line 3 of levels/b.yaml");
}

TEST(Includes, ACachedFileGivesEachScenarioItsErrorsAtTheirOwnLines) {
    const std::vector<std::pair<std::string, std::string>> faults{
        {"classes:\n  Used: {}\n  Unused: {tick: {grup: PostPhysics}}",
         "levels/b.yaml:3:19: error: unknown tick key"},
        {"classes:\n  Used: {tick: {interval: soon}}",
         "levels/b.yaml:2:27: error: 'interval' must be"},
        {"classes:\n  Used: {tick: true}}",
         "levels/b.yaml:2:21: error: this bracket closes nothing"}};
    IncludeCache cache;
    for (const auto& [text, error] : faults) {
        // Scenarios of different lengths, so that the included file starts at different offsets.
        for (const std::string name : {"A", "AMuchLongerName"}) {
            EXPECT_THAT(
                messages_of(load_among(
                    {{"levels/b.yaml", text}},
                    "{frames: 1, include: b.yaml, actors: {class: Used, name: " + name + "}}",
                    {.include_cache = &cache})),
                StartsWith(error));
        }
    }
}

TEST(Includes, ACachedFileIsNotParsedAgainAndStillCountsTowardsTheLimit) {
    constexpr Limit kFiveValues{"values", 5};
    constexpr std::string_view kThreeValues = "key: value";
    IncludeCache cache;
    YamlTree first(kFiveValues);
    YamlTree second(kFiveValues);
    const YamlNode parsed = first.parse({kThreeValues}, cache).children()[1];
    const YamlNode copied = second.parse({kThreeValues, SourceOffset{100}}, cache).children()[1];
    EXPECT_EQ(copied.data, parsed.data);
    EXPECT_EQ(copied.place, SourceOffset{105});
    EXPECT_THROW(second.parse({kThreeValues}, cache), ScenarioError);
}

TEST(Includes, NeedAWayToReadFiles) {
    EXPECT_THAT(errors_of("{frames: 1, include: b.yaml}"), SizeIs(1));
}

TEST(Includes, AreLimited) {
    LoadOptions endless{.read_file = [](const std::string& path) {
        return FileContent{fmt::format("include: {}", std::stoi(path) + 1)};
    }};
    EXPECT_THAT(messages_of(load_scenario("{frames: 1, include: 1}", endless)),
                HasSubstr("limit of 1,000 included files"));
}

TEST(BuiltinClasses, EachLoadsWithOrWithoutItsPrefix) {
    std::string actors = "frames: 1\nactors:\n";
    std::string components = "  - name: Owner\n    components:\n";
    for (const BuiltinClass& builtin : builtin_classes()) {
        for (const std::string& name : {builtin.name, builtin.prefixed_name()}) {
            (builtin.is_component ? components : actors) += fmt::format(
                "{}  - {{name: {}, class: {}}}\n", builtin.is_component ? "    " : "", name, name);
        }
    }
    const Scenario scenario = load(actors + components);
    for (const char* name : {"Actor", "AInfo", "GameModeBase", "PlayerState",
                             "Owner.CameraComponent", "Owner.UStaticMeshComponent"}) {
        EXPECT_FALSE(declared(scenario, name).settings.can_ever_tick) << name;
    }
    const std::map<std::string, TickGroup> groups{
        {"Pawn", TickGroup::PrePhysics},
        {"AGameMode", TickGroup::PrePhysics},
        {"HUD", TickGroup::DuringPhysics},
        {"Owner.SpringArmComponent", TickGroup::PostPhysics},
        {"Owner.TimelineComponent", TickGroup::PrePhysics},
        {"Owner.FloatingPawnMovement", TickGroup::PrePhysics},
        {"Owner.WidgetComponent", TickGroup::DuringPhysics}};
    for (const auto& [name, group] : groups) {
        EXPECT_TRUE(declared(scenario, name).settings.can_ever_tick) << name;
        EXPECT_EQ(declared(scenario, name).settings.group, group) << name;
    }
    EXPECT_TRUE(declared(scenario, "PlayerController").settings.when_paused);
    EXPECT_FALSE(declared(scenario, "Owner.TimelineComponent").settings.start_enabled);
    EXPECT_FALSE(declared(scenario, "Owner.ParticleSystemComponent").settings.on_dedicated_server);
    EXPECT_EQ(scenario.meshes.size(), 0);
}

TEST(BuiltinClasses, AWholeCharacterIsTwoLines) {
    const Simulation run = simulate(R"(
        frames: 1
        actors:
          - {name: PC, class: PlayerController}
          - {name: Hero, class: Character, controller: PC,
             components: [{name: Boom, class: SpringArmComponent, attach_to: Capsule}]}
        expect:
          - {order: [PC, Hero.Movement, Hero.Mesh]}
          - {order: [Hero.Movement, Hero, Hero.Boom]})");
    EXPECT_THAT(run.order(1), SizeIs(5));
    EXPECT_THAT(run.failures, IsEmpty());
    EXPECT_THAT(run.warnings, IsEmpty());
}

TEST(BuiltinClasses, AScenariosOwnWins) {
    EXPECT_THAT(simulate("{frames: 1, classes: {Pawn: }, actors: [{name: A, class: Pawn}, {name: "
                         "B, class: APawn}]}")
                    .order(1),
                ElementsAre("B"));
}

TEST(BuiltinClasses, FoliageRemovesAsAHierarchicalMeshDoes) {
    const std::string start =
        "{frames: 1, events: {frame: 1, do: destroy_instances, target: F.T, indices: [0]}, "
        "actors: {name: F, components: {name: T, instances: {count: 3, removal: naive}, class: ";
    EXPECT_THAT(simulate(start + "FoliageInstancedStaticMeshComponent}}}").ids(MeshList::Survivors),
                ElementsAre(2, 1));
    EXPECT_THAT(simulate(start + "InstancedStaticMeshComponent}}}").ids(MeshList::Survivors),
                ElementsAre(1, 2));
}

}  // namespace
}  // namespace ticksim::test
