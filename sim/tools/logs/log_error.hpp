#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

#include "sim/base/diagnostics.hpp"

namespace ticksim::enginelog {

// Counts from 1.
using LineNumber = std::uint64_t;
inline constexpr LineNumber kWholeLog = 0;

// Something to say about a log.
struct Remark {
    LineNumber line = kWholeLog;
    std::string text;
    std::string help;
};

// The log cannot be used.
class LogError : public std::runtime_error {
public:
    LogError(LineNumber line, const std::string& text, const std::string& help = {})
        : std::runtime_error(text), line_(line), help_(help) {}

    Remark remark() const { return {line_, what(), help_.what()}; }

private:
    LineNumber line_;
    std::runtime_error help_;  // Unlike a string, it is copied without throwing.
};

}  // namespace ticksim::enginelog
