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

Result run_import(std::string_view log) {
    const Sandbox box;
    box.write("a.log", log);
    return box.run("ticksim import a.log");
}

std::string imported(std::string_view log) {
    const Result result = run_import(log);
    EXPECT_EQ(result.exit, 0) << result.err;
    ByteByByte pieces(log);
    EXPECT_EQ(enginelog::import_dump(enginelog::read_last_dump(pieces)).scenario, result.out);
    return result.out;
}

// It is tried on hundreds of logs, so it does not start the program.
std::string import_error(std::string_view log) {
    try {
        StringSource source(log);
        return enginelog::import_dump(enginelog::read_last_dump(source)).scenario;
    } catch (const enginelog::LogError& error) {
        return error.what();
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

TEST(Import, NamesStayTextAndVerifyFindsThem) {
    const std::vector<std::string> names{"true",   "No",  "NULL", "12",       "1e3",     "0x1F",
                                         "a?b",    "- x", "<<",   "&a",       "!t",      "%",
                                         "a\"b\\", "{x",  "문😀",  "a\uFFFEb", "a\u2028b"};
    std::vector<std::string> entries;
    SyntheticFrame frame;
    for (const std::string& name : names) {
        std::vector<std::string> prerequisites;
        if (!frame.empty()) {
            prerequisites = {frame.back().name, frame.front().name};
            prerequisites.resize(std::min<std::size_t>(frame.size(), 2));
        }
        frame.push_back({engine_name(name)});
        entries.push_back(dump_entry(frame.back().name, "Enabled", "PrePhysics", prerequisites));
    }
    const Sandbox box;
    box.write("a.log", dump_text(entries) + capture_text({frame}));
    const Result verified = box.run("ticksim import a.log | ticksim verify - a.log --strict");
    EXPECT_EQ(verified.exit, 0) << verified.out << verified.err;
    EXPECT_THAT(simulate(imported(dump_text(entries))).order(1),
                testing::IsSupersetOf(names.begin(), names.end() - 2));
}

TEST(Import, APartialDumpDoesNotSayThatATickCanNeverRun) {
    const auto status_with = [](std::string_view kind) {
        std::string dump = dump_text({dump_entry(engine_name("A.C"))});
        dump.replace(dump.find("All"), 3, kind);
        const Sandbox box;
        box.write("a.log", dump + capture_text({frame_of("A A.C")}));
        return box.run("ticksim import a.log | ticksim verify - a.log").exit;
    };
    EXPECT_EQ(status_with("Enabled"), 0);
    EXPECT_EQ(status_with("All"), 1);
}

TEST(Import, AGuessedIntervalPassesUntilAFrameRateIsGiven) {
    const Sandbox box;
    box.write("a.log", dump_text({dump_entry(engine_name("A"), "Cooling Down for 0.001 seconds")}) +
                           capture_text({frame_of("A"), {}, {}, {}, {}, {}, {}, {}}));
    EXPECT_EQ(box.run("ticksim import a.log | ticksim verify - a.log").exit, 0);
    EXPECT_EQ(box.run("ticksim import a.log | ticksim verify - a.log --fps 60").exit, 1);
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
    const Result unmarked = run_import(little);
    EXPECT_EQ(unmarked.exit, 2);
    EXPECT_THAT(unmarked.err, HasSubstr("without a byte-order mark"));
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
