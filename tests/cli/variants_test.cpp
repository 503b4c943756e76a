#include <nlohmann/json.hpp>

#include "tests/cli/suite_fixture.hpp"

namespace ticksim::test {
namespace {

class VariantsInCommands : public Suite {
protected:
    static std::string one_second_at(const std::string& fps) {
        return "duration: 1s\nactors: {name: A, tick: true}\nrecord: {detail: summary}\nfps: " +
               fps + "\n";
    }

    VariantsInCommands() { box.write("scenarios/a.yaml", one_second_at("[30, 60]")); }
};

TEST_F(VariantsInCommands, EachHasItsOwnGoldenFileLineAndJunitCase) {
    EXPECT_THAT(
        expect_exit(1, "ticksim check --junit r.xml"),
        AllOf(HasSubstr(
                  "FAIL scenarios/a.yaml@30fps: its golden file golden/a@30fps.json is missing"),
              HasSubstr("FAIL golden/a.json: obsolete"), HasSubstr("1 passed, 3 failed")));
    EXPECT_THAT(box.read("r.xml"),
                HasSubstr(R"(name="scenarios/a@60fps" file="scenarios/a.yaml")"));
    expect_exit(0, "ticksim check --update --prune && ticksim check");
    EXPECT_THAT(box.files_in("golden"), ElementsAre("a@30fps.json", "a@60fps.json", "deep/b.json"));
    EXPECT_THAT(box.read("golden/a@30fps.json"), HasSubstr(R"("tick": "A", "count": 30,)"));
    const auto report = nlohmann::json::parse(box.run("ticksim check --format json").out);
    EXPECT_EQ(report["results"][1]["variant"], "60fps");
    EXPECT_FALSE(report["results"][2].contains("variant"));
}

TEST_F(VariantsInCommands, OnlyThoseThatAreGoneArePruned) {
    expect_exit(0, "ticksim check --update --prune");
    box.write("scenarios/a.yaml", "frames: [");
    expect_exit(2, "ticksim check --update --prune");
    box.write("scenarios/a.yaml", one_second_at("[30, 60]"));
    expect_exit(0, "ticksim check --update --prune --variant 30fps");
    EXPECT_THAT(box.files_in("golden"), SizeIs(3));
    box.write("scenarios/a.yaml", one_second_at("[30, 144]"));
    expect_exit(0, "ticksim check --update --prune scenarios/a.yaml");
    EXPECT_THAT(box.files_in("golden"),
                ElementsAre("a@144fps.json", "a@30fps.json", "deep/b.json"));
    expect_exit(0, "rm scenarios/a.yaml; ticksim check --update --prune");
    EXPECT_THAT(box.files_in("golden"), ElementsAre("deep/b.json"));
}

TEST_F(VariantsInCommands, AScenarioCannotShareAVariantsGoldenFile) {
    box.write("scenarios/a@30fps.yaml", kTwoActors);
    for (const std::string path : {"scenarios/a.yaml", "scenarios/a@30fps.yaml"}) {
        EXPECT_THAT(expect_exit(2, "ticksim check --update " + path), HasSubstr("would share"));
    }
    EXPECT_FALSE(box.has("golden/a@30fps.json"));
    expect_exit(0,
                "mv scenarios/a@30fps.yaml scenarios/a@home.yaml; ticksim check --update --prune "
                "&& ticksim check");
}

TEST_F(VariantsInCommands, UnderAnOverrideCheckJudgesOnlyExpectations) {
    EXPECT_EQ(expect_exit(0, "ticksim check --fps 20"), "2 passed, 0 failed\n");
    box.write("scenarios/a.yaml", one_second_at("60") + "expect: {tick: A, count: 60}");
    EXPECT_THAT(expect_exit(1, "ticksim check --fps 20"), HasSubstr("it ticks 20 times"));
    EXPECT_THAT(expect_exit(1, "ticksim check --duration 2s"), HasSubstr("it ticks 120 times"));
    expect_exit(2, "ticksim check --engine 5.6 --update");
    expect_exit(2, "ticksim check --variant 30fps");
}

TEST_F(VariantsInCommands, ADifferenceGivesTheTimeOfItsFrame) {
    const std::string level = "duration: 1s\nfps: 4\nactors: {name: A, tick: true}\n";
    box.write("scenarios/a.yaml", level);
    expect_exit(0, "ticksim check --update");
    box.write("scenarios/a.yaml", level + "events: {time: 0.5s, do: disable_tick, target: A}");
    EXPECT_THAT(expect_exit(1, "ticksim check"),
                HasSubstr("A: 2 ticks, was 4; first differs in frame 3 (0.5 s)"));
}

TEST_F(VariantsInCommands, OtherCommandsTakeTheFirstAndSaySo) {
    const Result first = box.run("ticksim run scenarios/a.yaml");
    EXPECT_THAT(first.out, HasSubstr(R"("count": 30,)"));
    const auto says_which = HasSubstr("using the variant");
    EXPECT_THAT(first.err, AllOf(says_which, HasSubstr("variant 30fps")));
    EXPECT_THAT(expect_exit(0, "ticksim run scenarios/a.yaml --variant 60fps"),
                AllOf(HasSubstr(R"("count": 60,)"), Not(says_which)));
    EXPECT_THAT(expect_exit(2, "ticksim run scenarios/a.yaml --variant 61fps"), HasSubstr("60fps"));
    EXPECT_THAT(expect_exit(0, "ticksim run - --format summary < scenarios/a.yaml | tr -s ' '"),
                HasSubstr("\n A ticks 30 60\n"));
}

TEST_F(VariantsInCommands, AFileOfClassesIsPassedOverAndNeverOverwritten) {
    box.write("scenarios/common/hero.yaml", "classes: {Hero: {tick: true}}");
    box.write("scenarios/a.yaml",
              "{include: common/hero.yaml, frames: 2, actors: [{name: A, class: Hero}, {name: B, "
              "class: Hero}]}");
    EXPECT_EQ(expect_exit(0, "ticksim check"), "2 passed, 0 failed\n");
    expect_exit(0, "ticksim check scenarios/common/hero.yaml");
    expect_exit(2, "ticksim check --scenarios scenarios/common --golden none");
    expect_exit(2, "ticksim run scenarios/a.yaml -o scenarios/common/hero.yaml");
}

}  // namespace
}  // namespace ticksim::test
