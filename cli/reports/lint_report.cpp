#include "cli/reports/lint_report.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/reports/github.hpp"
#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"

namespace ticksim::cli {

std::size_t LintedFile::count(Severity severity) const {
    return static_cast<std::size_t>(std::ranges::count(
        findings, severity, [](const LocatedFinding& found) { return found.finding.severity; }));
}

Exit LintedFile::exit() const {
    if (is_scenario && !has_run) {
        return Exit::Trouble;
    }
    return count(Severity::Error) > 0 ? Exit::Difference : Exit::Success;
}

Message finding_as_message(const LocatedFinding& found) {
    Message message = found.where;
    message.severity = found.finding.severity;
    message.text = fmt::format("{}{} [{}]", found.finding.message, found.where.text,
                               word_for(found.finding.code));
    message.help = found.finding.mend;
    return message;
}

std::vector<std::string> notes_of(const LocatedFinding& found) {
    const LintFinding& finding = found.finding;
    std::vector<std::string> notes;
    if (!found.variants.empty()) {
        notes.push_back(found.is_in_every_variant
                            ? "in every variant"
                            : fmt::format("in {}", noun_and_list("variant", found.variants)));
    }
    if (finding.frames.count() > 0) {
        notes.push_back(fmt::format(
            "on {}{}{}", found.frames,
            found.variants.size() > 1 ? fmt::format(" of {}", found.variants.front()) : "",
            finding.subjects.size() > 1
                ? fmt::format("; {} alike", with_commas(finding.subjects.size()))
                : ""));
    }
    notes.insert(notes.end(), finding.notes.begin(), finding.notes.end());
    return notes;
}

std::string finding_as_text(const LocatedFinding& found, Style style) {
    Message message = finding_as_message(found);
    message.help.clear();  // It follows the notes.
    const std::string margin(
        std::max<std::size_t>(fmt::format("{}", message.position->line).size(), 4) + 1, ' ');
    const auto remark = [&](std::string_view label, const std::string& words) {
        return fmt::format("{} = {} {}\n", margin, style.paint(Colour::Cyan, label),
                           printable(words));
    };
    std::string text = in_full(message, style);
    for (const std::string& note : notes_of(found)) {
        text += remark("note:", note);
    }
    return text + remark("help:", found.finding.mend);
}

std::string finding_as_annotation(const LocatedFinding& found) {
    return workspace_annotation(finding_as_message(found), notes_of(found));
}

std::string finding_as_json(const LocatedFinding& found) {
    using FindingJson = nlohmann::ordered_json;
    const LintFinding& finding = found.finding;
    FindingJson ranges = FindingJson::array();
    for (const FrameRange range : finding.frames.ranges()) {
        ranges.push_back({{"from", range.from}, {"to", range.to}});
    }
    FindingJson object{{"code", word_for(finding.code)},
                       {"severity", finding.severity == Severity::Error ? "error" : "warning"},
                       {"file", found.where.file},
                       {"line", found.where.position->line},
                       {"column", found.where.position->column},
                       {"message", finding.message + found.where.text},
                       {"help", finding.mend},
                       {"notes", finding.notes},
                       {"names", finding.names},
                       {"count", std::max<std::size_t>(finding.subjects.size(), 1)},
                       {"frames", ranges},
                       {"frame_count", finding.frames.count()},
                       {"intermittent", finding.is_intermittent}};
    if (!found.variants.empty()) {
        object["variants"] = found.variants;
    }
    // A file's name need not be UTF-8.
    return object.dump(-1, ' ', false, FindingJson::error_handler_t::replace);
}

}  // namespace ticksim::cli
