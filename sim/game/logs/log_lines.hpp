#pragma once

#include <string>
#include <string_view>

#include "sim/base/bytes.hpp"
#include "sim/base/encoding.hpp"
#include "sim/game/logs/log_error.hpp"

namespace ticksim::enginelog {

struct LogLine {
    std::string_view text;  // Without its line end, and no longer than limits::kLogLineBytes.
    LineNumber number = 0;
    bool is_too_long = false;
    bool is_ended = true;  // A log that was cut off can stop in the middle of its last line.
};

// Reads a log line by line. Only one line is in memory, so the log may be of any size.
class LogLines {
public:
    explicit LogLines(ByteSource& source) : source_(source) {}

    // Null at the end. The line is valid until the next call.
    const LogLine* next();

private:
    Utf8Source source_;
    std::string_view unread_;
    std::string joined_;
    LogLine line_;
    bool at_end_ = false;
};

}  // namespace ticksim::enginelog
