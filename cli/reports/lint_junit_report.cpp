#include <algorithm>

#include "cli/reports/lint_report.hpp"
#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"

namespace ticksim::cli {
namespace {

std::string lint_xml(std::string_view text) {
    static constexpr std::array<Escape, 4> kEntities{
        {{'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'"', "&quot;"}}};
    return escaped(printable(text), kEntities);
}

std::string as_xml_lines(const Message& message, const std::vector<std::string>& notes) {
    std::string lines = lint_xml(trimmed(headline(message, {}))) + "\n";
    for (const std::string& note : notes) {
        lines += fmt::format("  note: {}\n", lint_xml(note));
    }
    return message.help.empty() ? lines
                                : fmt::format("{}  help: {}\n", lines, lint_xml(message.help));
}

// Errors make the case's <failure> or <error>, and warnings its <system-out>.
std::string lint_test_case(const LintedFile& file) {
    std::string errors;
    std::string warnings;
    std::string summary;
    std::string_view type = "error";
    const auto add = [&](const Message& message, const std::vector<std::string>& notes) {
        const bool is_first_error = message.severity == Severity::Error && errors.empty();
        summary = is_first_error ? message.text : summary;
        (message.severity == Severity::Error ? errors : warnings) += as_xml_lines(message, notes);
        return is_first_error;
    };
    for (const Message& aside : file.asides) {
        add(aside, {});
    }
    for (const LocatedFinding& found : file.findings) {
        if (add(finding_as_message(found), notes_of(found))) {
            type = word_for(found.finding.code);
        }
    }
    std::string body;
    if (file.exit() != Exit::Success) {
        body = fmt::format("      <{0} type=\"{1}\" message=\"{2}\">{3}</{0}>\n",
                           file.has_run ? "failure" : "error", type, lint_xml(summary), errors);
    }
    if (!warnings.empty()) {
        body += fmt::format("      <system-out>{}</system-out>\n", warnings);
    }
    return fmt::format("    <testcase classname=\"lint\" name=\"{0}\" file=\"{0}\"{1}\n",
                       lint_xml(file.name),
                       body.empty() ? "/>" : fmt::format(">\n{}    </testcase>", body));
}

}  // namespace

std::string lint_junit_report(std::span<const LintedFile> files) {
    std::string cases;
    for (const LintedFile& file : files) {
        cases += lint_test_case(file);
    }
    const std::string counts =
        fmt::format(R"(name="ticksim lint" tests="{}" failures="{}" errors="{}")", files.size(),
                    std::ranges::count(files, Exit::Difference, &LintedFile::exit),
                    std::ranges::count(files, Exit::Trouble, &LintedFile::exit));
    return fmt::format(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite {0}>\n{1}  "
        "</testsuite>\n</testsuites>\n",
        counts, cases);
}

}  // namespace ticksim::cli
