#include "sim/game/cpp/cpp/tokenize.hpp"

#include <utility>

#include "sim/game/cpp/cpp/lexer.hpp"
#include "sim/game/cpp/cpp/preprocessor.hpp"

namespace ticksim::scan {
namespace {

// Collects tokens, and pairs each bracket as its closing one arrives. A brace outranks the other
// two kinds, so that a missing ) spoils no more than the block that it is in.
class TokenList {
public:
    void add(const Token& token) {
        if (token.kind == TokenKind::Symbol) {
            pair_bracket(token.text.front());
        }
        tokens.push_back(token);
    }

    std::size_t open_brackets() const { return open_.size(); }

    std::uint32_t unclosed_brace_line() const {
        for (const std::size_t at : open_) {
            if (tokens[at].text == "{") {
                return tokens[at].line;
            }
        }
        return 0;
    }

    std::vector<Token> tokens;

private:
    void pair_bracket(char c) {
        if (c == '(' || c == '[' || c == '{') {
            open_.push_back(tokens.size());
        } else if (c == ')' || c == ']') {
            close(c == ')' ? '(' : '[');
        } else if (c == '}') {
            while (!open_.empty() && !close('{')) {
                open_.pop_back();
            }
        }
    }

    bool close(char opener) {
        if (open_.empty() || tokens[open_.back()].text.front() != opener) {
            return false;
        }
        tokens[open_.back()].to_closer = static_cast<std::uint32_t>(tokens.size() - open_.back());
        open_.pop_back();
        return true;
    }

    std::vector<std::size_t> open_;
};

// The rest of the line after a #.
std::vector<Token> take_directive(Lexer& lexer) {
    TokenList directive;
    lexer.take();
    while (lexer.find_token_on_line()) {
        directive.add(lexer.take());
    }
    return std::move(directive.tokens);
}

void add_macro_body(Tokens directive, TokenList& list) {
    for (Token token : directive.subspan(std::min<std::size_t>(2, directive.size()))) {
        token.to_closer = 0;
        list.add(token);
    }
    list.add({.text = ";", .line = directive.back().line});
}

}  // namespace

TokenizedFile tokenize(std::string_view text) {
    using Code = Preprocessor::Code;
    constexpr std::size_t kUsualBytesPerToken = 5;
    TokenList game;
    TokenList editor_only;
    TokenList unreadable;
    game.tokens.reserve(text.size() / kUsualBytesPerToken);
    Preprocessor preprocessor;
    for (Lexer lexer(text); lexer.find_token();) {
        if (lexer.is_at_directive()) {
            const std::vector<Token> directive = take_directive(lexer);
            if (text_at(directive, 0) == "define" && preprocessor.code() == Code::Game) {
                add_macro_body(directive, unreadable);
            }
            preprocessor.follow(directive, game.open_brackets());
            continue;
        }
        Token token = lexer.take();
        token.branch_line = preprocessor.branch_line();
        if (preprocessor.code() == Code::Game) {
            game.add(token);
        } else if (preprocessor.code() != Code::Never) {
            (preprocessor.code() == Code::EditorOnly ? editor_only : unreadable).add(token);
        }
    }
    const std::uint32_t unclosed_brace_line = game.unclosed_brace_line();
    return {std::move(game.tokens), std::move(editor_only.tokens), std::move(unreadable.tokens),
            unclosed_brace_line};
}

}  // namespace ticksim::scan
