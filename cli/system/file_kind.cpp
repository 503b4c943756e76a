#include "cli/system/file_kind.hpp"

#include <algorithm>

#include "sim/base/encoding.hpp"
#include "sim/base/text.hpp"
#include "sim/trace/reader.hpp"

namespace ticksim::cli {
namespace {

// The start of a file, to look for marks in.
class FileStart {
public:
    explicit FileStart(const fs::path& path) : text_(to_utf8(InputFile(path).read())) {
        if (text_.starts_with(kByteOrderMark)) {
            text_.erase(0, kByteOrderMark.size());
        }
        for (const std::string_view line : split(text_, '\n')) {
            const bool is_conflict_marker = line.starts_with("<<<<<<<") ||
                                            line.starts_with("=======") ||
                                            line.starts_with(">>>>>>>");
            has_conflict_ = has_conflict_ || line.starts_with("<<<<<<<");
            if (!is_conflict_marker) {
                std::ranges::copy_if(line, std::back_inserter(compact_),
                                     [](char c) { return static_cast<unsigned char>(c) > ' '; });
            }
        }
    }

    bool is_blank() const { return compact_.empty(); }
    bool has_conflict() const { return has_conflict_; }
    bool is_trace() const { return starts_like_a_trace(text_); }

    bool is_remains_of_a_trace() const {
        // No scenario has a key "paused" or "paused_frames".
        return std::string_view(R"({"format":"ticksim-trace/)").starts_with(compact_) ||
               compact_.starts_with(R"({"format":"ticksim-trace/)") ||
               has_any({R"("paused":false)", R"("paused":true)", R"("paused_frames":)"});
    }

    bool is_page() const { return compact_.starts_with("<!doctypehtml>") && has_any({"ticksim"}); }

    bool is_report() const {
        const auto is_heading = [](std::string_view line) {
            return (line.starts_with("frame  ") && line.find("  time  ") != npos) ||
                   line.ends_with(" of game time") || line.ends_with("! marks what differs");
        };
        const auto starts = [this](std::string_view mark) { return compact_.starts_with(mark); };
        return starts("<?xml") || starts("digraph") || starts(R"({"format":"ticksim-)") ||
               starts(R"([{"code":)") || compact_ == "[]" ||
               (starts("{") && has_any({R"("runs":[{"tool")"})) ||
               std::ranges::any_of(split(text_, '\n'), [&](std::string_view line) {
                   return line.find_first_of("#:") > line.find(' ') && is_heading(line);
               });
    }

    // Even one that would not load, since it is somebody's work all the same.
    bool is_scenario() const {
        const std::string lower = ascii_lower(text_);
        for (const std::string_view key : {"frames", "duration", "actors", "classes"}) {
            for (std::size_t at = lower.find(key); at != npos; at = lower.find(key, at + 1)) {
                const std::size_t after = lower.find_first_not_of("\"' \t", at + key.size());
                const std::size_t before =
                    at == 0 ? npos : lower.find_last_not_of("\"' \t", at - 1);
                if (after != npos && lower[after] == ':' &&
                    (before == npos || std::string_view("\r\n{,").find(lower[before]) != npos)) {
                    return true;
                }
            }
        }
        return false;
    }

    bool is_log() const {
        return has_any({"Logfileopen", "LogInit:", "LogTick:", "Cmd:dumpticks", "TickFunctions(",
                        "[TickActor]", "[TickComponent]", "]Log"});
    }

private:
    bool has_any(std::initializer_list<std::string_view> marks) const {
        return std::ranges::any_of(
            marks, [this](std::string_view mark) { return compact_.find(mark) != npos; });
    }

    std::string text_;
    bool has_conflict_ = false;
    std::string compact_;  // Without white space and the markers of a merge conflict.
};

}  // namespace

FileKind kind_of_file(const fs::path& path) {
    if (std::error_code ignored; !fs::is_regular_file(path, ignored)) {
        return FileKind::Nothing;
    }
    const FileStart start(path);
    const std::string extension = ascii_lower(shown(path.extension()));
    if (start.is_blank()) {
        return FileKind::Nothing;
    }
    if (start.is_trace()) {
        return FileKind::Trace;
    }
    if (start.is_page()) {
        return FileKind::Page;
    }
    if (start.is_report() && !start.is_remains_of_a_trace()) {
        return FileKind::Report;
    }
    if (extension == ".yaml" || extension == ".yml") {
        return FileKind::Scenario;
    }
    if (extension == ".log") {
        return FileKind::Log;
    }
    if (start.is_remains_of_a_trace()) {
        return FileKind::TraceRemains;
    }
    if (start.is_scenario()) {
        return FileKind::Scenario;
    }
    if (start.is_log()) {
        return FileKind::Log;
    }
    // Both sides of a conflict are in version control, so replacing one loses nothing.
    return start.has_conflict() ? FileKind::TraceRemains : FileKind::Other;
}

}  // namespace ticksim::cli
