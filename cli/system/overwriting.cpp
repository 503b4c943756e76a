#include "cli/system/overwriting.hpp"

#include <algorithm>
#include <array>

#include "cli/system/files.hpp"
#include "cli/system/problem.hpp"
#include "sim/base/encoding.hpp"
#include "sim/base/text.hpp"

namespace ticksim::cli {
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
