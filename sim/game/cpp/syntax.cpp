#include "sim/game/cpp/syntax.hpp"

#include <algorithm>
#include <cassert>
#include <utility>
#include <vector>

#include "sim/base/enum_words.hpp"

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
    constexpr std::size_t kMostBytes = 400;
    constexpr std::size_t kMostTokensBefore = 24;
    const auto ends_statement = [&](std::size_t index) { return tokens[index].text == ";"; };
    const auto joins_lines = [&](std::size_t index) {
        const std::string_view text = tokens[index].text;
        return text == "->" || text == "." || text == "=" || text == "(" || text == ",";
    };
    std::size_t first = at;
    while (first > 0 && at - first < kMostTokensBefore && !ends_statement(first - 1) &&
           tokens[first - 1].text != "{" &&
           (tokens[first - 1].line == tokens[first].line || joins_lines(first - 1) ||
            joins_lines(first))) {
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

namespace {

// One pair of parentheses that is being read, as an "or" of "and"s.
struct OpenGroup {
    std::size_t end = 0;
    bool is_negated = false;
    ConditionValue earlier_terms = ConditionValue::No;
    ConditionValue this_term = ConditionValue::Yes;

    ConditionValue value() const {
        const ConditionValue truth = either(earlier_terms, this_term);
        return is_negated ? opposite(truth) : truth;
    }
};

// These hold just when their argument does, so only their parentheses count.
bool is_transparent_call(Tokens condition, std::size_t at) {
    const std::string_view name = condition[at].text;
    return text_at(condition, at + 1) == "(" &&
           (name == "IsValid" || name == "LIKELY" || name == "UNLIKELY" ||
            name.starts_with("ensure") || name.ends_with("_ENSURE"));
}

bool ends_operand(Tokens condition, std::size_t at, const OpenGroup& group) {
    return at >= group.end || condition[at].text == "&&" || condition[at].text == "||";
}

}  // namespace

ConditionValue evaluate_condition(Tokens condition,
                                  const std::function<ConditionValue(Tokens)>& test) {
    if (condition.empty() || contains(condition, "?")) {
        return ConditionValue::Maybe;
    }
    std::vector<OpenGroup> open{{.end = condition.size()}};
    bool is_negated = false;
    for (std::size_t at = 0; at < condition.size();) {
        OpenGroup& group = open.back();
        const std::string_view text = condition[at].text;
        if (at >= group.end) {
            const ConditionValue value = group.value();
            open.pop_back();
            open.back().this_term = both(open.back().this_term, value);
        } else if (text == "||") {
            group.earlier_terms =
                either(group.earlier_terms, std::exchange(group.this_term, ConditionValue::Yes));
        } else if (text == "!") {
            is_negated = !is_negated;
        } else if (text == "(" && !inside(condition, at).empty() &&
                   ends_operand(condition, after(condition, at), group)) {
            open.push_back({after(condition, at) - 1, std::exchange(is_negated, false)});
        } else if (text != "&&" && text != "::" && !is_transparent_call(condition, at)) {
            const std::size_t start = at;
            while (!ends_operand(condition, at, group)) {
                at = after(condition, at);
            }
            const ConditionValue value = test(condition.subspan(start, at - start));
            group.this_term =
                both(group.this_term, std::exchange(is_negated, false) ? opposite(value) : value);
            continue;
        }
        ++at;
    }
    return open.size() == 1 ? open.back().value() : ConditionValue::Maybe;
}

namespace {

constexpr Words<11> kCasts{"Cast",       "CastChecked", "ExactCast",   "StaticCast",
                           "ToRawPtr",   "GetValid",    "TObjectPtr",  "MakeWeakObjectPtr",
                           "const_cast", "static_cast", "dynamic_cast"};

// The index of the first name that is no cast.
std::size_t skip_casts(Tokens expression) {
    for (std::size_t at = 0;;) {
        const std::string_view text = text_at(expression, at);
        if (text == "(" && is_word_at(expression, after(expression, at))) {
            at = after(expression, at);  // (AActor*)Thing
        } else if (text == "(" || text == "*" || text == "&" || text == "::") {
            ++at;
        } else if (std::ranges::find(kCasts, text) != kCasts.end()) {
            at = after_template_arguments(expression, at + 1);
        } else {
            return at;
        }
    }
}

}  // namespace

PathStep read_path_step(Tokens tokens, std::size_t& at) {
    assert(is_word_at(tokens, at));
    while (text_at(tokens, at + 1) == "::" && is_word_at(tokens, at + 2)) {
        at += 2;
    }
    PathStep step{.name = tokens[at++].text};
    if (const std::size_t open = after_template_arguments(tokens, at);
        text_at(tokens, open) == "(") {
        step.is_call = true;
        step.template_arguments = open > at ? tokens.subspan(at + 1, open - at - 2) : Tokens{};
        step.arguments = inside(tokens, open);
        at = after(tokens, open);
    }
    return step;
}

MemberPath parse_member_path(Tokens expression) {
    MemberPath path;
    for (std::size_t at = skip_casts(expression); is_word_at(expression, at); ++at) {
        const PathStep step = read_path_step(expression, at);
        if (path.size() == 1 && path[0].name == "this") {
            path.clear();
        }
        if (path.empty() || step.name != "Get" || !step.is_call) {
            path.push_back(step);
        }
        while (text_at(expression, at) == ")") {
            ++at;
        }
        if (at == expression.size()) {
            return path;
        }
        if (expression[at].text != "." && expression[at].text != "->") {
            break;
        }
    }
    return {};
}

namespace {

class StatementWalker {
public:
    StatementWalker(Tokens body, std::uint32_t first_line, ConditionValue runs,
                    StatementVisitor& visitor)
        : body_(body), first_line_(first_line), has_not_returned_(runs), visitor_(visitor) {}

    void walk() {
        while (at_ < body_.size()) {
            const std::string_view word = body_[at_].text;
            if (word == "{") {
                open({.kind = Scope::Kind::Block, .runs = runs_at(at_++, 1)});
            } else if (word == "}") {
                close_block();
            } else if (word == "if") {
                read_if();
            } else if (word == "case" || word == "default") {
                at_ = find_outside_brackets(body_, ":", at_) + 1;
            } else if (word == "do" || word == "else" || word == "try") {
                ++at_;  // Only broken code or an #if leaves an `else` without its `if`.
                open_doubtful();
            } else if (starts_loop()) {
                open_doubtful();
                visitor_.on_statement(inside(body_, at_ + 1), runs());
                at_ = after(body_, at_ + 1);
            } else {
                read_simple_statement();
            }
        }
    }

private:
    struct Scope {
        // All but a block end with their one statement.
        enum class Kind : std::uint8_t { Block, If, Other };

        Kind kind = Kind::Other;
        ConditionValue runs = ConditionValue::Yes;
        ConditionValue else_runs = ConditionValue::Maybe;
    };

    ConditionValue runs() const {
        return both(has_not_returned_, scopes_.empty() ? ConditionValue::Yes : scopes_.back().runs);
    }

    ConditionValue runs_at(std::size_t start, std::size_t count) const {
        const bool is_under_if = std::ranges::any_of(
            body_.subspan(start, count),
            [&](const Token& token) { return token.branch_line > first_line_; });
        return both(runs(), is_under_if ? ConditionValue::Maybe : ConditionValue::Yes);
    }

    void open(Scope scope) {
        scopes_.push_back(scope);
        visitor_.on_scope_start();
    }
    void open_doubtful() { open({.runs = both(runs(), ConditionValue::Maybe)}); }
    void close() {
        scopes_.pop_back();
        visitor_.on_scope_end();
    }

    void close_block() {
        ++at_;
        while (!scopes_.empty() && scopes_.back().kind != Scope::Kind::Block) {
            close();
        }
        if (!scopes_.empty()) {
            close();
        }
        end_statement();
    }

    // Closes the branches and loops whose statement this was.
    void end_statement() {
        while (!scopes_.empty() && scopes_.back().kind != Scope::Kind::Block) {
            if (scopes_.back().kind == Scope::Kind::If && text_at(body_, at_) == "else") {
                scopes_.back() = {.runs = scopes_.back().else_runs};
                ++at_;
                return;
            }
            close();
        }
    }

    // A macro with a block after it is taken for a loop.
    bool starts_loop() const {
        const std::string_view word = body_[at_].text;
        return text_at(body_, at_ + 1) == "(" &&
               (word == "for" || word == "while" || word == "switch" || word == "catch" ||
                text_at(body_, after(body_, at_ + 1)) == "{");
    }

    void read_if() {
        const std::size_t start = at_;
        const std::size_t parenthesis = at_ + (text_at(body_, at_ + 1) == "constexpr" ? 2 : 1);
        at_ = after(body_, parenthesis);
        const ConditionValue outer = runs();
        const ConditionValue is_built = runs_at(start, at_ - start);
        open({.kind = Scope::Kind::If});
        const std::vector<Tokens> parts = split_outside_brackets(inside(body_, parenthesis), ";");
        for (const Tokens initializer : std::span(parts).first(parts.size() - 1)) {
            visitor_.on_statement(initializer, is_built);
        }
        ConditionValue holds = visitor_.on_condition(parts.back(), is_built);
        holds = is_built == outer ? holds : ConditionValue::Maybe;
        scopes_.back().runs = both(outer, holds);
        scopes_.back().else_runs = both(outer, opposite(holds));
    }

    // A macro needs no semicolon, so it ends where a word follows it.
    std::size_t end_of_simple_statement() const {
        if (looks_like_macro(body_[at_].text)) {
            const bool is_call = text_at(body_, at_ + 1) == "(";
            const std::size_t end = is_call ? after(body_, at_ + 1) : at_ + 1;
            if (is_word_at(body_, end) && (is_call || body_[end].line > body_[at_].line)) {
                return end;
            }
        }
        std::size_t end = at_;
        while (end < body_.size() && body_[end].text != ";" && body_[end].text != "}") {
            end = after(body_, end);
        }
        return end;
    }

    void read_simple_statement() {
        const std::size_t end = end_of_simple_statement();
        const ConditionValue statement_runs = runs_at(at_, end - at_);
        visitor_.on_statement(body_.subspan(at_, end - at_), statement_runs);
        if (body_[at_].text == "return") {
            has_not_returned_ = both(has_not_returned_, opposite(statement_runs));
        }
        at_ = text_at(body_, end) == ";" ? end + 1 : end;
        end_statement();
    }

    Tokens body_;
    std::uint32_t first_line_;
    ConditionValue has_not_returned_;
    StatementVisitor& visitor_;
    std::size_t at_ = 0;
    std::vector<Scope> scopes_;
};

}  // namespace

void walk_statements(Tokens body, std::uint32_t first_line, ConditionValue runs,
                     StatementVisitor& visitor) {
    StatementWalker(body, first_line, runs, visitor).walk();
}

}  // namespace ticksim::scan
