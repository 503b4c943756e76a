#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/problem.hpp"

// Each command, and its options as they were typed.
namespace ticksim::cli {

struct RunCommand {
    std::string file;
    std::string output = "-";
    std::string format = "json";
    std::optional<std::string> frames;
    std::optional<std::string> fps;

    Exit execute() const;
};

struct CheckCommand {
    std::string program;  // As the user calls it, for the commands that it suggests.
    std::vector<std::string> paths;
    std::string scenarios = "scenarios";
    std::string golden = "golden";
    bool update = false;
    bool prune = false;
    bool ignore_luck = false;
    unsigned jobs = 0;  // 0: one for each core.
    std::string shard = "1/1";
    std::string format = "text";
    bool github = false;
    std::optional<std::string> junit;
    std::optional<std::string> actual;

    Exit execute() const;
};

struct DiffCommand {
    std::string before;
    std::string after;

    Exit execute() const;
};

struct InitCommand {
    std::string program;
    std::string folder = ".";

    Exit execute() const;
};

}  // namespace ticksim::cli
