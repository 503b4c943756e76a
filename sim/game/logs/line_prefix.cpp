#include "sim/game/logs/line_prefix.hpp"

#include "sim/game/logs/line_cursor.hpp"

namespace ticksim::enginelog {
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
