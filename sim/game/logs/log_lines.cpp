#include "sim/game/logs/log_lines.hpp"

#include <cassert>

#include "sim/base/text.hpp"
#include "sim/model/limits.hpp"

namespace ticksim::enginelog {

const LogLine* LogLines::next() {
    constexpr auto kMost = static_cast<std::size_t>(limits::kLogLineBytes.most);
    joined_.clear();
    std::size_t end = unread_.find('\n');
    while (end == npos && !at_end_) {
        joined_ += unread_.substr(0, kMost + 1 - joined_.size());
        unread_ = source_.read();
        at_end_ = unread_.empty();
        end = unread_.find('\n');
    }
    if (at_end_ && joined_.empty()) {
        return nullptr;
    }
    std::string_view text = unread_.substr(0, end);
    unread_.remove_prefix(at_end_ ? 0 : end + 1);
    if (!joined_.empty()) {
        joined_ += text.substr(0, kMost + 1 - joined_.size());
        text = joined_;
    }
    line_.is_too_long = text.size() > kMost;
    text = text.substr(0, kMost);
    while (text.ends_with('\r')) {
        text.remove_suffix(1);
    }
    // Not only on the first line, since logs get joined end to end.
    line_.text = text.substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
    line_.is_ended = !at_end_;
    ++line_.number;
    // Further down they do no harm, and the log of a game that crashed may end with some.
    if (line_.number == 1 && text.find('\0') != npos) {
        throw LogError(line_.number, kNotTextMessage, kNotTextHelp);
    }
    assert(line_.text.size() <= kMost && line_.text.find('\n') == npos);
    return &line_;
}

}  // namespace ticksim::enginelog
