#pragma once

#include <map>
#include <string>

#include "sim/base/text.hpp"
#include "sim/game/cpp/scan.hpp"
#include "tests/support/simulate.hpp"

// All the C++ in these tests is synthetic, written in the forms that Unreal projects use.
namespace ticksim::test {

struct Scanned {
    explicit Scanned(std::string_view cpp) : Scanned({{"Game.cpp", std::string(cpp)}}, 0) {}

    Scanned(const std::map<std::string, std::string>& files, int /*tag*/) {
        std::vector<scan::CppFile> read;
        read.reserve(files.size());
        for (const auto& [path, text] : files) {
            read.push_back(scan::read_cpp_file(path, text));
        }
        project = scan::scan_project(std::move(read));
        yaml = scan::write_classes(project);
    }

    std::vector<std::string> names() const {
        std::vector<std::string> all;
        all.reserve(project.classes.size());
        for (const scan::ScannedClass& one : project.classes) {
            all.push_back(one.self.name);
        }
        return all;
    }

    // "Class" or "Class.Component", as "key=value" for each setting and "->name" for each
    // prerequisite that the class itself states.
    std::string settings(std::string_view subject) const {
        std::vector<std::string> parts;
        for (const scan::ScannedClass& one : project.classes) {
            add_parts(one.self, one.self.name == subject, parts);
            for (const scan::ScannedObject& component : one.components) {
                add_parts(component, one.self.name + "." + component.name == subject, parts);
            }
        }
        return listed(parts, parts.size());
    }

    // Each as "line: text".
    std::vector<std::string> notes(scan::NoteKind kind = scan::NoteKind::Unresolved) const {
        std::vector<std::string> all;
        for (const scan::Note& note : notes_of(project, kind)) {
            all.push_back(fmt::format("{}: {}", note.source.line, note.text));
        }
        return all;
    }

    // Runs an actor called X, which is given as a YAML mapping's entries.
    Simulation run(std::string_view actor) const {
        return simulate(fmt::format("{}frames: 2\nactors: [{{name: X, {}}}]\n", yaml, actor));
    }

    scan::ScannedProject project;
    std::string yaml;

private:
    static void add_parts(const scan::ScannedObject& object, bool is_wanted,
                          std::vector<std::string>& parts) {
        if (!is_wanted) {
            return;
        }
        for (const auto& [setting, value] : object.settings) {
            parts.push_back(fmt::format("{}={}", word_for(setting), value.text));
        }
        for (const scan::StatedValue& prerequisite : object.depends_on) {
            parts.push_back("->" + prerequisite.text);
        }
    }
};

// A ticking Character AHero with these statements in its constructor, which start on line 2.
inline Scanned scan_hero(std::string_view constructor, std::string_view rest = "") {
    return Scanned(
        fmt::format("UCLASS() class AHero : public ACharacter {{}}; AHero::AHero() {{\n{}\n}}\n{}",
                    constructor, rest));
}

inline constexpr std::string_view kPlainHero = "extends=ACharacter, can_ever_tick=true";

}  // namespace ticksim::test
