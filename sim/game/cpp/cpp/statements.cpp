#include "sim/game/cpp/cpp/statements.hpp"

#include <algorithm>
#include <vector>

namespace ticksim::scan {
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
