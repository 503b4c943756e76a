#include <nlohmann/json.hpp>

#include "sim/base/text.hpp"
#include "tests/support/sandbox.hpp"
#include "tests/support/simulate.hpp"

// The golden files and reports in this folder were written by ticksim 0.1.0, and stand for those
// that users keep. Never write them again with a later version.
namespace ticksim::test {
namespace {

Result run_beside_released_files(std::string_view command) {
    const Sandbox sandbox;
    fs::copy(source_dir() / "tests/released", sandbox.path(""), fs::copy_options::recursive);
    return sandbox.run(command);
}

TEST(Released, GoldenFilesOfEachDetailStillPass) {
    const Result result = run_beside_released_files("ticksim check");
    EXPECT_EQ(result.exit, 0) << result.out;
    EXPECT_THAT(result.out, HasSubstr(fmt::format(
                                "{} passed", yaml_files_in("tests/released/scenarios").size())));
}

TEST(Released, ScenariosStillGiveTheSameBytes) {
    const fs::path folder = source_dir() / "tests/released";
    for (const fs::path& path : yaml_files_in("tests/released/scenarios")) {
        const fs::path golden =
            folder / "golden" /
            path.lexically_relative(folder / "scenarios").replace_extension(".json");
        EXPECT_EQ(trace_of(read_file(path)), read_file(golden)) << path;
    }
}

TEST(Released, ACorrectedResultIsADifferenceThatAnUpdateMends) {
    const Result result = run_beside_released_files(R"(
        cd corrected
        for option in "" --update ""; do ticksim check $option >&2; echo $?; done)");
    EXPECT_EQ(result.out, "1\n0\n0\n") << result.err;
}

// A report may gain keys and reword its messages, but a script must find all that it found before.
TEST(Released, ReportsKeepTheirKeysAndValues) {
    for (const auto& [name, arguments] :
         {std::pair("check", "scenarios/full/cycle.yaml scenarios/full/first-look.yaml"),
          std::pair("compare", "scenarios/full/wrong-tree.yaml")}) {
        const auto now = nlohmann::json::parse(
            run_beside_released_files(fmt::format("ticksim {} --format json {}", name, arguments))
                .out);
        const auto before = nlohmann::json::parse(
            read_file(source_dir() / fmt::format("tests/released/reports/{}.json", name)));
        const nlohmann::json values = before.flatten();
        for (const auto& value : values.items()) {
            const nlohmann::json::json_pointer where(value.key());
            ASSERT_TRUE(now.contains(where)) << name << ": " << value.key();
            if (where.back() != "message" && where.back() != "help") {
                EXPECT_EQ(now.at(where), before.at(where)) << name << ": " << value.key();
            }
        }
    }
}

}  // namespace
}  // namespace ticksim::test
