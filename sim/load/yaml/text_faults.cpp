#include "sim/load/yaml/text_faults.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "sim/base/id_vector.hpp"
#include "sim/base/text.hpp"

namespace ticksim {
namespace {

struct Lookalike {
    std::string_view text;
    std::string_view name;
    std::string_view cure;
};

constexpr auto kOddSpaces = std::to_array<Lookalike>({
    {"\u3000", "a full-width space (U+3000)", "an ordinary space"},
    {"\u00A0", "a non-breaking space (U+00A0)", "an ordinary space"},
    {"\u202F", "a narrow non-breaking space (U+202F)", "an ordinary space"},
    {"\u2003", "an em space (U+2003)", "an ordinary space"},
    {"\u200B", "a zero-width space (U+200B)", "nothing"},
    {"\uFEFF", "a byte-order mark (U+FEFF)", "nothing"},
});

constexpr auto kOddPunctuation = std::to_array<Lookalike>({
    {"\uFF1A", "a full-width colon", "': '"},
    {"\uFF0C", "a full-width comma", "','"},
    {"\u3001", "an ideographic comma", "','"},
    {"\u201C", "a curly quote", "'\"'"},
    {"\u2018", "a curly quote", "'\"'"},
    {"\u2013", "an en dash", "'-'"},
});

const Lookalike* lookalike_at(std::span<const Lookalike> table, std::string_view text) {
    const auto found = std::ranges::find_if(
        table, [&](const Lookalike& odd) { return text.starts_with(odd.text); });
    return found == table.end() ? nullptr : &*found;
}

TextFault fault(std::size_t column, std::string message, std::string help,
                bool may_be_meant = false) {
    return {{Severity::Error, id_at<SourceOffset>(column), std::move(message), std::move(help)},
            may_be_meant};
}

std::optional<TextFault> fault_at_start(std::string_view line, bool in_brackets) {
    for (const std::string_view marker : {"<<<<<<<", "=======", ">>>>>>>", "|||||||"}) {
        if (line.starts_with(marker)) {
            return fault(0, "this is a merge-conflict marker",
                         "keep one side of the conflict, and delete the markers");
        }
    }
    if (trimmed(line).starts_with("```") || line.starts_with("~~~")) {
        return fault(0, "this is a Markdown code fence", "delete the line");
    }
    const std::size_t indent = line.find_first_not_of(' ');
    if (!in_brackets && indent != npos && line[indent] == '\t' && !trimmed(line).empty() &&
        !trimmed(line).starts_with('#')) {
        return fault(indent, "this line is indented with a tab",
                     "YAML is indented with spaces only");
    }
    return std::nullopt;
}

// Keeps count of the open brackets in `depth`. The place it returns counts from the line's start.
std::optional<TextFault> fault_in(std::string_view line, int& depth) {
    bool at_value_start = true;
    for (std::size_t at = 0; at < line.size(); ++at) {
        const char c = line[at];
        if (c == '#' && (at == 0 || line[at - 1] == ' ' || line[at - 1] == '\t')) {
            break;
        }
        if (at_value_start && (c == '"' || c == '\'')) {
            const std::size_t opening = std::exchange(at, closing_quote(line, at));
            if (at == npos) {
                return fault(opening, "this quote is not closed",
                             fmt::format("add the closing {}", line.substr(opening, 1)));
            }
        }
        const Lookalike* odd = lookalike_at(kOddSpaces, line.substr(at));
        odd = odd != nullptr ? odd : lookalike_at(kOddPunctuation, line.substr(at));
        if (odd != nullptr) {
            return fault(at,
                         fmt::format("this is {}, which YAML reads as part of a word", odd->name),
                         fmt::format("replace it with {}", odd->cure), !at_value_start);
        }
        depth += (c == '[' || c == '{' ? 1 : 0) - (c == ']' || c == '}' ? 1 : 0);
        if (c != ' ') {
            at_value_start = std::string_view(depth > 0 ? ":-[{," : ":-").find(c) != npos;
        }
    }
    return std::nullopt;
}

// The lines indented under such a line may hold anything at all.
bool opens_block_text(std::string_view line) {
    const std::string_view text = trimmed(line);
    const std::string_view value = text.substr(text.find_last_of(' ') + 1);
    return value == "|" || value == ">" || value == "|-" || value == ">-";
}

std::size_t indent_of_next_line(std::string_view text, std::size_t line_end) {
    const std::size_t word = text.find_first_not_of(" \n", line_end);
    return word == npos ? 0 : word - text.rfind('\n', word) - 1;
}

struct Rewording {
    std::string_view theirs;
    std::string_view ours;
    std::string_view help;
    bool blames_last_quote = false;
};

constexpr std::string_view kQuotePattern =
    "an alias needs an earlier '&anchor'; a pattern that starts with * needs quotes, as in "
    "\"*.Mesh\"";

constexpr auto kRewordings = std::to_array<Rewording>({
    {"end of map not found", "this line does not line up with those before it",
     "keys of one mapping start in one column, and so do the dashes of one list"},
    {"end of sequence not found", "this line does not line up with the list before it",
     "the dashes of one list start in one column, and an item's keys line up under its first"},
    {"illegal block entry", "a list item cannot start here", "put each '-' on a line of its own"},
    {"illegal map value", "a key cannot start here",
     "check the indentation of this line and the one before; text that holds ': ' needs quotes"},
    {"end of map flow not found", "a '{' before this is not closed, or a comma is missing", ""},
    {"end of sequence flow not found", "a '[' before this is not closed, or a comma is missing",
     ""},
    {"illegal flow end", "this bracket closes nothing, or the wrong kind of bracket", ""},
    {"alias not found", "'*' starts a YAML alias here", kQuotePattern},
    {"the referenced anchor is not defined", "this alias names no anchor", kQuotePattern},
    {"illegal character found while scanning alias", "'*' starts a YAML alias here", kQuotePattern},
    {"illegal document indicator in scalar", "a quote here or before is not closed", "", true},
    {"unknown escape character", "inside double quotes a backslash starts an escape",
     "use single quotes, or double the backslash"},
    {"unknown token", "no value can start with this character", "put the text in quotes"},
});

}  // namespace

std::size_t closing_quote(std::string_view line, std::size_t opening) {
    const char quote = line[opening];
    for (std::size_t at = opening + 1; at < line.size(); ++at) {
        const bool is_escape = quote == '"' ? line[at] == '\\' : line.substr(at).starts_with("''");
        if (is_escape) {
            ++at;
        } else if (line[at] == quote) {
            return at;
        }
    }
    return npos;
}

std::string_view odd_space_at(std::string_view text) {
    const Lookalike* odd = lookalike_at(kOddSpaces, text);
    return odd == nullptr ? "" : odd->name;
}

std::vector<TextFault> find_text_faults(SourceFile file) {
    constexpr std::size_t kMostFaults = 1000;
    std::vector<TextFault> faults;
    int depth = 0;
    std::size_t free_text_indent = npos;
    for (std::size_t start = 0; start < file.text.size() && faults.size() < kMostFaults;) {
        const std::string_view line = file.text.substr(start, file.text.find('\n', start) - start);
        const std::size_t indent = line.find_first_not_of(' ');
        if (indent <= free_text_indent && indent != npos) {
            const bool is_long_description =
                ascii_lower(line).starts_with("description:") &&
                indent_of_next_line(file.text, start + line.size()) > 0;
            free_text_indent = is_long_description || opens_block_text(line) ? indent : npos;
            std::optional<TextFault> found = fault_at_start(line, depth > 0);
            if (!found && free_text_indent == npos) {
                found = fault_in(line, depth);
            }
            if (found) {
                found->error.place = file.place_at(start + index_of(found->error.place));
                faults.push_back(*found);
                depth = 0;
            }
        }
        start += line.size() + 1;
    }
    return faults;
}

Diagnostic reword_syntax_error(Diagnostic error, const SourceText& source) {
    // yaml-cpp ends unquoted text at a question mark, though YAML itself does not.
    if (source.line_from(error.place).starts_with('?')) {
        error.message = "inside brackets, text with a question mark needs quotes";
        error.help = "put the whole text in quotes";
        return error;
    }
    // Its words are all that yaml-cpp tells of the kind of an error.
    const auto rewording = std::ranges::find_if(
        kRewordings, [&](const Rewording& row) { return error.message.starts_with(row.theirs); });
    if (rewording == kRewordings.end()) {
        return error;
    }
    error.message = rewording->ours;
    error.help = rewording->help;
    // find_text_faults() misses an open quote in a description of several lines.
    if (rewording->blames_last_quote) {
        const SourceFile file = source.file_at(error.place);
        const std::size_t quote =
            file.text.find_last_of("\"'", index_of(error.place) - index_of(file.start));
        error.place = quote == npos ? error.place : file.place_at(quote);
    }
    return error;
}

}  // namespace ticksim
