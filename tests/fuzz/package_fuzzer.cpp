// Any bytes, as a Blueprint, must scan to a class that loads. As a level, they must be refused or
// become a scenario that loads.
#include <cstdint>
#include <cstdlib>
#include <sstream>

#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"
#include "sim/game/cpp/scan.hpp"
#include "sim/game/packages/level.hpp"

namespace ticksim {
namespace {

void require(bool condition) {
    if (!condition) {
        std::abort();
    }
}

void fuzz_blueprint(const std::string& bytes) {
    std::istringstream stream(bytes);
    const std::optional<scan::Blueprint> blueprint = scan::read_blueprint(stream, "A.uasset");
    if (!blueprint || !blueprint->problem.empty()) {
        return;
    }
    std::vector<scan::CppFile> files;
    files.push_back(scan::read_cpp_file("Turret.h", R"(class ATurret : public ACharacter {
        ATurret() { Gun = CreateDefaultSubobject<USkeletalMeshComponent>("GunMesh"); } };)"));
    const scan::ScannedProject project = scan::scan_project(std::move(files), {*blueprint});
    const std::string yaml = write_classes(project);
    require(is_utf8(yaml) && yaml.find('\x1b') == npos);
    require(differences_from(SourceText(yaml), project).empty());
    for (const scan::ScannedClass& scanned : project.classes) {
        const auto loads_as = [&](std::string_view before, std::string_view after) {
            return load_scenario(fmt::format("{}frames: 1\nactors: [{{name: X, {}class: {}{}}}]\n",
                                             yaml, before, yaml_scalar(scanned.self.name), after))
                .is_valid;
        };
        require(loads_as("", "") || loads_as("components: [{name: C, ", "}]"));
    }
}

void fuzz_level(const std::string& bytes) {
    const std::string classes = R"(classes: {BP_Turret: {extends: Character,
        components: [{name: Gun, object_name: GunMesh, class: SkeletalMeshComponent}]}})";
    std::istringstream stream(bytes);
    scan::Level level;
    try {
        scan::read_level(stream, level);
    } catch (const scan::PackageError&) {
        return;
    }
    const scan::ImportedLevel imported = scan::import_level(
        level, {"classes.yaml"},
        {.read_file = [&](const std::string& /*path*/) { return FileContent{classes}; }});
    require(imported.loaded.is_valid && is_utf8(imported.summary));
}

}  // namespace
}  // namespace ticksim

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string bytes(reinterpret_cast<const char*>(data), size);
    ticksim::fuzz_blueprint(bytes);
    ticksim::fuzz_level(bytes);
    return 0;
}
