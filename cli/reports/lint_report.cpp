#include "cli/reports/lint_report.hpp"

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"
#include "sim/trace/json_text.hpp"

namespace ticksim::cli {
namespace {

std::string with_code(const LintFinding& finding) {
    return fmt::format("{} [{}]", finding.message, word_for(finding.code));
}

std::vector<std::string> notes_of(const LintFinding& finding) {
    std::vector<std::string> notes = finding.notes;
    std::string extent = fmt::format("on {}", finding.frames.describe());
    if (finding.subjects.size() > 1) {
        extent += fmt::format("; {} alike", with_commas(finding.subjects.size()));
    }
    if (finding.frames.count() > 0) {
        notes.insert(notes.begin(), extent);
    }
    return notes;
}

std::string json_strings(std::vector<std::string> texts) {
    std::ranges::transform(texts, texts.begin(), json_string);
    return fmt::format("[{}]", listed(texts, texts.size()));
}

}  // namespace

std::string finding_as_text(const LintFinding& finding, Message where, Style style) {
    where.text = with_code(finding);
    const std::string margin(
        std::max<std::size_t>(fmt::format("{}", where.position->line).size(), 4) + 1, ' ');
    const auto remark = [&](std::string_view label, const std::string& words) {
        return fmt::format("{} = {} {}\n", margin, style.paint(Colour::Cyan, label),
                           printable(words));
    };
    std::string text = in_full(where, style);
    for (const std::string& note : notes_of(finding)) {
        text += remark("note:", note);
    }
    return text + remark("help:", finding.mend);
}

std::string finding_as_annotation(const LintFinding& finding, Message where) {
    where.text = with_code(finding);
    where.help = finding.mend;
    return github_annotation(where, notes_of(finding));
}

std::string finding_as_json(const LintFinding& finding, const Message& where) {
    std::vector<std::string> ranges;
    for (const FrameRange range : finding.frames.ranges()) {
        ranges.push_back(
            fmt::format("{}{}{}{}}}", R"({"from": )", range.from, R"(, "to": )", range.to));
    }
    return fmt::format(
        "{}{}{}{}{}{}{}{}{}{}{}{}{}{}{}{}{}{}{}{}{}{}{}{}}}", R"({"code": )",
        json_string(word_for(finding.code)), R"(, "file": )", json_string(where.file),
        R"(, "line": )", where.position->line, R"(, "column": )", where.position->column,
        R"(, "message": )", json_string(finding.message), R"(, "help": )",
        json_string(finding.mend), R"(, "notes": )", json_strings(finding.notes), R"(, "names": )",
        json_strings(finding.names), R"(, "count": )",
        std::max<std::size_t>(finding.subjects.size(), 1), R"(, "frames": [)",
        listed(ranges, ranges.size()), R"(], "frame_count": )", finding.frames.count(),
        R"(, "intermittent": )", true_or_false(finding.is_intermittent));
}

}  // namespace ticksim::cli
