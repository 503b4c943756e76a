#pragma once

#include <string>
#include <string_view>

#include "sim/base/bytes.hpp"
#include "sim/model/limits.hpp"
#include "sim/tools/logs/log_error.hpp"

namespace ticksim::enginelog {

// UTF-8 or UTF-16 in, UTF-8 out, piece by piece. Bytes that are not valid pass through.
class Utf8Source final : public ByteSource {
public:
    explicit Utf8Source(ByteSource& source) : source_(source) {}

    std::string_view read() override;

private:
    enum class Encoding : std::uint8_t { Unknown, Utf8, Utf16Little, Utf16Big };

    std::string_view read_start();
    void decode(std::string_view bytes);
    void add_unit(char32_t unit);

    ByteSource& source_;
    Encoding encoding_ = Encoding::Unknown;
    std::string start_;
    std::string decoded_;
    bool has_half_unit_ = false;
    unsigned char half_unit_ = 0;
    char32_t high_surrogate_ = 0;
};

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
