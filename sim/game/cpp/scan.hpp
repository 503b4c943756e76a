// Reads the tick settings of an Unreal project's classes from its C++ and its Blueprints:
//
//   read_cpp_file()      each file alone: its tokens, then its classes and functions
//   read_blueprint()     each package alone
//   scan_project()       each class after its base, statement by statement, and then the Blueprints
//   write_classes()      the result as YAML
//   differences_from()   the same, compared with a saved file, for --check
#pragma once

#include <compare>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "sim/base/diagnostics.hpp"
#include "sim/base/enum_words.hpp"
#include "sim/base/source.hpp"
#include "sim/game/cpp/syntax.hpp"
#include "sim/game/packages/blueprint.hpp"
#include "sim/game/settings.hpp"

// What `scan` found is plain data, in the terms of the file that it writes.
namespace ticksim::scan {

struct SourceLine {
    std::string file;        // The path, as the caller gave it.
    std::uint32_t line = 0;  // 0 in a package.

    auto operator<=>(const SourceLine&) const = default;
};

// A value in its one spelling, so that equal values are equal text: true, 0.05, PostPhysics.
struct StatedValue {
    std::string text;
    SourceLine source;
};

// What one class says of itself or of one of its components, beyond what it inherits.
struct ScannedObject {
    std::string name;
    SourceLine source;
    std::map<Setting, StatedValue> settings;
    std::vector<StatedValue> depends_on;
};

enum class NoteKind : std::uint8_t { Warning, Unresolved, EditorOnly, Assumed };

// Something that a class cannot say. What is unresolved or assumed is listed in the file, and the
// rest are comments there.
struct Note {
    SourceLine source;
    NoteKind kind = NoteKind::Unresolved;
    std::string text;

    auto operator<=>(const Note&) const = default;
};

struct ScannedClass {
    ScannedObject self;
    std::vector<ScannedObject> components;  // The inherited ones that it changes, then its own.
    std::vector<Note> notes;
};

struct ScannedProject {
    std::vector<ScannedClass> classes;  // Sorted by name.
    std::vector<Note> notes;            // About code outside those classes.

    std::size_t unreadable_packages = 0;  // Each has a warning.

    // By path: the file's name, with as many folders as tell it from the others. Comments use this,
    // so that the output does not depend on where the project is.
    std::map<std::string, std::string> short_paths;

    // "Ranger.cpp:6".
    std::string describe(const SourceLine& source) const {
        return short_paths.at(source.file) +
               (source.line == 0 ? "" : ":" + std::to_string(source.line));
    }
};

inline constexpr Limit kSourceFileBytes{"bytes in a C++ file", 256 << 20};

struct ClassDefinition {
    std::string_view name;
    std::string_view base;  // The first that is named like an actor or an object, A... or U....
    std::uint32_t line = 0;
    std::uint32_t last_line = 0;
    std::uint32_t tick_line = 0;            // Where it declares Tick, or 0.
    std::uint32_t tick_component_line = 0;  // Where it declares TickComponent, or 0.
    std::uint32_t other_tick_line = 0;      // The same for the tick of a task or a widget.
    bool is_reflected = false;              // It has UCLASS.
    bool is_abstract = false;
    bool is_tickable_object = false;    // A base such as FTickableGameObject gives it a Tick.
    bool has_conditional_base = false;  // An #if that cannot be decided picks its base.
};

// A function that may matter to ticks. It has its own copy of its tokens.
struct KeptFunction {
    std::string_view owner;
    std::string_view name;   // Empty for the default values of members, which have no body.
    std::uint32_t line = 0;  // Of its name, or else of its class.
    std::vector<Token> parameters;
    std::vector<Token> initializers;  // Rewritten as statements: "Aim(X)" is "Aim = X;".
    std::vector<Token> body;
};

// A function that only returns a member, or calls another: GetBoom() { return Boom; }.
struct Getter {
    std::string_view owner;
    std::string_view name;
    std::string_view returns;
};

// FName AHero::BoomName(TEXT("Boom"));
struct NameConstant {
    std::string_view name;
    std::string_view text;
};

// A note about code that is not read, and the class that it is in, if any.
struct UnreadCode {
    std::string_view owner;
    std::uint32_t line = 0;
    NoteKind kind = NoteKind::Unresolved;
    std::string text;
};

// The little that `scan` needs of one header or source. Making it is nearly all the work of a scan,
// and needs no other file, so a caller may make many at once on threads.
struct CppFile {
    std::string path;  // With forward slashes.
    std::vector<ClassDefinition> classes;
    std::vector<ClassDefinition> editor_only_classes;
    std::vector<KeptFunction> functions;
    std::vector<Getter> getters;
    std::vector<NameConstant> name_constants;
    std::vector<UnreadCode> unread;
    std::unique_ptr<const std::string> text;  // All the views above point into it.
};

// Takes any bytes, in any encoding that Visual Studio saves.
CppFile read_cpp_file(std::string path, std::string_view bytes);

// Whether a file of this name is C++ that someone wrote, and a folder of this name may hold such.
bool is_source_file_name(std::string_view name);
bool is_source_folder_name(std::string_view name);

// Their order does not matter.
ScannedProject scan_project(std::vector<CppFile> files, std::vector<Blueprint> blueprints = {});

// A file of classes for scenarios to include. Each note is in its class, or at the end.
std::string write_classes(const ScannedProject& project);

// One sentence for each way in which a saved file of classes differs from the one that would be
// written now, such as "UAimComponent now ticks in PostPhysics (Ranger.cpp:6)". Throws
// ScenarioError for a file that `scan` could not have written.
std::vector<std::string> differences_from(const SourceText& saved_file,
                                          const ScannedProject& project);

// The first key that `scan` does not write, such as `reads`. Replacing the file would lose it.
std::optional<Diagnostic> find_added_key(const SourceText& saved_file);

// All the notes of one kind, those in classes first.
std::vector<Note> notes_of(const ScannedProject& project, NoteKind kind);

// "4 classes in 2 files: 2 unresolved, 0 assumed, 1 editor-only left out, 1 warning".
std::string summarize(const ScannedProject& project);

}  // namespace ticksim::scan
