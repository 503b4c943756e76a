#include <string>

#include "tests/load/files.hpp"

namespace ticksim::test {
namespace {

TEST(Engine, IsText) {
    for (const char* spelling :
         {"5.6", "UE5.6", "ue 5.6", "5.6.1", "5.6.1-44394996+++UE5+Release-5.6"}) {
        EXPECT_EQ(load(std::string("frames: 1\nengine: ") + spelling).engine, (EngineVersion{5, 6}))
            << spelling;
    }
    EXPECT_EQ(load("frames: 1").engine, (EngineVersion{5, 8}));
    const Simulation later = simulate("{frames: 1, engine: 5.10}");
    EXPECT_EQ(later.scenario.engine, (EngineVersion{5, 8}));
    EXPECT_THAT(later.warnings, ElementsAre(HasSubstr("engine 5.10 is taken as 5.8")));
}

TEST(Variants, MultiplyInTheOrderOfNamesFpsAndEngine) {
    EXPECT_THAT(
        load_scenario("{frames: 1, engine: [4.27, UE5.6.1], fps: [29.97], variants: {b: , a: {}}}")
            .variants,
        ElementsAre("b-29.97fps-ue4.27", "b-29.97fps-ue5.6", "a-29.97fps-ue4.27",
                    "a-29.97fps-ue5.6"));
    EXPECT_THAT(load_scenario("{frames: 1, fps: 30}").variants, IsEmpty());
}

TEST(Variants, ReplaceTheScenariosSettings) {
    constexpr std::string_view kYaml = R"(
        duration: 1s
        fps: [10, 20]
        hitches: {time: 0, length: 0.3}
        variants:
          client: {}
          server: {delta: 0.25, hitches: [], dedicated_server: true, engine: 5.1, time_dilation: 2})";
    const LoadResult first = load_scenario(kYaml);
    EXPECT_THAT(first.variants, ElementsAre("client-10fps", "client-20fps", "server"));
    EXPECT_EQ(first.variant, "client-10fps");
    EXPECT_EQ(first.scenario.frames, 8);
    EXPECT_FALSE(first.scenario.dedicated_server);
    const Scenario server = load_scenario(kYaml, {.variant = "Server"}).scenario;
    EXPECT_EQ(server.variant, "server");
    EXPECT_EQ(server.frames, 4);
    EXPECT_TRUE(server.dedicated_server);
    EXPECT_EQ(server.engine, (EngineVersion{5, 1}));
    EXPECT_EQ(server.time_dilation, Dilation{2});
}

TEST(Variants, AnOptionTakesThePlaceOfAList) {
    const LoadResult loaded =
        load_scenario("{duration: 1, fps: [10, 20], engine: [5.1, 5.6]}", {.fps = 50});
    EXPECT_THAT(loaded.variants, ElementsAre("50fps-ue5.1", "50fps-ue5.6"));
    EXPECT_EQ(loaded.scenario.frames, 50);
}

TEST(Variants, LimitEventsByNamePartOrPattern) {
    const auto events_in = [](const std::string& variant) {
        const LoadResult loaded = load_scenario(R"(
            frames: 5
            fps: [10, 20]
            engine: [4.27, 5.6]
            events:
              - {frame: 1, do: pause, variants: 10fps-ue5.6}
              - {frame: 2, do: resume, variants: [20fps]}
              - {frame: 3, do: resume, variants: "*ue5*"})",
                                                {.variant = variant});
        EXPECT_EQ(messages_of(loaded), "");
        return loaded.scenario.events.size();
    };
    EXPECT_EQ(events_in("10fps-ue4.27"), 0);
    EXPECT_EQ(events_in("10fps-ue5.6"), 2);
    EXPECT_EQ(events_in("20fps-ue4.27"), 1);
}

TEST(Variants, ANameMustServeInAFileName) {
    for (const std::string name : {"a/b", "a\\b", "a:b", "a?", "..", "a ", "a@b"}) {
        EXPECT_THAT(errors_of("{frames: 1, variants: {'" + name + "': {}}}"), SizeIs(1)) << name;
    }
}

TEST(Variants, AreLimited) {
    std::string yaml = "frames: 1\nengine: [5.0, 5.1, 5.2, 5.3]\nfps:\n";
    for (int fps = 1; fps <= 64; ++fps) {
        yaml += "  - " + std::to_string(fps) + "\n";
    }
    EXPECT_THAT(load_scenario(yaml).variants, SizeIs(256));
    EXPECT_THAT(errors_of(yaml + "  - 65"), is_one_error("limit of 256 variants"));
}

}  // namespace
}  // namespace ticksim::test
