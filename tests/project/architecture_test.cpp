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

TEST(Architecture, EachFolderUsesOnlyThoseBeforeIt) {
    const std::vector<std::string> layers{"base",   "model", "load",  "engine", "order",
                                          "expect", "run",   "trace", "tools",  "api"};
    const auto layer_of = [&](const std::string& path) {
        const auto found = std::ranges::find(layers, module_of(path));
        EXPECT_NE(found, layers.end()) << path << " is in no layer";
        return found - layers.begin();
    };
    for_each_include("sim", [&](const std::string& file, const std::string& included) {
        EXPECT_FALSE(included.starts_with("cli/") || included.starts_with("tests/")) << file;
        if (included.starts_with("sim/")) {
            EXPECT_LE(layer_of(included), layer_of(file)) << file << " includes " << included;
        }
    });
}

TEST(Architecture, TheLibraryTouchesNoFileAndShowsNoOtherLibrary) {
    const std::set<std::string> outside_world{"fstream", "iostream", "cstdio", "filesystem",
                                              "thread",  "random",   "chrono"};
    for_each_include("sim", [&](const std::string& file, const std::string& included) {
        EXPECT_FALSE(outside_world.contains(included) || included.starts_with("CLI/")) << file;
        EXPECT_TRUE(!included.starts_with("yaml-cpp/") || file == "sim/load/yaml/yaml_tree.cpp")
            << file;
        EXPECT_TRUE(!included.starts_with("nlohmann/") || file.ends_with(".cpp")) << file;
    });
}

TEST(Architecture, OneFileKnowsTheOperatingSystem) {
    for_each_include("cli", [](const std::string& file, const std::string& included) {
        EXPECT_TRUE(!included.ends_with(".h") || file == "cli/system/platform.cpp") << file;
    });
}

}  // namespace
}  // namespace ticksim::test
