#pragma once

#include <string_view>

#include "sim/game/cpp/cpp/token.hpp"

namespace ticksim::scan {

// Cuts C++ source into tokens, passing over spaces and comments. It accepts any bytes: a string
// that is not closed ends with its line, and a comment that is not closed ends with the file.
class Lexer {
public:
    explicit Lexer(std::string_view text) : text_(text) {}

    // Moves to the next token, and says whether there is one.
    bool find_token();

    // The same, but stops at the end of a preprocessor directive's line.
    bool find_token_on_line();

    // Whether the token that was found is a # that starts its line.
    bool is_at_directive() const { return is_line_start_ && text_[at_] == '#'; }

    // Takes the token that was found.
    Token take();

private:
    char peek(std::size_t ahead) const {
        return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
    }
    bool skip_blanks(bool stop_at_line_end);
    bool skip_line_continuation();
    void skip_line_comment();
    void skip_past(std::string_view ending);
    void skip_number();
    void skip_quoted();
    bool skip_raw_string(std::string_view prefix);
    std::size_t symbol_size() const;

    std::string_view text_;
    std::size_t at_ = 0;
    std::uint32_t line_ = 1;
    bool is_line_start_ = true;
};

}  // namespace ticksim::scan
