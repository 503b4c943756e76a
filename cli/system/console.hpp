#pragma once

#include <chrono>
#include <cstdio>
#include <span>
#include <string>
#include <vector>

#include "sim/base/diagnostics.hpp"

// What the user sees in a terminal.
namespace ticksim::cli {

// Empty if it is not set.
std::string_view environment_variable(const char* name);

// Colour on a terminal only, and not under NO_COLOR.
Style style_of(std::FILE* stream);

// Results. Throws a Problem if they cannot be written.
void print(std::string_view text);

// Errors and warnings.
void print_aside(std::string_view text);
void print_messages(std::span<const Message> messages);

// The exception that is being handled, as a message about `file` unless it names its own.
Message current_problem(const std::string& file);

// "label 12 of 340" on a terminal's standard error, once a job has taken a while.
class ProgressLine {
public:
    ProgressLine(std::string label, std::uint64_t total);
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine() { clear(); }

    void show(std::uint64_t done);
    void clear();

private:
    std::string label_;
    std::uint64_t total_;
    bool is_on_terminal_;
    std::size_t width_shown_ = 0;
    std::chrono::steady_clock::time_point next_update_;
};

// A program and its arguments as a command that can be pasted into a POSIX shell or, on Windows,
// into both cmd and PowerShell.
std::string shell_command(const std::vector<std::string>& words);

}  // namespace ticksim::cli
