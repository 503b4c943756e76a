#include "cli/reports/junit.hpp"

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"

namespace ticksim::cli {
namespace {

// XML cannot hold control characters at all, even escaped, so they are spelt out first.
std::string junit_text(std::string_view text) {
    static constexpr std::array<Escape, 4> kEntities{
        {{'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'"', "&quot;"}}};
    return escaped(printable(text), kEntities);
}

// "scenarios/order/cycle.yaml" gives "scenarios.order", which CI servers show as a tree.
std::string junit_class(std::string_view file) {
    std::vector<std::string_view> folders = split(file, '/');
    folders.pop_back();
    std::erase_if(folders, [](std::string_view folder) {
        return folder.empty() || folder == "." || folder == "..";
    });
    std::string name;
    for (const std::string_view folder : folders) {
        name += fmt::format("{}{}", name.empty() ? "" : ".", folder);
    }
    return name.empty() ? "ticksim" : name;
}

std::string junit_element(const JunitCase& test) {
    const std::string opening =
        fmt::format(R"(    <testcase classname="{}" name="{}" file="{}" time="{:.3f}")",
                    junit_text(junit_class(test.file)), junit_text(test.name),
                    junit_text(test.file), test.seconds);
    std::string body;
    for (const std::string& line : test.body) {
        body += junit_text(line) + "\n";
    }
    if (test.exit == Exit::Success) {
        return body.empty()
                   ? opening + "/>\n"
                   : fmt::format("{}>\n      <system-out>{}</system-out>\n    </testcase>\n",
                                 opening, body);
    }
    return fmt::format("{0}>\n      <{1} type=\"{2}\" message=\"{3}\">{4}</{1}>\n    </testcase>\n",
                       opening, test.exit == Exit::Trouble ? "error" : "failure",
                       junit_text(test.type), junit_text(test.message), body);
}

}  // namespace

std::string junit_xml(std::span<const JunitCase> cases) {
    std::string elements;
    double seconds = 0;
    for (const JunitCase& test : cases) {
        elements += junit_element(test);
        seconds += test.seconds;
    }
    const std::string totals =
        fmt::format(R"(name="ticksim" tests="{}" failures="{}" errors="{}" time="{:.3f}")",
                    cases.size(), std::ranges::count(cases, Exit::Difference, &JunitCase::exit),
                    std::ranges::count(cases, Exit::Trouble, &JunitCase::exit), seconds);
    return fmt::format(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite {0}>\n{1}"
        "  </testsuite>\n</testsuites>\n",
        totals, elements);
}

}  // namespace ticksim::cli
