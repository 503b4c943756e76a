// The reads and writes of spawned actors are judged as those of a `placed: false` pool are.
#include <gmock/gmock.h>

#include <initializer_list>
#include <set>

#include "sim/engine/tick/luck.hpp"
#include "tests/judge/linted.hpp"

namespace ticksim::test {
namespace {

// One random level, once with a class and once with a pool. Each tick is on the same lines in both.
class ClassAndPool {
public:
    explicit ClassAndPool(std::uint64_t seed) : luck_(seed) {
        const std::string also_written = one_of({"score", "self.z"});
        std::string bullet = "life_span: " + one_of({"0.04", "0.09", "5"});
        bullet += ", begin_play: {\n      reads: " + one_of({"score", "self.z"});
        bullet += ", writes: " + one_of({"self.aim", "hp"});
        std::string reads = one_of({"input", "self.aim", "B_*.x"}) + ", ";
        reads += one_of({"score", "self.x", "'Slot_#.y'"});
        bullet += "}, tick: " + tick(reads, "self.x, " + also_written);

        const std::string rest = other_actors(also_written == "score" ? "score" : "B_*.z");
        with_class = fmt::format("classes:\n  B: {{{}}}\nactors:\n{}", bullet, rest);
        with_pool = fmt::format("actors:\n  - {{name: B, count: {}, placed: false, {}}}\n\n{}",
                                kCopies, bullet, rest);
        const std::size_t gap = 1 + luck_.pick(3);
        for (std::size_t number = 0; number < kCopies; ++number) {
            const std::string spawn = fmt::format("  - {{frame: {}, do: spawn", 1 + gap * number);
            with_class += spawn + ", class: B}\n";
            with_pool += fmt::format("{}, target: B_{}}}\n", spawn, number);
        }
    }

    std::string with_class;
    std::string with_pool;

private:
    static constexpr std::size_t kCopies = 12;

    std::string one_of(std::initializer_list<std::string_view> choices) {
        return std::string(choices.begin()[luck_.pick(choices.size())]);
    }

    std::string tick(std::string_view reads, std::string_view writes) {
        return fmt::format("{{group: {},\n      reads: [{}],\n      writes: [{}]}}",
                           one_of({"PrePhysics", "PostPhysics", "PostUpdateWork"}), reads, writes);
    }

    std::string other_actors(std::string_view value_of_bullets) {
        std::string reads = one_of({"B_*.x", "B_3.x"}) + ", ";
        reads += one_of({"B_1*.x", "score"});
        std::string text = fmt::format("  - {{name: Radar, tick: {}}}\n", tick(reads, "view"));
        text += fmt::format("  - {{name: Source, tick: {}}}\n",
                            tick("", "input, " + one_of({"input", "score", value_of_bullets})));
        text += fmt::format("  - {{name: Slot, count: {}, tick: {}}}\n", kCopies,
                            tick("input", "self.y"));
        text += "frames: 45\nexpect:\n  - {latency: {from: input, to: " + one_of({"view", "B_*.x"});
        return text + "}, max_frames: " + one_of({"0", "1", "2", "3"}) + "}\nevents:\n";
    }

    Luck luck_;
};

std::vector<std::string> findings_with_counts(const Linted& linted) {
    std::vector<std::string> lines = linted.summary();
    for (std::size_t i = 0; i < lines.size(); ++i) {
        lines[i] += fmt::format(", {} ticks", linted.findings[i].subject_count);
    }
    std::ranges::sort(lines);
    return lines;
}

TEST(SpawnedValues, HaveTheFindingsOfAPool) {
    std::set<FindingCode> seen;
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        const ClassAndPool level(seed);
        const Linted pool(level.with_pool);
        for (const Finding& finding : pool.findings) {
            seen.insert(finding.code);
        }
        EXPECT_EQ(findings_with_counts(Linted(level.with_class)), findings_with_counts(pool))
            << level.with_class;
    }
    EXPECT_THAT(seen, testing::IsSupersetOf({FindingCode::StaleRead, FindingCode::OrderByLuck,
                                             FindingCode::UnwrittenRead}));
}

TEST(SpawnedValues, HaveTheLatencyOfAPool) {
    std::set<bool> verdicts;
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        const ClassAndPool level(seed);
        const bool holds = simulate(level.with_pool).failures.empty();
        verdicts.insert(holds);
        EXPECT_EQ(simulate(level.with_class).failures.empty(), holds) << level.with_class;
    }
    EXPECT_THAT(verdicts, testing::SizeIs(2));
}

}  // namespace
}  // namespace ticksim::test
