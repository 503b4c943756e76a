// As much of C++ as `scan` needs: tokens, conditions, paths to members, and statements.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ticksim::scan {

enum class TokenKind : std::uint8_t { Word, Number, String, Symbol };

struct Token {
    std::string_view text;  // Points into the source. A string keeps its quotes.
    std::uint32_t line = 0;
    std::uint32_t to_closer = 0;    // Of ( [ and {: how many tokens later it is closed, or 0.
    std::uint32_t branch_line = 0;  // Of the nearest #if around it that cannot be decided, or 0.
    TokenKind kind = TokenKind::Symbol;

    bool is_word() const { return kind == TokenKind::Word; }
};

using Tokens = std::span<const Token>;

// These three are safe at any index. Past the end, the text is empty.
inline std::string_view text_at(Tokens tokens, std::size_t at) {
    return at < tokens.size() ? tokens[at].text : std::string_view{};
}
inline bool is_word_at(Tokens tokens, std::size_t at) {
    return at < tokens.size() && tokens[at].is_word();
}
// The index after this token, or after its closing bracket if it opens one.
inline std::size_t after(Tokens tokens, std::size_t at) {
    const std::size_t next = at < tokens.size() ? at + tokens[at].to_closer + 1 : at;
    return next < tokens.size() ? next : tokens.size();
}

// What stands between the bracket at `at` and its closing one.
Tokens inside(Tokens tokens, std::size_t at);

// The index after the <...> that starts at `at`, or `at` if none does.
std::size_t after_template_arguments(Tokens tokens, std::size_t at);

// The index of the first `text` from `from` on that is outside all brackets, or the size.
std::size_t find_outside_brackets(Tokens tokens, std::string_view text, std::size_t from = 0);

// The parts between the separators that are outside all brackets.
std::vector<Tokens> split_outside_brackets(Tokens tokens, std::string_view separator);

bool contains(Tokens tokens, std::string_view text);

// The last word, as "Name" in "Outer::Name". Empty if there is none.
std::string_view last_word(Tokens tokens);

// The text of the first string literal, without its quotes. Empty if there is none.
std::string_view first_string(Tokens tokens);

// Whether it is spelt in capitals, as UPROPERTY and GAME_API are.
bool looks_like_macro(std::string_view word);

// The statement that holds the token at `at`, on one line and cut short if it is very long.
std::string excerpt(Tokens tokens, std::size_t at);

// A file's tokens, sorted by whether the game is built with them. Brackets are paired in each list.
struct TokenizedFile {
    std::vector<Token> game;
    std::vector<Token> editor_only;
    std::vector<Token> unreadable;  // The bodies of macros, and Preprocessor::Code::Unreadable.
    std::uint32_t unclosed_brace_line = 0;  // Of the first { in the game's code that is not closed.
};

TokenizedFile tokenize(std::string_view text);

// What the source alone tells of a condition.
enum class ConditionValue : std::uint8_t { No, Maybe, Yes };

constexpr ConditionValue both(ConditionValue a, ConditionValue b) { return std::min(a, b); }
constexpr ConditionValue either(ConditionValue a, ConditionValue b) { return std::max(a, b); }
constexpr ConditionValue opposite(ConditionValue truth) {
    return static_cast<ConditionValue>(2 - static_cast<int>(truth));
}

// Works out the ! && || and parentheses of an `if` or an `#if`. `test` judges what is between
// them: for "!(A || B > 1)" it is asked about "A" and "B > 1". IsValid(A) and ensure(A) count as A.
ConditionValue evaluate_condition(Tokens condition,
                                  const std::function<ConditionValue(Tokens)>& test);

// A variable, a member or a call.
struct PathStep {
    std::string_view name;  // Without any "Scope::" before it.
    bool is_call = false;
    Tokens template_arguments;
    Tokens arguments;
};

// An expression that leads from one object to the next, without what does not change which object
// it is: casts, parentheses, * and &, this-> and .Get(). So
// "Cast<ACharacter>(this->GetOwner())->GetMesh()" has the two steps GetOwner() and GetMesh().
using MemberPath = std::vector<PathStep>;

// Empty if the expression is anything else.
MemberPath parse_member_path(Tokens expression);

// Reads the step whose name is at `at`, and moves `at` past it.
PathStep read_path_step(Tokens tokens, std::size_t& at);

// Takes the statements of a function in order. `runs` says whether each one surely runs.
class StatementVisitor {
public:
    virtual ~StatementVisitor() = default;

    // An expression or a declaration, without its semicolon.
    virtual void on_statement(Tokens statement, ConditionValue runs) = 0;

    // The condition of an `if`. The answer decides whether its branches run.
    virtual ConditionValue on_condition(Tokens condition, ConditionValue runs) = 0;

    // Every block, branch and loop is a scope for local variables.
    virtual void on_scope_start() = 0;
    virtual void on_scope_end() = 0;
};

// Follows the blocks, branches, loops and returns of `body`. What is in a loop or a switch may or
// may not run, and so may what follows "if (Unknown) return;" or stands under an undecided #if that
// starts after `first_line`.
void walk_statements(Tokens body, std::uint32_t first_line, ConditionValue runs,
                     StatementVisitor& visitor);

}  // namespace ticksim::scan
