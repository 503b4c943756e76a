#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

#include "sim/base/bytes.hpp"
#include "sim/base/paths.hpp"

// Reading and writing files. Every failure is thrown as a Problem.
namespace ticksim::cli {

// What may be overwritten. There is one rule: an output replaces, or removes, only an empty file or
// ticksim's own output of the same kind. A file is known by how it starts, never by its name.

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
bool holds_output(const fs::path& path, OutputKind kind);

// Also true where there is no regular file, or one of white space alone, and so nothing to lose.
bool may_replace(const fs::path& path, OutputKind kind);

// Throws a Problem unless may_replace().
void refuse_to_replace(const fs::path& path, OutputKind kind);

// Leaves any other file alone.
void remove_output(const fs::path& path, OutputKind kind);

// By its spelling alone.
fs::path absolute_path(const fs::path& path);

// Also true of a link to nothing.
bool is_present(const fs::path& path);

// By their names alone; "." holds everything.
bool is_within(const fs::path& path, const fs::path& folder);

// Where a write to `path` would end up, in the one spelling by which two can be compared.
fs::path destination_of(const fs::path& path);

// Throws a Problem if the path is a folder, lies under a file, or is read-only.
void require_writable(const fs::path& path);

// Throws the Problem that an OutputFile would. A command that changes several files asks this of
// each before it changes any.
void check_destination(const fs::path& path, OutputKind kind);

struct FileCloser {
    void operator()(std::FILE* file) const;
};
using File = std::unique_ptr<std::FILE, FileCloser>;

// The path "-" is standard input.
class InputFile final : public ByteSource {
public:
    explicit InputFile(const fs::path& path);

    const std::string& name() const { return name_; }
    std::string_view read() override;

    // Stops soon after `enough` bytes.
    std::string read_up_to(std::size_t enough);

private:
    std::string name_;
    File file_;
    std::string buffer_;
};

// A regular file is written under another name and takes its place at commit(), so that it is never
// seen half written. A pipe or device is written directly, and "-" is standard output.
class OutputFile final : public ByteSink {
public:
    OutputFile();  // Standard output.
    OutputFile(const fs::path& path, OutputKind kind);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile() override;

    void write(std::string_view bytes) override;
    void commit();

private:
    void open_beside(const fs::path& path);
    [[noreturn]] void fail() const;

    std::string name_ = "<stdout>";
    fs::path target_;
    fs::path temporary_;
    File file_;
};

void write_file(const fs::path& path, std::string_view bytes, OutputKind kind);
void append_to_file(const fs::path& path, std::string_view bytes);
void make_folder_for(const fs::path& file);

}  // namespace ticksim::cli
