#include "cli/system/files.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>

#include "cli/system/platform.hpp"
#include "cli/system/problem.hpp"
#include "sim/base/encoding.hpp"
#include "sim/base/text.hpp"

namespace ticksim::cli {
namespace {

constexpr std::size_t kBufferBytes = 1 << 16;

void refuse_folder(const fs::path& path, std::string help) {
    if (std::error_code ignored; fs::is_directory(path, ignored)) {
        throw Problem(shown(path), "this is a folder (a directory), not a file", std::move(help));
    }
}

// Also follows a link to a file that is yet to be written.
fs::path behind_links(fs::path path) {
    static_cast<void>(fs::status(path));  // Throws if the links form a loop.
    while (fs::is_symlink(path)) {
        path = path.parent_path() / fs::read_symlink(path);
    }
    return path;
}

}  // namespace

fs::path absolute_path(const fs::path& path) {
    return normalised(is_network_path(path) ? path : fs::absolute(path));
}

bool is_present(const fs::path& path) { return fs::exists(fs::symlink_status(path)); }

bool is_within(const fs::path& path, const fs::path& folder) {
    return folder == "." ||
           std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
               folder.end();
}

fs::path destination_of(const fs::path& path) {
    return is_device_path(path) ? path : real_path(behind_links(path));
}

void require_writable(const fs::path& path) {
    refuse_folder(path, "name a file in it");
    for (fs::path above = path.parent_path(); above.has_relative_path();
         above = above.parent_path()) {
        if (fs::exists(above) && !fs::is_directory(above)) {
            throw Problem(shown(above), "a folder is needed here, but this is a file");
        }
    }
    // A rename would replace it all the same, and Perforce marks so what is not checked out.
    if (const fs::file_status old = fs::status(path);
        fs::exists(old) && (old.permissions() & fs::perms::owner_write) == fs::perms::none) {
        throw Problem(shown(path), "cannot write it: the file is read-only");
    }
}

void check_destination(const fs::path& path, OutputKind kind) {
    if (path != "-" && !is_device_path(path)) {
        refuse_to_replace(path, kind);
        require_writable(path);
    }
}

void FileCloser::operator()(std::FILE* file) const {
    if (file != stdin && file != stdout) {
        static_cast<void>(std::fclose(file));
    }
}

InputFile::InputFile(const fs::path& path)
    : name_(path == "-" ? "<stdin>" : shown(path)), buffer_(kBufferBytes, '\0') {
    if (path == "-") {
        file_.reset(stdin);
        return;
    }
    refuse_folder(path, "name a file in it; 'check' runs a whole folder");
    file_.reset(open_file(path, "rb"));
    if (!file_) {
        throw Problem(name_, "cannot read it: " + last_system_error());
    }
}

std::string_view InputFile::read() {
    const std::size_t length = std::fread(buffer_.data(), 1, buffer_.size(), file_.get());
    if (std::ferror(file_.get()) != 0) {
        throw Problem(name_, "cannot read it: " + last_system_error());
    }
    return {buffer_.data(), length};
}

std::string InputFile::read_up_to(std::size_t enough) {
    std::string bytes;
    for (std::string_view piece; bytes.size() < enough && !(piece = read()).empty();) {
        bytes += piece;
    }
    return bytes;
}

OutputFile::OutputFile() : file_(stdout) {}

OutputFile::OutputFile(const fs::path& path, OutputKind kind) : OutputFile() {
    if (path == "-") {
        return;
    }
    name_ = shown(path);
    check_destination(path, kind);
    if (is_device_path(path) || fs::is_other(path)) {
        file_.reset(open_file(path, "ab"));
    } else {
        open_beside(path);
    }
    if (!file_) {
        fail();
    }
}

void OutputFile::open_beside(const fs::path& path) {
    target_ = behind_links(path);  // So that a link stays.
    const fs::file_status old = fs::status(target_);
    fs::path candidate;
    for (unsigned attempt = 0; attempt == 0 || (!file_ && errno == EEXIST); ++attempt) {
        candidate = target_.parent_path() / fmt::format(".ticksim-{}.tmp", attempt);
        file_.reset(open_file(candidate, "wbx"));
    }
    if (file_) {
        temporary_ = candidate;
        if (std::error_code ignored; fs::exists(old)) {
            fs::permissions(temporary_, old.permissions(), ignored);
        }
    }
}

OutputFile::~OutputFile() {
    file_.reset();
    if (std::error_code ignored; !temporary_.empty()) {
        fs::remove(temporary_, ignored);
    }
}

void OutputFile::fail() const {
    if (errno == EPIPE) {
        throw PipeClosed(name_, "cannot write it: " + last_system_error());
    }
    throw Problem(name_, "cannot write it: " + last_system_error());
}

void OutputFile::write(std::string_view bytes) {
    if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) {
        fail();
    }
}

void OutputFile::commit() {
    if (std::fflush(file_.get()) != 0) {
        fail();
    }
    if (temporary_.empty()) {
        return;
    }
    if (!flush_to_disk(file_.get()) || std::fclose(file_.release()) != 0 ||
        !replace_file(temporary_, target_)) {
        fail();
    }
    temporary_.clear();
}

void write_file(const fs::path& path, std::string_view bytes, OutputKind kind) {
    OutputFile file(path, kind);
    file.write(bytes);
    file.commit();
}

void append_to_file(const fs::path& path, std::string_view bytes) {
    const File file(open_file(path, "ab"));
    if (!file || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size() ||
        std::fflush(file.get()) != 0) {
        throw Problem(shown(path), "cannot write it: " + last_system_error());
    }
}

void make_folder_for(const fs::path& file) {
    if (file.has_parent_path()) {
        fs::create_directories(file.parent_path());
    }
}

namespace {

struct KnownOutput {
    std::string_view name;
    std::string_view start;
};

// In the order of OutputKind. Users keep these files from one release to the next, so an output
// must go on starting as it does here.
constexpr std::array<KnownOutput, 10> kKnownOutputs{{
    {"a trace", R"({"format": "ticksim-trace/)"},
    {"a table", "# Written by 'ticksim run --format text'.\n"},
    {"a summary", "# Written by 'ticksim run --format summary'.\n"},
    {"a graph", "// Written by 'ticksim run --format dot'.\n"},
    {"a page", R"(<!doctype html> <html lang="en"> <head> <meta charset="utf-8">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <meta http-equiv="Content-Security-Policy" content="default-src 'none';
            style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:">
        <link rel="icon" href="data:,"> <title>ticksim</title>)"},
    {"a JUnit report", R"(<?xml version="1.0" encoding="UTF-8"?> <testsuites name="ticksim")"},
    {"a SARIF report", R"({"$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0", "runs": [{"tool": {"driver": {"name": "ticksim")"},
    {"a file of classes", "# Written by 'ticksim scan' from the game's C++,"},
    {"a schema",
     R"({"$schema": "http://json-schema.org/draft-07/schema#", "title": "ticksim scenario")"},
    {},
}};

const KnownOutput& known_output(OutputKind kind) {
    return kKnownOutputs.at(static_cast<std::size_t>(kind));
}

// More than any of those starts needs, however it is indented and encoded.
constexpr std::size_t kStartBytes = 1 << 16;

std::string text_of_file(const fs::path& path, std::size_t enough) {
    const std::string text = to_utf8(InputFile(path).read_up_to(enough));
    return text.substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
}

std::string without_white_space(std::string_view text) {
    std::string rest(text);
    std::erase_if(rest, [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; });
    return rest;
}

// Git's markers are seven characters long, and Perforce's four.
bool is_conflict_marker(std::string_view line) {
    return line.starts_with("<<<<") || line.starts_with("||||") || line.starts_with("====") ||
           line.starts_with(">>>>");
}

// Scanned classes to which someone has added `actors`, or any other key, have become a scenario.
bool has_only_classes(const fs::path& path) {
    const std::string text = text_of_file(path, npos);
    return std::ranges::all_of(split(text, '\n'), [](std::string_view line) {
        return line.empty() || line.find_first_of(" #\r") == 0 || line.starts_with("classes:") ||
               line.starts_with("unresolved:") || line.starts_with("assumed:") ||
               is_conflict_marker(line);
    });
}

}  // namespace

std::string_view start_of(OutputKind kind) { return known_output(kind).start; }

bool holds_output(const fs::path& path, OutputKind kind) {
    if (std::error_code ignored;
        kind == OutputKind::Editable || !fs::is_regular_file(path, ignored)) {
        return false;
    }
    constexpr std::size_t kEnough = 1024;
    const std::string text = text_of_file(path, kStartBytes);
    std::string start;
    for (const std::string_view line : split(text, '\n')) {
        if (start.size() < kEnough && !is_conflict_marker(line)) {
            start += without_white_space(line);
        }
    }
    // Sorting a trace's keys puts its detail before its format.
    if (kind == OutputKind::Trace && start.starts_with(R"({"detail":")")) {
        start.erase(1, start.find(','));
    }
    return start.starts_with(without_white_space(start_of(kind))) &&
           (kind != OutputKind::Classes || has_only_classes(path));
}

bool may_replace(const fs::path& path, OutputKind kind) {
    if (std::error_code ignored; !fs::is_regular_file(path, ignored) || holds_output(path, kind)) {
        return true;
    }
    if (fs::file_size(path) > kStartBytes) {
        return false;
    }
    // A trace may have been cut off before the end of what it is known by.
    const std::string text = without_white_space(text_of_file(path, kStartBytes));
    return text.empty() ||
           (kind == OutputKind::Trace && without_white_space(start_of(kind)).starts_with(text));
}

void refuse_to_replace(const fs::path& path, OutputKind kind) {
    if (!may_replace(path, kind)) {
        throw Problem(
            shown(path),
            kind == OutputKind::Editable
                ? "this file differs from what would be written, so it is not replaced"
                : fmt::format("this is not {} as ticksim writes it, so it is not replaced",
                              known_output(kind).name),
            "if this file is to go, delete it first");
    }
}

void remove_output(const fs::path& path, OutputKind kind) {
    if (holds_output(path, kind)) {
        fs::remove(path);
    }
}

}  // namespace ticksim::cli
