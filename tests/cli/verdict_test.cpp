#include <nlohmann/json.hpp>

#include "sim/base/text.hpp"
#include "tests/cli/suite_fixture.hpp"

// What plain `check` fails on, and what it must not.
namespace ticksim::test {
namespace {

constexpr std::string_view kLag = R"(frames: 3
actors: [{name: Camera, tick: {reads: place}}, {name: Player, tick: {writes: place}}]
)";

class CheckVerdict : public testing::Test {
protected:
    int exit_of(std::string_view arguments) const {
        return box.run(fmt::format("ticksim {}", arguments)).exit;
    }

    // The exit status of `check` on a scenario that has no golden file, and "SEVERITY CODE" for
    // each finding that it shows.
    using Said = std::pair<int, std::vector<std::string>>;
    Said check(std::string_view yaml, std::string_view options = "") const {
        box.write("ticksim.yaml", "record: none\nlint: {nothing-expected: off}\n");
        box.write("scenarios/a.yaml", yaml);
        const Result result = box.run(fmt::format("ticksim check --format json {}", options));
        Said said{result.exit, {}};
        const nlohmann::json report = nlohmann::json::parse(result.out);
        for (const nlohmann::json& variant : report.at("results")) {
            for (const nlohmann::json& found : variant.at("findings")) {
                said.second.push_back(fmt::format("{} {}", found.at("severity").get<std::string>(),
                                                  found.at("code").get<std::string>()));
            }
        }
        return said;
    }

    static std::string forest(std::string_view instances, std::string_view ids,
                              std::string_view more = "") {
        return fmt::format(
            "frames: 1\nactors: [{{name: F, components: [{{name: T, instances: {{count: 6, "
            "{}}}}}]}}]\n"
            "events: [{{frame: 1, do: destroy_instances, target: F.T, ids: {}}}]\n{}",
            instances, ids, more);
    }

    const Said passes{0, {}};
    Sandbox box;
};

TEST_F(CheckVerdict, ALagFailsAndGetsNoGoldenFileUnlessFindingsAreLeftOut) {
    box.write("scenarios/a.yaml", kLag);
    EXPECT_EQ(exit_of("check --update"), 1);
    EXPECT_FALSE(box.has("golden/a.json"));
    EXPECT_EQ(box.run("ticksim check --list-changed").out, "");
    EXPECT_EQ(exit_of("check --update --no-lint"), 0);
    EXPECT_EQ(exit_of("check"), 1);
    EXPECT_EQ(exit_of("check --lint"), 1);
    EXPECT_EQ(exit_of("check --no-lint"), 0);
    EXPECT_EQ(exit_of("check --no-lint --strict"), 2);
    EXPECT_EQ(exit_of("run scenarios/a.yaml"), 0);
}

TEST_F(CheckVerdict, AnExpectedFindingPassesUntilItGoesAndLintStillShowsIt) {
    const std::string expected = "expect: [{finding: stale-read, names: [Camera, place]}]";
    EXPECT_EQ(check(std::string(kLag) + expected, "--shuffle 3"), passes);
    EXPECT_EQ(exit_of("lint"), 1);
    EXPECT_EQ(exit_of("run scenarios/a.yaml"), 0);
    EXPECT_EQ(check(R"(frames: 3
actors: [{name: Camera, tick: {reads: place, depends_on: Player}}, {name: Player, tick: {writes: place}}]
)" + expected),
              Said(1, {}));
    EXPECT_EQ(exit_of("check --no-lint"), 1);
    EXPECT_EQ(exit_of("run scenarios/a.yaml"), 1);
    EXPECT_EQ(exit_of("run scenarios/a.yaml --shuffle 1"), 0);
    EXPECT_EQ(exit_of("lint"), 0);
}

TEST_F(CheckVerdict, ExpectingOneCaseHidesNoOther) {
    const std::string level = R"(frames: 1
actors: [{name: Cam, count: 2, tick: {reads: place}}, {name: Player, tick: {writes: place}}]
)";
    EXPECT_EQ(check(level + "expect: [{finding: stale-read, names: Cam_0}]"),
              Said(1, {"error stale-read"}));
    EXPECT_EQ(check(level + "expect: [{finding: stale-read, names: Cam_*}]"), passes);
}

TEST_F(CheckVerdict, AFindingIsExpectedWhateverItsLevelAndInItsVariantsOnly) {
    const std::string level =
        "frames: 9\nfps: [50, 60]\nactors: [{name: A, tick: {interval: 0.04}}]\n";
    EXPECT_EQ(check(level + "expect: [{finding: interval-on-boundary, variants: 50fps}]"), passes);
    EXPECT_EQ(check(level + "expect: [{finding: interval-on-boundary}]"), Said(1, {}));
}

TEST_F(CheckVerdict, AWrongTreeFailsUnlessExpectationsStateAllItsFaults) {
    const Said wrong{1, {"error wrong-removal"}};
    const auto stating = [&](std::string_view claims) {
        return check(
            forest("removal: naive", "[1, 3]", fmt::format("expect: [{{mesh: F.T, {}}}]", claims)));
    };
    EXPECT_EQ(stating("survivors: [0, 2, 3, 5]"), wrong);
    EXPECT_EQ(stating("wrongly_removed: [4]"), wrong);
    EXPECT_EQ(stating("wrongly_removed: [4], missed: {min: 1}"), wrong);
    EXPECT_EQ(stating("wrongly_removed: [4], missed: [3]"), passes);
    EXPECT_EQ(stating("wrongly_removed: 1, missed: 1"), passes);
    EXPECT_EQ(check(forest("game_table: shift", "[1]")), wrong);
}

TEST_F(CheckVerdict, AnIndexIsAnErrorOnlyWhereItStopsTheEngine) {
    EXPECT_EQ(check(forest("removal: naive", "[5, 5]", "engine: 5.5")),
              Said(1, {"error wrong-removal"}));
    EXPECT_EQ(
        check(forest("removal: naive", "[5, 5]", "engine: 5.5\nexpect: {mesh: F.T, missed: []}")),
        Said(1, {"error wrong-removal"}));
    EXPECT_EQ(
        check(forest("removal: naive", "[5, 5]", "engine: 5.8\nallow: {code: removal-by-luck}")),
        Said(0, {"warning index-out-of-range"}));
    EXPECT_EQ(exit_of("check --strict"), 1);
}

TEST_F(CheckVerdict, AnEventIsAnErrorOnlyIfItIsTheScenariosOwnAndNoVariantUsesIt) {
    const std::string level = R"(frames: 30
variants: {server: {dedicated_server: true}, client: {fps: 60}}
classes: {Loot: {}, Orc: {events: [{by: "self:EndPlay", do: spawn, class: Loot}]}}
actors: [{name: Orc, class: Orc}, {name: Sparks, tick: {on_dedicated_server: false}}]
)";
    const std::string sound = level + "events: [{frame: 20, by: Sparks, do: spawn, class: Loot}]";
    const Said unused{0, {"warning event-unused", "warning event-unused"}};
    EXPECT_EQ(check(sound), unused);
    EXPECT_EQ(check(sound, "--variant server"), unused);
    EXPECT_EQ(check(sound, "--frames 10"), passes);
    const std::string idle = level + "events: [{frame: 20, by: Orc, do: spawn, class: Loot}]";
    const Said never{1, {"error event-never-happened", "warning event-unused"}};
    EXPECT_EQ(check(idle), never);
    EXPECT_EQ(check(idle, "--variant client"), never);
    EXPECT_EQ(check(idle, "--frames 25"), Said(1, {"error event-never-happened"}));
}

TEST_F(CheckVerdict, AReadIsAnErrorOnlyIfNothingEverWritesIt) {
    const std::string level = R"(frames: 30
actors:
  - {name: Hud, tick: {group: PostPhysics, reads: glow}}
  - {name: Sparks, tick: {writes: glow, start_enabled: false, on_dedicated_server: false}}
)";
    EXPECT_EQ(check(level), Said(1, {"error unwritten-read"}));
    const std::string later = level + "events: [{frame: 20, do: enable_tick, target: Sparks}]\n";
    EXPECT_EQ(check(later), passes);
    EXPECT_EQ(check(later, "--frames 10"), passes);
    EXPECT_EQ(check(later + "variants: {server: {dedicated_server: true}, client: {}}"),
              Said(0, {"warning writer-stopped", "warning event-unused"}));
    EXPECT_EQ(check("{frames: 3, actors: [{name: Hud, tick: {reads: glwo}}]}", "--frames 1"),
              Said(1, {"error unwritten-read"}));
}

TEST_F(CheckVerdict, TheFirstTickOfAnActorSpawnedInMidFrameMakesNoReadStale) {
    const auto radar_in = [&](std::string_view orc_group) {
        return check(fmt::format(R"(frames: 9
classes: {{Orc: {{tick: {{group: {}, writes: self.place}}}}}}
actors: [{{name: Cave, timers: {{name: Wave, rate: 0.05, loop: true}}}}, {{name: Radar, tick: {{group: PostPhysics, reads: Orc_*.place}}}}]
events: [{{by: "Cave:Wave", do: spawn, class: Orc}}])",
                                 orc_group));
    };
    EXPECT_EQ(radar_in("PrePhysics"), passes);
    EXPECT_EQ(radar_in("PostUpdateWork"), Said(1, {"error stale-read"}));
}

TEST_F(CheckVerdict, AnExpectedFindingThatIsCutOffIsNoFailure) {
    const std::string_view level = R"(frames: 30
actors: [{name: Camera, tick: {reads: x}}, {name: Player, tick: {writes: x, start_enabled: false}}]
events: [{frame: 20, do: enable_tick, target: Player}]
expect: [{finding: stale-read}])";
    EXPECT_EQ(check(level), passes);
    EXPECT_EQ(check(level, "--frames 5"), passes);
}

TEST_F(CheckVerdict, SettingsAmongTheScenariosAndBehindALinkCountFromAnyFolder) {
    box.write("Ticks/ticksim.yaml", "record: summary");
    box.write("Ticks/scenarios/sub/ticksim.yaml", "lint: {stale-read: off}");
    box.write("Ticks/scenarios/sub/a.yaml", kLag);
    EXPECT_EQ(exit_of("check --update Ticks"), 0);
    EXPECT_EQ(box.run("cd Ticks/scenarios/sub && ticksim check a.yaml").exit, 0);
    EXPECT_EQ(box.run("ln -s Ticks/scenarios/sub/a.yaml b.yaml && ticksim lint b.yaml").exit, 0);
}

TEST_F(CheckVerdict, WhatTheLoaderAndTheEngineNoticeCanBeAllowedToo) {
    const std::string level = R"(frames: 1
fps: 1
actors: [{name: Camera, tick: true}, {name: Hero, components: [{name: Gun, tick: {depends_on: Camera}}, {name: Camera, tick: true}]}]
)";
    EXPECT_EQ(check(level), Said(0, {"warning delta-clamped", "warning ambiguous-name"}));
    EXPECT_EQ(
        check(level + "allow: [{code: delta-clamped}, {code: ambiguous-name, names: Hero.Gun}]",
              "--strict"),
        passes);
    EXPECT_EQ(check("frames: 1", "--engine 9.9"), Said(0, {"warning unknown-engine"}));
}

TEST_F(CheckVerdict, AVariantIsChosenByAPartOfItsNameAndMustExist) {
    box.write(
        "scenarios/a.yaml",
        R"({frames: 3, record: none, engine: [4.27, 5.6], variants: {client: {fps: 60}, server: {fps: 30}},
        actors: [{name: A, tick: true}], expect: [{tick: A, count: 99, variants: [server]}]})");
    box.write("scenarios/b.yaml", kLag);
    box.write("golden/old.json", trace_of("frames: 1"));
    EXPECT_THAT(box.run("ticksim check --variant server scenarios/*").out,
                HasSubstr("0 passed, 2 failed"));
    EXPECT_THAT(box.run("ticksim check --variant 'cl*' scenarios/*").out,
                HasSubstr("2 passed, 0 failed"));
    EXPECT_EQ(exit_of("lint --variant ue5.6"), 0);
    for (const char* command :
         {"lint", "check --shard 1/2", "check --shard 2/2", "check --update --prune"}) {
        EXPECT_EQ(exit_of(fmt::format("{} --variant sevrer", command)), 2) << command;
    }
    EXPECT_TRUE(box.has("golden/old.json"));
}

TEST_F(CheckVerdict, NothingPassesHavingJudgedNothing) {
    box.write("scenarios/lib.yaml", "classes: {Hero: {tick: true}}");
    for (const char* command :
         {"lint scenarios", "lint scenarios/lib.yaml", "check", "check --shard 2/2"}) {
        EXPECT_EQ(exit_of(command), 2) << command;
    }
    box.write("scenarios/a.yaml", "{frames: 3, record: none, expect: []}");
    EXPECT_EQ(exit_of("check --no-lint"), 2);
    EXPECT_EQ(exit_of("check --strict"), 1);
    EXPECT_EQ(exit_of("check --variant ''"), 2);
}

TEST_F(CheckVerdict, AScenarioHasItsOwnSuitesSettingsFromAnyFolder) {
    box.write("ticksim.yaml", "lint: {stale-read: error}");
    for (const std::string suite : {"Ticks", "More"}) {
        box.write(suite + "/levels/a.yaml", kLag);
        box.write(suite + "/ticksim.yaml",
                  "{scenarios: levels, golden: kept, record: digest, lint: {stale-read: off}}");
    }
    EXPECT_EQ(exit_of("lint Ticks/levels"), 0);
    EXPECT_EQ(exit_of("check Ticks More/levels/a.yaml --actual new"), 1);
    EXPECT_THAT(box.files_in("new"), ElementsAre("More/levels/a.json", "Ticks/levels/a.json"));
    EXPECT_EQ(exit_of("check --update ."), 0);
    EXPECT_EQ(box.read("More/kept/a.json"),
              trace_of(std::string(kLag) + "record: {detail: digest}"));
    EXPECT_EQ(box.run("ticksim run Ticks/levels/a.yaml").out, box.read("Ticks/kept/a.json"));
    EXPECT_EQ(box.run("cd Ticks && ticksim check").exit, 0);
}

TEST_F(CheckVerdict, OnlyAScenarioThatNeedsNoGoldenFileIsCheckedOutsideASuite) {
    box.write("sound.yaml", std::string(kTwoActors) + "record: none\nexpect: {tick: A, count: 2}");
    box.write("late.yaml", std::string(kLag) + "record: none");
    box.write("recorded.yaml", kTwoActors);
    EXPECT_EQ(exit_of("check sound.yaml"), 0);
    EXPECT_EQ(exit_of("check late.yaml --report pages"), 1);
    EXPECT_TRUE(box.has("pages/late.html"));
    EXPECT_EQ(exit_of("check --update recorded.yaml"), 2);
}

TEST_F(CheckVerdict, ANewSuiteStartsWithSummariesAndOneFullTrace) {
    ASSERT_EQ(exit_of("init"), 0);
    const std::string level = "duration: 2s\nactors: [{name: Guard, count: 20, tick: true}]\n";
    box.write("scenarios/level.yaml", level);
    EXPECT_EQ(exit_of("check --update"), 0);
    EXPECT_EQ(box.read("golden/level.json"), trace_of(level + "record: {detail: summary}"));
    EXPECT_THAT(box.read("golden/first.json"), HasSubstr("\"ticks\""));
}

}  // namespace

}  // namespace ticksim::test
