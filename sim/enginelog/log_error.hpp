#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

#include "sim/model/diagnostics.hpp"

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

// These keep memory bounded, however long the log is.
inline constexpr Limit kLineBytes{"bytes in a line about a tick", 16 << 10};
inline constexpr Limit kHeldLines{"lines in one dump or frame", 1'000'000};
inline constexpr Limit kHeldBytes{"bytes in one dump or frame", 256 << 20};

}  // namespace ticksim::enginelog
