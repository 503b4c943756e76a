#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sim/base/limit.hpp"
#include "sim/game/cpp/cpp/declarations.hpp"
#include "sim/game/cpp/scanned_class.hpp"

namespace ticksim::scan {

inline constexpr Limit kSourceFileBytes{"bytes in a C++ file", 256 << 20};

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

}  // namespace ticksim::scan
