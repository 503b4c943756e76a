#pragma once

#include <span>
#include <string>
#include <vector>

#include "cli/system/problem.hpp"

namespace ticksim::cli {

struct JunitCase {
    std::string file;  // Its folder becomes the case's class.
    std::string name;
    double seconds = 0;
    Exit exit = Exit::Success;  // A difference is a <failure>, and trouble an <error>.
    std::string type;
    std::string message;
    std::vector<std::string> body;  // Of a case that passed, it is its output.
};

// A whole JUnit XML file.
std::string junit_xml(std::span<const JunitCase> cases);

}  // namespace ticksim::cli
