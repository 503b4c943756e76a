#include "sim/game/cpp/yaml/write_classes.hpp"

#include <algorithm>
#include <iterator>

#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"

namespace ticksim::scan {
namespace {

constexpr std::string_view kClassesPreamble =
    R"(# Written by 'ticksim scan' from the game's C++, and replaced by the next scan.
# To add reads, writes or anything else, include this file and extend its classes.
)";

constexpr Words<4> kNoteLabels{"Warning", "Unresolved", "Editor-only, left out", "Assumed"};

std::string comments_for(const std::vector<Note>& notes, std::string_view indent,
                         const ScannedProject& project) {
    std::string text;
    for (const Note& note : notes) {
        text += fmt::format("{}# {} ({}): {}\n", indent,
                            kNoteLabels.at(static_cast<std::size_t>(note.kind)),
                            printable(project.describe(note.source)), printable(note.text));
    }
    return text;
}

std::string all_listed(const std::vector<std::string>& items) {
    return listed(items, items.size());
}

// Each "key: value" of a class or a component.
std::vector<std::string> entries_of(const ScannedObject& object) {
    std::vector<std::string> entries;
    std::vector<std::string> of_tick;
    for (const auto& [setting, value] : object.settings) {
        (is_tick_setting(setting) ? of_tick : entries)
            .push_back(fmt::format(
                "{}: {}", word_for(setting),
                type_of(setting) == ValueType::Name ? yaml_scalar(value.text) : value.text));
    }
    std::vector<std::string> prerequisites;
    for (const StatedValue& prerequisite : object.depends_on) {
        prerequisites.push_back(yaml_scalar(prerequisite.text));
    }
    if (!prerequisites.empty()) {
        of_tick.push_back(fmt::format("depends_on: [{}]", all_listed(prerequisites)));
    }
    if (!of_tick.empty()) {
        entries.push_back(fmt::format("tick: {{{}}}", all_listed(of_tick)));
    }
    return entries;
}

}  // namespace

std::string write_classes(const ScannedProject& project) {
    std::string text =
        fmt::format("{}classes:{}\n", kClassesPreamble, project.classes.empty() ? " {}" : "");
    for (const ScannedClass& scanned : project.classes) {
        text += fmt::format("\n  {}:  # {}\n", yaml_scalar(scanned.self.name),
                            printable(project.short_paths.at(scanned.self.source.file)));
        text += comments_for(scanned.notes, "    ", project);
        for (const std::string& entry : entries_of(scanned.self)) {
            text += fmt::format("    {}\n", entry);
        }
        text += scanned.components.empty() ? "" : "    components:\n";
        for (const ScannedObject& component : scanned.components) {
            text += fmt::format("      - {{name: {}, {}}}\n", yaml_scalar(component.name),
                                all_listed(entries_of(component)));
        }
    }
    if (!project.notes.empty()) {
        text += "\n# Outside these classes:\n" + comments_for(project.notes, "", project);
    }
    return text;
}

std::vector<Note> notes_of(const ScannedProject& project, NoteKind kind) {
    std::vector<Note> notes;
    const auto is_wanted = [&](const Note& note) { return note.kind == kind; };
    for (const ScannedClass& scanned : project.classes) {
        std::ranges::copy_if(scanned.notes, std::back_inserter(notes), is_wanted);
    }
    std::ranges::copy_if(project.notes, std::back_inserter(notes), is_wanted);
    return notes;
}

std::string summarize(const ScannedProject& project) {
    const auto count = [&](NoteKind kind) { return notes_of(project, kind).size(); };
    return fmt::format("{} {} in {}: {} unresolved, {} assumed, {} editor-only left out, {}",
                       project.classes.size(), project.classes.size() == 1 ? "class" : "classes",
                       counted(project.short_paths.size(), "file"), count(NoteKind::Unresolved),
                       count(NoteKind::Assumed), count(NoteKind::EditorOnly),
                       counted(count(NoteKind::Warning), "warning"));
}

}  // namespace ticksim::scan
