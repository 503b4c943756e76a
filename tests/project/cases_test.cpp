#include <nlohmann/json.hpp>
#include "tests/support/sandbox.hpp"
#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

// The traces beside these scenarios are model-computed from the rules, apart from this code. They
// hold everything but `events`.
TEST(Cases, MatchTracesWorkedOutFromTheRules) {
    for (const fs::path& path : yaml_files_in("tests/cases")) {
        SCOPED_TRACE(path);
        const bool is_variant = path.parent_path().filename() == "same";
        const fs::path wanted = is_variant ? path.parent_path() / "clean.json"
                                           : fs::path(path).replace_extension(".json");
        auto trace = nlohmann::json::parse(trace_of(read_file(path)));
        for (auto& frame : trace["frames"]) {
            frame.erase("events");
        }
        EXPECT_EQ(trace, nlohmann::json::parse(read_file(wanted)));
        EXPECT_THAT(simulate(read_file(path)).failures, IsEmpty());
    }
}

TEST(Gallery, PassesItsOwnCheck) {
    const Result result = Sandbox().run("cd '" + source_dir().string() + "' && ticksim check");
    EXPECT_EQ(result.exit, 0) << result.out;
}

TEST(Gallery, EachScenarioIsDescribedExpectsSomethingAndGivesItsGoldenBytes) {
    for (const fs::path& path : yaml_files_in("scenarios")) {
        SCOPED_TRACE(path);
        const Scenario scenario = load(read_file(path));
        EXPECT_THAT(scenario.description, Not(IsEmpty()));
        EXPECT_FALSE(scenario.expectations.empty());
        const fs::path golden =
            source_dir() / "golden" /
            path.lexically_relative(source_dir() / "scenarios").replace_extension(".json");
        EXPECT_TRUE(trace_of(read_file(path)) == read_file(golden));
    }
}

// Each .txt holds what its scenario must be refused with, to the letter.
TEST(Messages, MatchTheirGoldenText) {
    const Sandbox sandbox;
    for (const fs::path& path : yaml_files_in("tests/messages")) {
        sandbox.write(path.filename(), read_file(path));
        const Result result = sandbox.run("ticksim run " + path.filename().string());
        EXPECT_EQ(result.exit, 2) << path;
        EXPECT_EQ(result.out, "");
        EXPECT_EQ(result.err, read_file(fs::path(path).replace_extension(".txt")));
    }
}

}  // namespace
}  // namespace ticksim::test
