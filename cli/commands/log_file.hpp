#pragma once

#include <string>
#include <vector>

#include "cli/system/files.hpp"
#include "cli/system/problem.hpp"
#include "sim/game/logs/log_lines.hpp"

namespace ticksim::cli {

// An engine log that knows its name, and so can place what is said about it.
struct LogFile {
    explicit LogFile(const fs::path& path) : input(path) {}

    void print_warnings(const std::vector<enginelog::LogNote>& warnings) const;
    Message locate(Severity severity, const enginelog::LogNote& note) const;

    // Calls `job`, which reads the log, and turns a fault in the log into a Problem.
    template <class Job>
    auto read(Job job) {
        try {
            return job(input);
        } catch (const enginelog::LogError& error) {
            throw Problem(locate(Severity::Error, error.note()));
        }
    }

    InputFile input;
};

}  // namespace ticksim::cli
