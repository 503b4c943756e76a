#include <nlohmann/json.hpp>

#include <set>

#include "sim/base/text.hpp"
#include "tests/support/sandbox.hpp"
#include "tests/support/simulate.hpp"

// Each folder here was written by the release of its name, and stands for the files that users
// keep. Never write them again with a later version.
namespace ticksim::test {
namespace {

Result run_beside_files_of(std::string_view release, std::string_view command) {
    const Sandbox sandbox;
    fs::copy(source_dir() / "tests/released" / release, sandbox.path(""),
             fs::copy_options::recursive);
    return sandbox.run(command);
}

TEST(Released, GoldenFilesOfEachDetailStillPass) {
    const Result result = run_beside_files_of("0.1", "ticksim check --no-lint");
    EXPECT_EQ(result.exit, 0) << result.out;
    EXPECT_THAT(
        result.out,
        HasSubstr(fmt::format("{} passed", yaml_files_in("tests/released/0.1/scenarios").size())));
}

TEST(Released, ScenariosStillGiveTheSameFramesAndMeshesByteForByte) {
    const fs::path folder = source_dir() / "tests/released/0.1";
    for (const fs::path& path : yaml_files_in("tests/released/0.1/scenarios")) {
        const fs::path golden =
            folder / "golden" /
            path.lexically_relative(folder / "scenarios").replace_extension(".json");
        const std::string old = read_file(golden);
        const std::string now = trace_of(read_file(path));
        const std::size_t start = old.find(',');  // The end of `format`.
        EXPECT_EQ(now.substr(start, now.rfind(",\n  \"prerequisites\"") - start) + "\n}\n",
                  old.substr(start))
            << path;
    }
}

TEST(Released, TheGalleryStillPassesUnderItsSettings) {
    const Result result = run_beside_files_of("0.2", "ticksim check --no-lint");
    EXPECT_EQ(result.exit, 0) << result.out << result.err;
    EXPECT_THAT(result.out, HasSubstr("75 passed"));
    EXPECT_THAT(result.err, HasSubstr("and 74 more are in the older format"));
}

// golden-DETAIL is of the gallery with each `record` replaced. Files past 100 KB are left out.
TEST(Released, TheGalleryStillPassesInEveryDetail) {
    for (const std::string_view detail : {"full", "folded", "digest", "summary"}) {
        const Result result = run_beside_files_of("0.2", fmt::format("detail={}", detail) + R"(
            for scenario in $(grep -lE '^(frames|duration):' scenarios/*/*.yaml); do
                name=${scenario#scenarios/}
                compgen -G "golden-$detail/${name%.yaml}[.@]*" >/dev/null || continue
                sed -i /^record:/d $scenario && echo "record: {detail: $detail}" >>$scenario
                kept+=" $scenario"
            done
            ticksim check --no-lint --golden golden-$detail $kept && ls golden-$detail/*/* | wc -l)");
        EXPECT_EQ(result.exit, 0) << result.out << result.err;
        EXPECT_THAT(result.out, HasSubstr(fmt::format("{} passed, 0 failed",
                                                      split(trimmed(result.out), '\n').back())));
    }
}

TEST(Released, AnUpdateRewritesTheOlderFormat) {
    const Result result = run_beside_files_of("0.1", R"(
        ticksim check --no-lint --update >&2 && grep -rho 'ticksim-trace/.' golden | sort -u)");
    EXPECT_EQ(result.out, "ticksim-trace/2\n") << result.err;
}

TEST(Released, ScannedClassesStillLoadAndANewScanReplacesThem) {
    const Result result = run_beside_files_of("0.2", R"(
        cd scanned &&
        echo '{include: classes.yaml, frames: 1, actors: [{name: R, class: ARanger}]}' >level.yaml &&
        ticksim run level.yaml -o before.json &&
        ticksim scan Source -o classes.yaml && ticksim scan Source --check classes.yaml &&
        ticksim run level.yaml -o after.json && ticksim diff before.json after.json)");
    EXPECT_EQ(result.exit, 0) << result.out << result.err;
}

TEST(Released, ACorrectedResultIsADifferenceThatAnUpdateMends) {
    const Result result = run_beside_files_of("0.1", R"(
        cd corrected
        for option in "" --update ""; do ticksim check $option >&2; echo $?; done)");
    EXPECT_EQ(result.out, "1\n0\n0\n") << result.err;
}

// A report may gain keys, and reword or move its messages, but a script must find all that it found
// before.
TEST(Released, ReportsKeepTheirKeysAndValues) {
    for (const auto& [name, arguments] :
         {std::pair("check", "scenarios/full/cycle.yaml scenarios/full/first-look.yaml"),
          std::pair("compare", "scenarios/full/wrong-tree.yaml")}) {
        const auto now = nlohmann::json::parse(
            run_beside_files_of("0.1",
                                fmt::format("echo 'lint: {{cycle: warning, wrong-removal: "
                                            "warning}}' >ticksim.yaml; ticksim {} --format json {}",
                                            name, arguments))
                .out);
        const auto before = nlohmann::json::parse(
            read_file(source_dir() / fmt::format("tests/released/0.1/reports/{}.json", name)));
        const nlohmann::json values = before.flatten();
        for (const auto& value : values.items()) {
            const nlohmann::json::json_pointer where(value.key());
            ASSERT_TRUE(now.contains(where)) << name << ": " << value.key();
            if (!std::set<std::string>{"message", "help", "line", "column"}.contains(
                    where.back())) {
                EXPECT_EQ(now.at(where), before.at(where)) << name << ": " << value.key();
            }
        }
    }
}

}  // namespace
}  // namespace ticksim::test
