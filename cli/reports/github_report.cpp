#include "cli/reports/reports.hpp"

namespace ticksim::cli {
std::string github_annotations(const Outcome& outcome) {
    std::string text;
    for (const auto* messages :
         {&outcome.errors, &outcome.failed_expectations, &outcome.warnings}) {
        for (const Message& message : *messages) {
            text += github_annotation(message);
        }
    }
    if (exit_for(outcome.status) == Exit::Difference && outcome.failed_expectations.empty()) {
        text += github_annotation({.file = outcome.name(), .text = summary_of(outcome)},
                                  details_of(outcome));
    }
    return text;
}

}  // namespace ticksim::cli
