#include <nlohmann/json.hpp>
#include "tests/support/sandbox.hpp"
#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

// The traces beside these scenarios are model-computed from the rules, apart from this code. They
// hold the frames and the meshes, but no `events`.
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
        const auto model = nlohmann::json::parse(read_file(wanted));
        EXPECT_EQ(trace["frames"], model["frames"]);
        EXPECT_EQ(trace["instances"], model["instances"]);
        EXPECT_THAT(simulate(read_file(path)).failures, IsEmpty());
    }
}

TEST(Gallery, PassesItsOwnCheck) {
    const Result result = Sandbox().run("cd '" + source_dir().string() + "' && ticksim check");
    EXPECT_EQ(result.exit, 0) << result.out;
}

// Stricter than `check`, which compares what the traces say and not how they are written.
TEST(Gallery, GivesItsGoldenFilesByteForByte) {
    const Result result = Sandbox().run("fresh=$PWD/golden; cd '" + source_dir().string() + R"('
        ticksim check --update --golden "$fresh" >&2 && diff -r golden "$fresh")");
    EXPECT_EQ(result.exit, 0) << result.out << result.err;
}

TEST(Gallery, EachScenarioIsDescribedAndExpectsSomething) {
    const auto read_named_file = [](const std::string& path) {
        return FileContent{read_file(path)};
    };
    for (const fs::path& path : yaml_files_in("scenarios")) {
        SCOPED_TRACE(path);
        const LoadResult loaded = load_scenario(
            read_file(path), {.path = path.generic_string(), .read_file = read_named_file});
        if (!loaded.is_class_library) {
            ASSERT_TRUE(loaded.is_valid);
            EXPECT_THAT(loaded.scenario.description, Not(IsEmpty()));
            EXPECT_FALSE(loaded.scenario.expectations.empty());
        }
    }
}

}  // namespace
}  // namespace ticksim::test
