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
    text.remove_suffix(line_.is_too_long ? text.size() - kMost : 0);
    while (text.ends_with('\r')) {
        text.remove_suffix(1);
    }
    // Not only on the first line, since logs get joined end to end.
    LineCursor rest{text};
    rest.skip(kByteOrderMark);
    line_.text = rest.rest;
    line_.is_ended = !at_end_;
    ++line_.number;
    // Further down they do no harm, and the log of a game that crashed may end with some.
    if (line_.number == 1 && text.find('\0') != npos) {
        throw LogError(line_.number, kNotTextMessage, kNotTextHelp);
    }
    assert(line_.text.size() <= kMost && line_.text.find('\n') == npos);
    return &line_;
}

namespace {

// Skips a number and the spaces before it, of which a longer number has fewer.
bool skip_padded_number(LineCursor& text) {
    LineCursor ahead = text;
    ahead.skip_all(' ');
    if (ahead.take_while(is_digit).empty()) {
        return false;
    }
    text = ahead;
    return true;
}

// Skips the start of `line` that matches `sample`. If they differ part-way, it skips only as far
// as the last place where the engine's own prefix could begin.
void skip_like(LineCursor& line, std::string_view sample) {
    LineCursor wanted{sample};
    LineCursor ahead = line;
    while (!wanted.rest.empty()) {
        if (wanted.rest.starts_with("Log") || wanted.rest.starts_with('[')) {
            line = ahead;
        }
        const std::string_view next = wanted.rest.substr(0, 1);
        if (!(skip_padded_number(wanted) ? skip_padded_number(ahead)
                                         : wanted.skip(next) && ahead.skip(next))) {
            return;
        }
    }
    line = ahead;
}

// Skips "[2019.11.04-18.52.25:101][434]", and whatever stands before it.
void skip_time_and_frame(LineCursor& line) {
    LineCursor ahead = line;
    if (ahead.skip_past("][") && skip_padded_number(ahead) && ahead.skip("]")) {
        line = ahead;
    }
}

bool skip_label(LineCursor& line) {
    LineCursor ahead = line;
    ahead.skip_all(' ');
    const std::string_view word = ahead.take_while(is_word_character);
    const bool is_label = word.starts_with("Log") || word == "Display" || word == "Warning" ||
                          word == "Error" || word == "Verbose" || word == "VeryVerbose";
    if (!is_label || !ahead.skip(": ")) {
        return false;
    }
    line = ahead;
    return true;
}

}  // namespace

std::string_view without_prefix(std::string_view line, std::string_view sample) {
    LineCursor rest{line};
    skip_like(rest, sample);
    skip_time_and_frame(rest);
    while (skip_label(rest)) {
    }
    return rest.rest;
}

}  // namespace ticksim::enginelog
