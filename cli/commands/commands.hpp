#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/system/problem.hpp"

// Each command, and its options as they were typed.
namespace ticksim::cli {

struct RunCommand {
    std::string file;
    std::string output = "-";
    std::string format = "json";
    std::optional<std::string> frames;
    std::optional<std::string> fps;
    std::optional<std::string> shuffle;
    std::optional<std::string> window;  // Of a page.
    std::optional<std::string> frame;   // Of a graph.
    std::vector<std::string> only;      // Of a graph.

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
    std::optional<std::string> report;
    unsigned shuffles = 0;

    Exit execute() const;
};

struct DiffCommand {
    std::string before;
    std::string after;

    Exit execute() const;
};

struct ExplainCommand {
    std::string file;
    std::string first;
    std::optional<std::string> second;
    std::optional<std::string> frame;
    std::optional<std::string> id;

    Exit execute() const;
};

struct LintCommand {
    std::vector<std::string> paths;
    std::string format = "text";
    bool github = false;

    Exit execute() const;
};

struct CompareCommand {
    std::string file;
    std::string format = "text";

    Exit execute() const;
};

struct ImportCommand {
    std::string log;
    std::string output = "-";

    Exit execute() const;
};

struct VerifyCommand {
    std::string file;
    std::string log;
    bool strict = false;

    Exit execute() const;
};

struct InitCommand {
    std::string program;
    std::string folder = ".";

    Exit execute() const;
};

}  // namespace ticksim::cli
