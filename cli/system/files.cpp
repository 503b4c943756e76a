#include "cli/system/files.hpp"

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "cli/system/platform.hpp"
#include "cli/system/problem.hpp"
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

fs::path path_from(std::string_view text) { return {std::u8string(text.begin(), text.end())}; }

std::string shown(const fs::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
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

}  // namespace ticksim::cli
