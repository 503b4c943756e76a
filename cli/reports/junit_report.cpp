#include <algorithm>

#include "cli/reports/reports.hpp"
#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"

namespace ticksim::cli {
namespace {

// XML cannot hold control characters at all, even escaped, so they are spelt out first.
std::string xml(std::string_view text) {
    static constexpr std::array<Escape, 4> kEntities{
        {{'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'"', "&quot;"}}};
    return escaped(printable(text), kEntities);
}

std::string test_case(const Outcome& outcome) {
    const std::string opening =
        fmt::format("{}{}{}{}\"", R"(    <testcase classname="ticksim" name=")",
                    xml(outcome.name()), R"(" file=")", xml(outcome.name()));
    if (exit_for(outcome.status) == Exit::Success) {
        return opening + "/>\n";
    }
    std::string body;
    for (const Message& error : outcome.errors) {
        body += xml(trimmed(headline(error, {}))) + "\n";
    }
    for (const std::string& line : details_of(outcome)) {
        body += xml(line) + "\n";
    }
    const std::string_view element =
        exit_for(outcome.status) == Exit::Trouble ? "error" : "failure";
    return fmt::format("{}>\n      <{} type=\"{}\" message=\"{}\">{}</{}>\n    </testcase>\n",
                       opening, element, word_for(outcome.status), xml(summary_of(outcome)), body,
                       element);
}

}  // namespace

std::string junit_report(std::span<const Outcome> outcomes) {
    const auto count_of = [&](Exit exit) {
        return std::ranges::count(outcomes, exit,
                                  [](const Outcome& outcome) { return exit_for(outcome.status); });
    };
    const std::string counts = fmt::format(
        "{}{}{}{}{}{}\">\n", R"( name="ticksim" tests=")", outcomes.size(), R"(" failures=")",
        count_of(Exit::Difference), R"(" errors=")", count_of(Exit::Trouble));
    std::string text = fmt::format(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites{}  <testsuite{}", counts, counts);
    for (const Outcome& outcome : outcomes) {
        text += test_case(outcome);
    }
    return text + "  </testsuite>\n</testsuites>\n";
}

}  // namespace ticksim::cli
