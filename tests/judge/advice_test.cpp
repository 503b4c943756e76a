#include <regex>
#include <set>

#include "tests/judge/linted.hpp"

namespace ticksim::test {
namespace {

TEST(LintAdvice, AMendThatMakesAnotherReadStaleIsNotOffered) {
    // If Gun waited for Body it would move to PostPhysics, and Hud would read its aim too soon.
    const Linted linted(R"(
        frames: 2
        actors:
          - {name: Gun, tick: {reads: pose, writes: aim}}
          - {name: Hud, tick: {group: DuringPhysics, reads: aim}}
          - {name: Body, tick: {group: PostPhysics, depends_on: Cloth, writes: pose}}
          - {name: Cloth, tick: {group: PostPhysics}})");
    ASSERT_THAT(linted.summary(), ElementsAre("3 stale-read frames 1-2"));
    EXPECT_THAT(linted.first().help, AllOf(Not(HasSubstr("depends_on")), Not(HasSubstr("group:")),
                                           HasSubstr("names: [Gun, pose]")));
    EXPECT_THAT(linted.first().notes, Contains(HasSubstr("a new stale-read on line 5")));
}

TEST(LintAdvice, TheWriterIsMovedIfTheReaderCannotBe) {
    const Linted linted(R"(
        frames: 1
        actors: [{name: Hero, tick: {group: PostUpdateWork, writes: location}}]
        camera_managers: [{name: View, reads: location}])");
    EXPECT_EQ(linted.first().help, "give Hero 'group: PostPhysics'");
}

TEST(LintAdvice, AnEdgeThatTheEngineAddsIsNeverUndone) {
    for (const std::string_view declared_too : {"", ", depends_on: PC"}) {
        const Linted linted(
            fmt::format("frames: 1\nactors: [{{name: PC, tick: {{reads: x}}}}, {{name: Pawn, "
                        "controller: PC, tick: {{writes: x{}}}}}]",
                        declared_too));
        EXPECT_THAT(linted.first().help,
                    AllOf(StartsWith("the engine itself makes Pawn wait for PC"),
                          Not(HasSubstr("remove"))));
    }
    const Linted cycle(R"(
        frames: 1
        actors: [{name: A, tick: true, components: [{name: Move, kind: movement, tick: {depends_on: A}}]}])");
    EXPECT_THAT(cycle.first().help, StartsWith("remove the dependency of A.Move on A;"));
}

TEST(LintAdvice, AMendNamesEveryWriter) {
    const Linted linted(R"(
        frames: 1
        actors:
          - {name: Hud, tick: {reads: score}}
          - {name: Coin, tick: {writes: score}}
          - {name: Gem, count: 3, tick: {writes: score}}
        allow: [{code: order-by-luck, names: [Gem_*, score]}])");
    EXPECT_EQ(linted.first().help, "give Hud 'depends_on: [Coin, Gem_*]'");
}

TEST(LintAdvice, ANumberIsNotAdvisedWhereACopyWouldLackItsPartner) {
    const Linted linted(R"(
        frames: 1
        actors:
          - {name: Turret, count: 3, tick: {reads: "aim#"}}
          - {name: Tank, count: 2, tick: {writes: "aim#"}})");
    EXPECT_EQ(linted.first().help, "give Turret_* 'depends_on: Tank_*'");
}

constexpr std::string_view kControllerLoop = R"(
        frames: 2
        camera_managers: [{name: PCM, reads: loc, writes: view}]
        actors:
          - {name: PC, tick: {reads: view, writes: input}}
          - name: Pawn
            controller: PC
            components: [{name: Move, kind: character_movement, tick: {reads: input, writes: loc}}])";

TEST(LintLoop, IsOneFindingWithTheAllowThatAcceptsIt) {
    const Linted linted(kControllerLoop);
    ASSERT_THAT(linted.summary(), ElementsAre("4 stale-read frames 1-2"));
    EXPECT_THAT(linted.first().message, HasSubstr("one link must lag"));
    EXPECT_THAT(linted.first().notes,
                ElementsAre(StartsWith("PC writes 'input'"), StartsWith("Pawn.Move writes 'loc'"),
                            HasSubstr("which PC reads a frame late")));
    const std::string& mend = linted.first().help;
    const std::string allow =
        mend.substr(mend.find("allow:"), mend.size() - mend.find("allow:") - 1);
    EXPECT_THAT(Linted(fmt::format("{}\n        {}", kControllerLoop, allow)).summary(), IsEmpty());
}

TEST(LintLoop, WithTwoLaggingLinksOneIsMendedOnceTheOtherIsAllowed) {
    const std::string scenario = R"(
        frames: 1
        actors:
          - {name: A, tick: {reads: b, writes: a}}
          - {name: B, tick: {group: DuringPhysics, reads: c, writes: b}}
          - {name: C, tick: {group: PostPhysics, reads: a, writes: c}})";
    const Linted loop(scenario);
    ASSERT_THAT(loop.findings, SizeIs(1));
    EXPECT_THAT(loop.first().notes, Contains(StartsWith("2 links lag where one would do")));
    const Linted cut(scenario + "\n        allow: {code: stale-read, names: [A, b]}");
    ASSERT_THAT(cut.summary(), ElementsAre("4 stale-read frame 1"));
    EXPECT_EQ(cut.first().help, "give B 'depends_on: C'");
}

TEST(LintLoop, TwoThatUpdateOneValueDoNotCloseOne) {
    const Linted linted(R"(
        frames: 1
        actors:
          - {name: A, tick: {reads: [x, pool], writes: pool}}
          - {name: B, tick: {group: PostPhysics, reads: pool, writes: [x, pool]}})");
    EXPECT_EQ(linted.first().help, "give A 'depends_on: B'");
}

TEST(LintChain, LagsAddUpUnlessAQuickerWayGoesRound) {
    const auto notes = [](std::string_view reads) {
        return Linted(fmt::format(R"(
            frames: 5
            actors:
              - {{name: C, tick: {{reads: [{}], writes: c}}}}
              - {{name: B, tick: {{group: DuringPhysics, reads: a, writes: b}}}}
              - {{name: A, tick: {{group: PostPhysics, writes: a}}}})",
                                  reads))
            .findings.back()
            .notes;
    };
    EXPECT_THAT(notes("b"), Contains(HasSubstr("'c' is 2 frames behind 'a'")));
    EXPECT_THAT(notes("b, a"), Not(Contains(HasSubstr("behind"))));
}

// A level of one actor a line, which can follow lint's advice as a person would: in its text.
class AdvisedLevel {
public:
    explicit AdvisedLevel(std::uint64_t seed) {
        Luck luck(seed);
        constexpr std::array kGroups{"PrePhysics", "PrePhysics", "DuringPhysics", "PostPhysics",
                                     "PostUpdateWork"};
        for (std::size_t number = 0; number < kActors; ++number) {
            Actor& actor = actors_.emplace_back();
            actor.group = kGroups.at(luck.pick(kGroups.size()));
            actor.rest = fmt::format("writes: v{}, reads: v{}{}", number, luck.pick(kActors),
                                     luck.pick(5) == 0 ? ", interval: 0.04" : "");
            if (number > 0 && luck.pick(3) == 0) {
                actor.depends_on.insert(fmt::format("A{}", luck.pick(number)));
            }
        }
    }

    std::string text() const {
        std::string yaml = "frames: 4\nactors:\n";
        for (std::size_t number = 0; number < kActors; ++number) {
            const Actor& actor = actors_[number];
            yaml += fmt::format("- {{name: A{}, tick: {{{}, group: {}, depends_on: [{}]}}}}\n",
                                number, actor.rest, actor.group, listed(actor.depends_on));
        }
        return yaml;
    }

    // Says whether there was anything to follow.
    bool follow(const std::string& advice) {
        static const std::regex kRemove(R"(remove the dependency of A(\d) on (A\d))");
        static const std::regex kGive(R"(give A(\d) '(group|depends_on): (\w+)')");
        std::smatch match;
        if (std::regex_search(advice, match, kRemove)) {
            actors_.at(std::stoul(match[1])).depends_on.erase(match[2]);
        }
        if (!std::regex_search(advice, match, kGive)) {
            return false;
        }
        Actor& actor = actors_.at(std::stoul(match[1]));
        if (match[2] == "group") {
            actor.group = match[3];
        } else {
            actor.depends_on.insert(match[3]);
        }
        return true;
    }

private:
    struct Actor {
        std::string group;
        std::string rest;
        std::set<std::string> depends_on;
    };

    static constexpr std::size_t kActors = 6;
    std::vector<Actor> actors_;
};

std::string line_and_code(const Linted& linted, const Finding& finding) {
    return fmt::format("{} {}", linted.scenario.source.line_number(finding.place),
                       word_for(finding.code));
}

TEST(LintAdvice, FollowingAnyMendLosesItsFindingAndGainsNone) {
    std::size_t followed = 0;
    for (std::uint64_t seed = 1; seed <= 40; ++seed) {
        const AdvisedLevel level(seed);
        const Linted before(level.text());
        for (const Finding& finding : before.findings) {
            AdvisedLevel mended = level;
            if (!mended.follow(finding.help)) {
                continue;
            }
            ++followed;
            std::set<std::string> may_stay;
            for (const Finding& other : before.findings) {
                may_stay.insert(line_and_code(before, other));
            }
            may_stay.erase(line_and_code(before, finding));
            const Linted after(mended.text());
            for (const Finding& other : after.findings) {
                EXPECT_THAT(may_stay, Contains(line_and_code(after, other)))
                    << level.text() << finding.help;
            }
        }
    }
    EXPECT_GT(followed, 30U);
}

}  // namespace
}  // namespace ticksim::test
