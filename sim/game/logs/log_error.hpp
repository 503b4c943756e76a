#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

#include "sim/base/diagnostics.hpp"

namespace ticksim::enginelog {

// Counts from 1.
using LineNumber = std::uint64_t;
inline constexpr LineNumber kWholeLog = 0;

// The text of a warning or an error about one line of a log, or about the whole log.
struct LogNote {
    LineNumber line = kWholeLog;
    std::string text;
    std::string help;
};

// Thrown when a log cannot be used at all.
class LogError : public std::runtime_error {
public:
    LogError(LineNumber line, const std::string& text, const std::string& help = {})
        : std::runtime_error(text), line_(line), help_(help) {}

    LogNote note() const { return {line_, what(), help_.what()}; }

private:
    LineNumber line_;
    std::runtime_error help_;  // Unlike a string, it is copied without throwing.
};

}  // namespace ticksim::enginelog
