#include <algorithm>

#include "cli/reports/junit.hpp"
#include "cli/reports/lint_report.hpp"
#include "sim/base/text.hpp"

namespace ticksim::cli {
namespace {

void add_to_case(JunitCase& test, const Message& message, const std::vector<std::string>& notes) {
    test.body.emplace_back(trimmed(headline(message, {})));
    for (const std::string& note : notes) {
        test.body.push_back("  note: " + note);
    }
    if (!message.help.empty()) {
        test.body.push_back("  help: " + message.help);
    }
}

// A finding that variants share fails each of them, and is spelt out only in the first.
JunitCase lint_test_case(const LintedFile& file, const std::string& variant) {
    JunitCase test{.file = file.name,
                   .name = variant.empty() ? file.name : fmt::format("{}@{}", file.name, variant)};
    for (const Message& aside : file.asides) {
        add_to_case(test, aside, {});
        if (!file.has_run && aside.severity == Severity::Error && test.exit == Exit::Success) {
            test.exit = Exit::Trouble;
            test.type = "error";
            test.message = aside.text;
        }
    }
    for (const LocatedFinding& found : file.findings) {
        if (!variant.empty() && std::ranges::count(found.variants, variant) == 0) {
            continue;
        }
        const Message message = finding_as_message(found);
        if (variant.empty() || variant == found.variants.front()) {
            add_to_case(test, message, notes_of(found));
        } else {
            test.body.push_back(fmt::format("the {} on line {}, as in {}",
                                            word_for(found.finding.code), message.position->line,
                                            found.variants.front()));
        }
        if (message.severity == Severity::Error && test.exit == Exit::Success) {
            test.exit = Exit::Difference;
            test.type = word_for(found.finding.code);
            test.message = message.text;
        }
    }
    return test;
}

}  // namespace

std::string lint_junit_report(std::span<const LintedFile> files) {
    std::vector<JunitCase> cases;
    for (const LintedFile& file : files) {
        for (const std::string& variant :
             file.variants.empty() || !file.has_run ? std::vector{std::string()} : file.variants) {
            cases.push_back(lint_test_case(file, variant));
        }
    }
    return junit_xml(cases);
}

}  // namespace ticksim::cli
