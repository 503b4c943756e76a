#include "sim/tools/logs/line_prefix.hpp"

#include "sim/tools/logs/scanner.hpp"

namespace ticksim::enginelog {
namespace {

// With its padding, which shrinks as it grows.
bool skip_padded_number(Scanner& text) {
    Scanner ahead = text;
    ahead.skip_all(' ');
    if (ahead.take_while(is_digit).empty()) {
        return false;
    }
    text = ahead;
    return true;
}

// As far as the two agree, if that is at least up to the engine's own part of the prefix.
void skip_like(Scanner& line, std::string_view sample) {
    Scanner wanted{sample};
    Scanner ahead = line;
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

// "[2019.11.04-18.52.25:101][434]", with whatever stands before it.
void skip_time_and_frame(Scanner& line) {
    Scanner ahead = line;
    if (ahead.skip_past("][") && skip_padded_number(ahead) && ahead.skip("]")) {
        line = ahead;
    }
}

bool skip_label(Scanner& line) {
    Scanner ahead = line;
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
    Scanner rest{line};
    skip_like(rest, sample);
    skip_time_and_frame(rest);
    while (skip_label(rest)) {
    }
    return rest.rest;
}

}  // namespace ticksim::enginelog
