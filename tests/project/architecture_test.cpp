#include <set>
#include "sim/base/text.hpp"
#include "tests/support/sandbox.hpp"
#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

// Calls `check(file, included)` for each #include under a folder, with paths from the project's
// root.
template <class Check>
void for_each_include(const fs::path& folder, Check check) {
    std::size_t includes = 0;
    for (const auto& entry : fs::recursive_directory_iterator(source_dir() / folder)) {
        const std::string text = entry.is_regular_file() ? read_file(entry.path()) : "";
        for (const std::string_view line : split(text, '\n')) {
            if (line.starts_with("#include ")) {
                ++includes;
                check(entry.path().lexically_relative(source_dir()).string(),
                      std::string(line.substr(10, line.size() - 11)));
            }
        }
    }
    EXPECT_GT(includes, 0U);
}

std::string module_of(std::string_view path) { return std::string(split(path, '/').at(1)); }

TEST(Architecture, EachModuleUsesOnlyThoseBelowIt) {
    const std::map<std::string, std::set<std::string>> beside_model{
        {"model", {}},
        {"load", {}},
        {"tick", {}},
        {"instances", {}},
        {"world", {"tick", "instances"}},
        {"trace", {}},
        {"analysis", {}},
        {"render", {}},
        {"lint", {"analysis"}},
        {"explain", {"analysis"}},
        {"enginelog", {"analysis"}}};
    for_each_include("sim", [&](const std::string& file, const std::string& included) {
        EXPECT_FALSE(included.starts_with("cli/") || included.starts_with("tests/")) << file;
        const std::string user = module_of(file);
        if (included.starts_with("sim/") && user != "runner" && user != "api") {
            const std::string used = module_of(included);
            EXPECT_TRUE(used == user || used == "model" || beside_model.at(user).contains(used))
                << file << " includes " << included;
        }
    });
}

TEST(Architecture, TheLibraryTouchesNoFileAndShowsNoOtherLibrary) {
    const std::set<std::string> outside_world{"fstream", "iostream", "cstdio", "filesystem",
                                              "thread",  "random",   "chrono"};
    for_each_include("sim", [&](const std::string& file, const std::string& included) {
        EXPECT_FALSE(outside_world.contains(included) || included.starts_with("CLI/")) << file;
        EXPECT_TRUE(!included.starts_with("yaml-cpp/") || file == "sim/load/yaml_tree.cpp") << file;
        EXPECT_TRUE(!included.starts_with("nlohmann/") || file.ends_with(".cpp")) << file;
    });
}

TEST(Architecture, OneFileKnowsTheOperatingSystem) {
    for_each_include("cli", [](const std::string& file, const std::string& included) {
        EXPECT_TRUE(!included.ends_with(".h") || file == "cli/platform.cpp") << file;
    });
}

}  // namespace
}  // namespace ticksim::test
