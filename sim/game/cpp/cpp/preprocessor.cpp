#include "sim/game/cpp/cpp/preprocessor.hpp"

#include <cassert>

namespace ticksim::scan {
namespace {

// Reads "0", "WITH_EDITOR", "defined(WITH_EDITOR)" and "WITH_EDITOR == 1".
ConditionValue test_macro(Tokens operand, ConditionValue is_editor) {
    if (operand.size() == 1 && operand[0].kind == TokenKind::Number) {
        return operand[0].text == "0" ? ConditionValue::No : ConditionValue::Yes;
    }
    const bool is_comparison = operand.size() == 3 && operand[2].kind == TokenKind::Number &&
                               (operand[1].text == "==" || operand[1].text == "!=");
    if (operand.size() != 1 && !is_comparison && operand[0].text != "defined") {
        return ConditionValue::Maybe;
    }
    const std::string_view name = last_word(operand);
    if (name == "true" || name == "false") {
        return name == "true" ? ConditionValue::Yes : ConditionValue::No;
    }
    if (name != "WITH_EDITOR" && name != "WITH_EDITORONLY_DATA" && name != "UE_EDITOR") {
        return ConditionValue::Maybe;
    }
    const bool is_negated = is_comparison && (operand[1].text == "==") == (operand[2].text == "0");
    return is_negated ? opposite(is_editor) : is_editor;
}

ConditionValue test_directive(Tokens directive, ConditionValue is_editor) {
    const std::string_view word = directive[0].text;
    if (word == "else") {
        return ConditionValue::Yes;
    }
    const ConditionValue truth = evaluate_condition(
        directive.subspan(1), [&](Tokens operand) { return test_macro(operand, is_editor); });
    return word.ends_with("ndef") ? opposite(truth) : truth;
}

}  // namespace

void Preprocessor::follow(Tokens directive, std::size_t open_brackets) {
    const std::string_view word = text_at(directive, 0);
    if (word == "if" || word == "ifdef" || word == "ifndef") {
        open_.push_back({.open_brackets = open_brackets});
        enter_branch(directive, open_brackets);
    } else if (!open_.empty() && (word == "else" || word.starts_with("elif"))) {
        enter_branch(directive, open_brackets);
    } else if (!open_.empty() && word == "endif") {
        open_.pop_back();
    }
    const OpenIf current = open_.empty() ? OpenIf{} : open_.back();
    if (current.is_built.game != ConditionValue::No) {
        code_ = current.is_unreadable ? Code::Unreadable : Code::Game;
    } else {
        code_ = current.is_built.editor != ConditionValue::No ? Code::EditorOnly : Code::Never;
    }
}

void Preprocessor::enter_branch(Tokens directive, std::size_t open_brackets) {
    assert(!open_.empty() && !directive.empty());
    const OpenIf outer = open_.size() > 1 ? open_[open_.size() - 2] : OpenIf{};
    OpenIf& current = open_.back();
    const auto take = [&](ConditionValue& earlier_taken, ConditionValue is_editor) {
        const ConditionValue holds = test_directive(directive, is_editor);
        const ConditionValue is_taken = both(holds, opposite(earlier_taken));
        earlier_taken = either(earlier_taken, holds);
        return is_taken;
    };
    const ConditionValue in_game = take(current.earlier_branch_taken.game, ConditionValue::No);
    const ConditionValue in_editor = take(current.earlier_branch_taken.editor, ConditionValue::Yes);
    current.is_built = {both(outer.is_built.game, in_game), both(outer.is_built.editor, in_editor)};
    current.branch_line = in_game == ConditionValue::Maybe ? directive[0].line : outer.branch_line;
    current.is_unreadable = outer.is_unreadable || open_brackets != current.open_brackets;
}

}  // namespace ticksim::scan
