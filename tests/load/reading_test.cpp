#include "sim/base/text.hpp"
#include "tests/load/files.hpp"
#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

TEST(Reading, UTF16OfEitherOrderNeedsAByteOrderMark) {
    std::string little;
    std::string big;
    for (const char16_t unit :
         std::u16string_view(u"frames: 1\r\nactors: {name: 森🌲, tick: yes}")) {
        little += {static_cast<char>(unit & 0xFFU), static_cast<char>(unit >> 8U)};
        big += {static_cast<char>(unit >> 8U), static_cast<char>(unit & 0xFFU)};
    }
    EXPECT_THAT(simulate("\xFF\xFE" + little).order(1), ElementsAre("森🌲"));
    EXPECT_THAT(simulate("\xFE\xFF" + big).order(1), ElementsAre("森🌲"));
    for (const std::string& unmarked : {little, big}) {
        EXPECT_THAT(errors_of(unmarked), is_one_error("UTF-16 without a byte-order mark"));
        for (const char* naming : {"{frames: 1, include: file}",
                                   "{frames: 1, actors: {name: A, components: {name: M, instances: "
                                   "{at: {csv: file}}}}}"}) {
            EXPECT_THAT(
                messages_of(load_among({{"levels/file", unmarked}}, naming)),
                AllOf(HasSubstr("levels/file:1"), HasSubstr("UTF-16 without a byte-order mark")));
        }
    }
}

TEST(Reading, JsonMaySpellACharacterAsASurrogatePair) {
    EXPECT_THAT(
        simulate(R"({"frames":1,"actors":[{"name":"\ud83c\udf32\\ud83c","tick":true}]})").order(1),
        ElementsAre("🌲\\ud83c"));
}

TEST(Reading, TheEnginesOwnNamesMeanTheSame) {
    EXPECT_EQ(trace_of(R"(
        Frames: 3
        actors:
          - name: A
            CustomTimeDilation: 2.f
            PrimaryActorTick:
              bCanEverTick: on
              Start with Tick Enabled: Yes
              Tick Interval (secs): 20 ms
              tick-group: ETickingGroup::TG_PostPhysics
        events: {frame: 2, do: SetActorTickInterval, target: a, value: 0})"),
              trace_of(R"(
        frames: 3
        actors: [{name: A, time_dilation: 2, tick: {interval: 0.02, group: PostPhysics}}]
        events: [{frame: 2, do: set_interval, target: A, value: 0}])"));
}

TEST(Reading, APointMayStandAloneOrComeFromTheDetailsPanel) {
    const auto run = simulate(R"yaml(
        frames: 1
        actors: {name: F, components: {name: T, instances: {at: [1, 2, 3]}}}
        events: {frame: 1, do: destroy_instances, target: F.T, sphere: {center: "(X=1.0,Y=2.0,Z=3.0)", radius: 0}})yaml");
    EXPECT_THAT(run.frame(1).removals.at(0).removed, SizeIs(1));
}

TEST(Merges, TheMappingWinsThenEachSourceInTurnHoweverKeysAreSpelt) {
    const Scenario scenario = load(R"(
        frames: 1
        x-base: &base {interval: 3, group: PostPhysics, when_paused: true}
        x-first: &first {<<: *base, TickGroup: EndPhysics}
        x-second: &second {when_paused: false, high_priority: true}
        actors: {name: A, tick: {<<: [*first, *second], tick_interval: 1}})");
    const TickSettings& settings = scenario.ticks[ObjectId{0}].settings;
    EXPECT_EQ(settings.interval, Seconds{1});
    EXPECT_EQ(settings.group, TickGroup::EndPhysics);
    EXPECT_TRUE(settings.when_paused && settings.high_priority);
}

std::vector<std::string> matches_of(std::string_view pattern) {
    const Scenario scenario = load(fmt::format("{}{}\"}}", R"(
        frames: 1
        actors:
          - {name: Zed, extra_ticks: {name: X}, timers: {name: T, rate: 1}, components: {name: C, extra_ticks: {name: X}}}
          - {name: Abe, count: 2, components: {name: C}}
        tickables: {name: Zoo}
        record: {ticks: ")",
                                               pattern));
    std::vector<std::string> names;
    for (const Match match : scenario.matches[*scenario.record.ticks]) {
        names.push_back(scenario.names[match.id]);
    }
    return names;
}

TEST(Patterns, MatchInDeclarationOrderAndNeverAcrossASeparator) {
    EXPECT_THAT(matches_of("*"), ElementsAre("Zed", "Abe_0", "Abe_1", "Zoo"));
    EXPECT_THAT(matches_of("z*"), ElementsAre("Zed", "Zoo"));
    EXPECT_THAT(matches_of("*_1.*"), ElementsAre("Abe_1.C"));
    EXPECT_THAT(matches_of("*e*.c"), ElementsAre("Zed.C", "Abe_0.C", "Abe_1.C"));
    EXPECT_THAT(matches_of("Zed:*"), ElementsAre("Zed:X", "Zed:T"));
    EXPECT_THAT(matches_of("*.*:*"), ElementsAre("Zed.C:X"));
}

TEST(Errors, AllAreReportedAtOnceWithColumnsInCharacters) {
    EXPECT_THAT(errors_of("frames: 0\nactors:\n- {name: 플레이어, tik: true}\n- {name: A, count: "
                          "200, tick: {depends_on: Nobody_#}}"),
                ElementsAre(StartsWith("1:9:"), StartsWith("3:16:"), StartsWith("4:44:")));
}

}  // namespace
}  // namespace ticksim::test
