#pragma once

#include "sim/base/text.hpp"
#include "sim/judge/lint/lint.hpp"
#include "tests/support/simulate.hpp"

namespace ticksim::test {

// A scenario's findings. Lines count from the first that is not empty.
struct Linted {
    explicit Linted(std::string_view yaml, const LintSettings& settings = {})
        : scenario(load(yaml)), findings(lint(scenario, {settings})) {}

    // Each as "line code frames".
    std::vector<std::string> summary() const {
        std::vector<std::string> lines;
        for (const Finding& finding : findings) {
            const std::size_t line = scenario.source.line_number(finding.place) -
                                     (scenario.source.text().starts_with('\n') ? 1 : 0);
            lines.push_back(
                fmt::format("{} {} {}", line, word_for(finding.code), finding.frames.describe()));
        }
        return lines;
    }

    const Finding& first() const { return findings.at(0); }

    Scenario scenario;
    std::vector<Finding> findings;
};

}  // namespace ticksim::test
