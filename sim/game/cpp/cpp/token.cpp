#include "sim/game/cpp/cpp/token.hpp"

#include <algorithm>

namespace ticksim::scan {

Tokens inside(Tokens tokens, std::size_t at) {
    const bool is_closed =
        at < tokens.size() && tokens[at].to_closer > 0 && at + tokens[at].to_closer < tokens.size();
    return is_closed ? tokens.subspan(at + 1, tokens[at].to_closer - 1) : Tokens{};
}

std::size_t after_template_arguments(Tokens tokens, std::size_t at) {
    // A < that is a comparison is never closed, and must not cost a search to the end.
    constexpr int kMostTokens = 100;
    if (text_at(tokens, at) != "<") {
        return at;
    }
    int depth = 0;
    std::size_t next = at;
    for (int seen = 0; seen < kMostTokens && next < tokens.size(); ++seen) {
        const std::string_view text = tokens[next].text;
        if (text == ";" || text == "{") {
            break;
        }
        next = after(tokens, next);
        depth += text == "<" ? 1 : 0;
        if (text == ">" && --depth == 0) {
            return next;
        }
    }
    return at;
}

std::size_t find_outside_brackets(Tokens tokens, std::string_view text, std::size_t from) {
    std::size_t at = std::min(from, tokens.size());
    while (at < tokens.size() && tokens[at].text != text) {
        at = after(tokens, at);
    }
    return at;
}

std::vector<Tokens> split_outside_brackets(Tokens tokens, std::string_view separator) {
    std::vector<Tokens> parts;
    for (std::size_t start = 0; start <= tokens.size();) {
        const std::size_t end = find_outside_brackets(tokens, separator, start);
        parts.push_back(tokens.subspan(start, end - start));
        start = end + 1;
    }
    return parts;
}

bool contains(Tokens tokens, std::string_view text) {
    return std::ranges::find(tokens, text, &Token::text) != tokens.end();
}

std::string_view last_word(Tokens tokens) {
    const auto found = std::find_if(tokens.rbegin(), tokens.rend(),
                                    [](const Token& one) { return one.is_word(); });
    return found == tokens.rend() ? std::string_view{} : found->text;
}

std::string_view first_string(Tokens tokens) {
    const auto found = std::ranges::find(tokens, TokenKind::String, &Token::kind);
    return found == tokens.end() || found->text.size() < 2 || !found->text.starts_with('"')
               ? std::string_view{}
               : found->text.substr(1, found->text.size() - 2);
}

bool looks_like_macro(std::string_view word) {
    return word.size() > 1 && word.front() >= 'A' && word.front() <= 'Z' &&
           std::ranges::none_of(word, [](char c) { return c >= 'a' && c <= 'z'; });
}

std::string excerpt(Tokens tokens, std::size_t at) {
    constexpr std::size_t kMostBytes = 110;
    constexpr std::size_t kMostTokensBefore = 16;
    const auto ends_statement = [&](std::size_t index) { return tokens[index].text == ";"; };
    std::size_t first = at;
    while (first > 0 && at - first < kMostTokensBefore && !ends_statement(first - 1) &&
           tokens[first - 1].line == tokens[at].line) {
        --first;
    }
    std::string text;
    for (std::size_t next = first; next < tokens.size() && !ends_statement(next); ++next) {
        const std::string_view word = tokens[next].text;
        if (text.size() + word.size() > kMostBytes) {
            return text + " ...";
        }
        const std::string_view before = tokens[next == first ? next : next - 1].text;
        text += next == first || before.data() + before.size() == word.data() ? "" : " ";
        text += word;
    }
    return text;
}

}  // namespace ticksim::scan
