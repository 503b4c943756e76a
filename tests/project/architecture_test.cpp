#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "sim/base/text.hpp"
#include "tests/support/sandbox.hpp"
#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

// A file may include what is in its own layer, and in those before it.
constexpr auto kLayers = std::to_array<std::string_view>(
    {"sim/base/", "sim/model/", "sim/load/", "sim/engine/tick/", "sim/engine/instances/",
     "sim/engine/world/", "sim/order/", "sim/run/", "sim/judge/", "sim/trace/", "sim/explain/",
     "sim/game/", "sim/api/", "cli/"});

// The C++ files under a folder, from the project's root.
std::vector<fs::path> code_under(const fs::path& folder) {
    std::vector<fs::path> files;
    for (const auto& entry : fs::recursive_directory_iterator(source_dir() / folder)) {
        if (entry.path().extension() == ".cpp" || entry.path().extension() == ".hpp") {
            files.push_back(entry.path().lexically_relative(source_dir()));
        }
    }
    EXPECT_THAT(files, Not(IsEmpty()));
    return files;
}

// Calls `check(file, included)` for each #include under a folder.
template <class Check>
void for_each_include(const fs::path& folder, Check check) {
    for (const fs::path& file : code_under(folder)) {
        const std::string text = read_file(source_dir() / file);
        for (const std::string_view line : split(text, '\n')) {
            if (line.starts_with("#include ")) {
                const std::string_view name = line.substr(line.find_first_of("<\"") + 1);
                check(file.generic_string(),
                      std::string(name.substr(0, name.find_first_of(">\""))));
            }
        }
    }
}

std::ptrdiff_t layer_of(const std::string& file) {
    const auto found = std::ranges::find_if(
        kLayers, [&](std::string_view layer) { return file.starts_with(layer); });
    EXPECT_NE(found, kLayers.end()) << file << " is in no layer";
    return found - kLayers.begin();
}

TEST(Architecture, EachFolderUsesOnlyThoseBeforeIt) {
    for (const char* const folder : {"sim", "cli"}) {
        for_each_include(folder, [](const std::string& file, const std::string& included) {
            if (included.starts_with("sim/") || included.starts_with("cli/")) {
                EXPECT_LE(layer_of(included), layer_of(file)) << file << " includes " << included;
            }
        });
    }
}

TEST(Architecture, TheLibraryTouchesNoFileAndShowsNoOtherLibrary) {
    const std::set<std::string> outside_world{"fstream", "iostream", "cstdio", "filesystem",
                                              "thread",  "random",   "chrono"};
    for_each_include("sim", [&](const std::string& file, const std::string& included) {
        const bool only_joins_paths = included == "filesystem" && file == "sim/base/paths.hpp";
        EXPECT_FALSE((outside_world.contains(included) && !only_joins_paths) ||
                     included.starts_with("CLI/"))
            << file;
        EXPECT_TRUE(!included.starts_with("nlohmann/") || file.ends_with(".cpp")) << file;
        EXPECT_TRUE(file != "sim/api/ticksim.hpp" || included.find('.') == std::string::npos)
            << "the installed header includes " << included;
    });
}

TEST(Architecture, OneFileKnowsTheOperatingSystem) {
    for_each_include("cli", [](const std::string& file, const std::string& included) {
        EXPECT_TRUE(!included.ends_with(".h") || included.starts_with("fmt/") ||
                    file == "cli/system/platform.cpp")
            << file;
    });
}

}  // namespace
}  // namespace ticksim::test
