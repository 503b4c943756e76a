#pragma once

#include <string>

#include "sim/base/message.hpp"
#include "sim/tools/lint/findings.hpp"

// A finding, for people and for machines. `where` is its place, located.
namespace ticksim::cli {

std::string finding_as_text(const LintFinding& finding, Message where, Style style);
std::string finding_as_annotation(const LintFinding& finding, Message where);

// One object on one line, without a line end.
std::string finding_as_json(const LintFinding& finding, const Message& where);

}  // namespace ticksim::cli
