#include "sim/game/logs/import.hpp"

#include "sim/base/text.hpp"
#include "tests/support/sandbox.hpp"
#include "tests/support/simulate.hpp"
#include "tests/support/synthetic_log.hpp"

namespace ticksim::test {
namespace {

// So that every boundary between two pieces is met.
class ByteByByte final : public ByteSource {
public:
    explicit ByteByByte(std::string_view text) : rest_(text) {}

    std::string_view read() override {
        const std::string_view piece = rest_.substr(0, 1);
        rest_.remove_prefix(piece.size());
        return piece;
    }

private:
    std::string_view rest_;
};

std::string imported(std::string_view log) {
    StringSource whole(log);
    ByteByByte pieces(log);
    std::string yaml = enginelog::import_dump(enginelog::read_last_dump(whole)).scenario;
    EXPECT_EQ(enginelog::import_dump(enginelog::read_last_dump(pieces)).scenario, yaml);
    return yaml;
}

std::string import_error(std::string_view log) {
    try {
        return imported(log);
    } catch (const enginelog::LogError& error) {
        return fmt::format("{}: {} ({})", error.note().line, error.what(), error.note().help);
    }
}

std::vector<std::string> imported_order(const std::vector<std::string>& names) {
    std::vector<std::string> entries;
    entries.reserve(names.size());
    for (const std::string& name : names) {
        entries.push_back(dump_entry(name));
    }
    return simulate(imported(dump_text(entries))).order(1);
}

std::string small_dump() {
    return dump_text({dump_entry(engine_name("A"), "Enabled", "PrePhysics", {"Free text"}),
                      dump_entry("Free text")});
}

TEST(Import, KeepsGroupsStatesAndDependencies) {
    const auto run =
        simulate(imported(read_file(source_dir() / "tests/game/logs/synthetic-dump.log")));
    EXPECT_THAT(run.order(2), ElementsAre("Player_0", "Hero_0.Move", "Hero_0", "World:StartPhysics",
                                          "World:EndPhysics", "Hero_0.Boom"));
    EXPECT_EQ(run.tick("Hero_0.Move", 1).step, Step::PrePhysics);
    EXPECT_EQ(run.tick("Hero_0.Boom", 1).step, Step::PostPhysics);
    EXPECT_THAT(run.frames_of("Door_1@Town"), ElementsAre(1));
    EXPECT_THAT(run.frames_of("Door_1@Cellar"), IsEmpty());
    EXPECT_THAT(run.frames_of("Hero_0.Move:PreClothTick"), IsEmpty());
    EXPECT_THAT(run.warnings, IsEmpty());
}

TEST(Import, ReadsTheGroupLabelOfEarlyUe4) {
    std::string dump = dump_text({dump_entry(engine_name("A"), "Enabled", "PostPhysics")});
    dump.replace(dump.find("ActualStartTickGroup"), 11, "Actual");
    EXPECT_EQ(simulate(imported(dump)).tick("A", 1).step, Step::PostPhysics);
}

TEST(Import, SetsClashingNamesApart) {
    EXPECT_THAT(imported_order({engine_name("Door", "A"), engine_name("door", "UEDPIE_0_B"),
                                engine_name("a*b"), engine_name("a#b"), engine_name("Twin"),
                                engine_name("Twin"), engine_name("World"), "F::Tick", "F::Tick"}),
                ElementsAre("Door@A", "door@B", "a_b", "a_b~2", "Twin", "Twin~2", "World@M",
                            "World:F__Tick", "World:F__Tick~2"));
}

TEST(Import, MakesAnyNameLegal) {
    EXPECT_THAT(
        imported_order({engine_name("Self"), engine_name("null"), engine_name("it's {x}"),
                        engine_name("\x1b\xff"), engine_name("문\u3000"), engine_name("A.B.C"),
                        engine_name(std::string(2000, 'x')), engine_name("")}),
        ElementsAre("Self_", "null", "it's {x}", "__", "문_", "A.B_C", std::string(200, 'x'), "_"));
}

TEST(Import, TakesAnyPrefixAndNoise) {
    const auto actors_of = [](const std::string& yaml) {
        return yaml.substr(yaml.find("actors:"));
    };
    const std::string dump = small_dump();
    for (const std::string_view prefix :
         {"[2019.11.04-18.52.25:101][#]", "[2019.11.04-18.52.25:#][  4]LogTick: Warning: ",
          "LogTick: ", "11-04 18:52:25.# 812 840 D UE4 : ", "job-# | [0012.5][ 12]Game: "}) {
        std::string log;
        std::size_t number = 98;
        for (const std::string_view line : split(dump, '\n')) {
            std::string start(prefix);
            if (const std::size_t mark = start.find('#'); mark != npos) {
                start.replace(mark, 1, fmt::format("{}", number++));
            }
            log += fmt::format("{}{}\r\n{}LogNet: Saving /Game/X, please wait\r\n", start, line,
                               start);
        }
        EXPECT_EQ(actors_of(imported(log)), actors_of(imported(dump))) << prefix;
    }
}

TEST(Import, ReadsUtf16EitherWayRound) {
    const std::string wanted = imported(dump_text({dump_entry("문😀")}));
    const std::string ascii = dump_text({dump_entry("?")});
    std::u16string text(ascii.begin(), ascii.end());
    text.replace(text.find(u'?'), 1, u"문😀");
    std::string little;
    std::string big;
    for (const char16_t unit : text) {
        const auto low = static_cast<char>(unit % 256);
        const auto high = static_cast<char>(unit / 256);
        little += {low, high};
        big += {high, low};
    }
    EXPECT_EQ(imported("\xFF\xFE" + little), wanted);
    EXPECT_EQ(imported("\xFE\xFF" + big), wanted);
    EXPECT_THAT([&] { imported(little); }, testing::ThrowsMessage<enginelog::LogError>(
                                               HasSubstr("without a byte-order mark")));
}

TEST(Import, TakesTheLastDumpThatIsNotGrouped) {
    const std::string log = small_dump().substr(0, 70) + "\n" + small_dump() +
                            dump_text({dump_entry(engine_name("Last"))}) +
                            "=== Tick Functions (GROUPED) ===\n";
    EXPECT_THAT(simulate(imported(log)).order(1), ElementsAre("Last"));
    EXPECT_THAT(imported(log), HasSubstr("the last dump is a grouped one"));
}

TEST(Import, NoticesACutAnywhere) {
    const std::string dump = small_dump();
    for (std::size_t size = dump.find('\n'); size < dump.rfind('0'); ++size) {
        EXPECT_THAT(import_error(dump.substr(0, size)), HasSubstr("cut short")) << size;
    }
}

TEST(Import, PassesOverALongLineOfNoise) {
    EXPECT_THAT(imported(std::string(40'000, 'x') + "\n" + small_dump()),
                HasSubstr("dump on line 2"));
}

}  // namespace
}  // namespace ticksim::test
