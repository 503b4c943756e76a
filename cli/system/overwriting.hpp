#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

// What may be overwritten. There is one rule: an output replaces, or removes, only an empty file or
// ticksim's own output of the same kind. A file is known by how it starts, never by its name.
namespace ticksim::cli {

enum class OutputKind : std::uint8_t {
    Trace,
    Table,
    Summary,
    Graph,
    Page,
    Junit,
    Sarif,
    Classes,
    Schema,
    Editable,  // What people go on to edit, such as an imported scenario. It stays theirs.
};

// How output of this kind starts. A table, a summary and a graph have nothing of their own to be
// known by, so in a file they are given this as their first line.
std::string_view start_of(OutputKind kind);

// Whether this is a regular file with such output in it. Its encoding, its white space and the
// markers of a merge conflict make no difference, and neither does damage further on.
bool holds_output(const std::filesystem::path& path, OutputKind kind);

// Also true where there is no regular file, or one of white space alone, and so nothing to lose.
bool may_replace(const std::filesystem::path& path, OutputKind kind);

// Throws a Problem unless may_replace().
void refuse_to_replace(const std::filesystem::path& path, OutputKind kind);

// Leaves any other file alone.
void remove_output(const std::filesystem::path& path, OutputKind kind);

}  // namespace ticksim::cli
