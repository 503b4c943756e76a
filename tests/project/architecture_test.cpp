#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "sim/base/text.hpp"
#include "tests/support/sandbox.hpp"
#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

// Every folder of code, a layer to a row. A file may include what is in its own layer and in those
// before it. A file that is listed by name stands there, apart from its folder.
constexpr auto kLayers = std::to_array<std::string_view>({
    "sim/base",
    "sim/model",
    "sim/load/load_options.hpp",
    "sim/load/yaml",
    "sim/load/keys",
    "sim/load/values",
    "sim/load/names",
    "sim/load/read",
    "sim/load/classes",
    "sim/load/resolve",
    "sim/load",
    "sim/engine/tick",
    "sim/engine/instances",
    "sim/engine/world",
    "sim/order",
    "sim/run",
    "sim/expect",
    "sim/judge/lint",
    "sim/judge",
    "sim/trace sim/trace/summary sim/trace/diff",
    "sim/tools/logs",
    "sim/tools/compare",
    "sim/tools/explain",
    "sim/tools/pictures",
    "sim/tools/import",
    "sim/tools/verify",
    "sim/tools/scan/cpp",
    "sim/tools/scan",
    "sim/tools/scan/yaml",
    "sim/api",
    "cli/system",
    "cli/reports",
    "cli/commands cli/commands/check",
    "cli",
});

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
    for (const std::string& name : {file, fs::path(file).parent_path().generic_string()}) {
        const auto* const found = std::ranges::find_if(kLayers, [&](std::string_view layer) {
            return std::ranges::count(split(layer, ' '), name) > 0;
        });
        if (found != kLayers.end()) {
            return found - kLayers.begin();
        }
    }
    ADD_FAILURE() << file << " is in no layer";
    return 0;
}

TEST(Architecture, EachFolderUsesOnlyThoseBeforeIt) {
    for (const char* const folder : {"sim", "cli"}) {
        for_each_include(folder, [](const std::string& file, const std::string& included) {
            const std::ptrdiff_t layer = layer_of(file);
            // The project's own headers are named from its root, so none can slip past this.
            if (included.ends_with(".hpp") && included.find('/') == std::string::npos) {
                ADD_FAILURE() << file << " includes " << included << " without its folder";
            } else if (included.ends_with(".hpp") && !included.starts_with("nlohmann/") &&
                       !included.starts_with("CLI/")) {
                EXPECT_LE(layer_of(included), layer) << file << " includes " << included;
            }
        });
    }
}

TEST(Architecture, NoFolderOfCodeHasMoreThanThirtyFiles) {
    std::set<fs::path> folders;
    for (const char* const top : {"sim", "cli", "tests"}) {
        for (const fs::path& file : code_under(top)) {
            folders.insert(file.parent_path());
        }
    }
    for (const fs::path& folder : folders) {
        const auto is_file = [](const fs::directory_entry& entry) { return !entry.is_directory(); };
        EXPECT_LE(std::count_if(fs::directory_iterator(source_dir() / folder), {}, is_file), 30)
            << folder;
    }
}

TEST(Architecture, TheLibraryTouchesNoFileAndShowsNoOtherLibrary) {
    const std::set<std::string> outside_world{"fstream", "iostream", "cstdio", "filesystem",
                                              "thread",  "random",   "chrono"};
    for_each_include("sim", [&](const std::string& file, const std::string& included) {
        EXPECT_FALSE(outside_world.contains(included) || included.starts_with("CLI/")) << file;
        EXPECT_TRUE(!included.starts_with("yaml-cpp/") || file.starts_with("sim/load/yaml/"))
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
