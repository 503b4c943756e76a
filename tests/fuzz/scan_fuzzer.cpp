// Any bytes must scan to a file that --check agrees with, and in which every class loads.
#include <cstdint>
#include <cstdlib>

#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"
#include "sim/game/cpp/scan.hpp"
#include "sim/load/load.hpp"

namespace ticksim {
namespace {

void require(bool condition) {
    if (!condition) {
        std::abort();
    }
}

// A component may wait for its owner's mesh, so its owner is a Character.
bool loads(const std::string& classes, const std::string& name) {
    const auto is_valid = [&](std::string_view actor) {
        return load_scenario(
                   fmt::format("{}frames: 1\nactors: [{{name: X, {}}}]\n", classes, actor))
            .is_valid;
    };
    return is_valid("class: " + yaml_scalar(name)) ||
           is_valid(fmt::format("class: Character, components: [{{name: C, class: {}}}]",
                                yaml_scalar(name)));
}

void fuzz(std::string_view bytes) {
    std::vector<scan::CppFile> files;
    files.push_back(scan::read_cpp_file("Game.cpp", bytes));
    const scan::ScannedProject project = scan::scan_project(std::move(files));
    const std::string yaml = write_classes(project);
    require(is_utf8(yaml) && yaml.find('\x1b') == npos);
    require(differences_from(SourceText(yaml), project).empty());
    for (const scan::ScannedClass& scanned : project.classes) {
        require(loads(yaml, scanned.self.name));
    }
    // And the same bytes as the file that --check reads.
    try {
        differences_from(SourceText(std::string(bytes)), project);
    } catch (const ScenarioError& error) {
        require(!error.diagnostic().message.empty());
    }
}

}  // namespace
}  // namespace ticksim

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    ticksim::fuzz({reinterpret_cast<const char*>(data), size});
    return 0;
}
