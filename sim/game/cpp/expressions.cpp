#include "sim/game/cpp/expressions.hpp"

#include <algorithm>
#include <cassert>
#include <charconv>
#include <cmath>

#include "sim/base/text.hpp"
#include "sim/game/cpp/engine_api.hpp"
#include "sim/game/logs/character_components.hpp"
#include "sim/model/groups.hpp"

namespace ticksim::scan {
namespace {

using Type = Constant::Type;

// No setting needs more, and it keeps every result within a float's range.
constexpr double kLargestConstant = 1e15;

std::optional<Constant> rounded(double value, Type type) {
    if (!(std::abs(value) <= kLargestConstant)) {
        return std::nullopt;
    }
    if (type == Type::Float) {
        return Constant{static_cast<float>(value), type};
    }
    return Constant{type == Type::Integer ? std::trunc(value) : value, type};
}

std::optional<Constant> read_literal(std::string_view literal) {
    std::string digits = ascii_lower(literal);
    std::erase(digits, '\'');
    double value = 0;
    const char* const end = digits.data() + digits.size();
    const auto result = std::from_chars(digits.data(), end, value);
    const std::string_view suffix(result.ptr, end);
    const bool is_integer = digits.find_first_of(".ef") == npos;
    const bool is_octal = is_integer && digits.starts_with('0') && value != 0;
    if (result.ec != std::errc{} || is_octal || suffix.find_first_not_of("ful") != npos) {
        return std::nullopt;
    }
    if (is_integer) {
        return rounded(value, Type::Integer);
    }
    return rounded(value, suffix == "f" ? Type::Float : Type::Double);
}

std::optional<Constant> read_operand(const Token& token, const FindConstant& find) {
    if (token.kind == TokenKind::Number) {
        return read_literal(token.text);
    }
    if (token.text == "true" || token.text == "false") {
        return Constant{token.text == "true" ? 1.0 : 0.0};
    }
    if (token.text.starts_with("TG_")) {
        const std::optional<TickGroup> group = from_word<TickGroup>(token.text.substr(3));
        return group ? std::optional(Constant{static_cast<double>(*group), Type::Group})
                     : std::nullopt;
    }
    return token.is_word() ? find(token.text) : std::nullopt;
}

std::optional<Constant> apply_operator(char symbol, Constant left, Constant right) {
    const Type type = std::max(left.type, right.type);
    if (type == Type::Group || (symbol == '/' && right.value == 0)) {
        return std::nullopt;
    }
    switch (symbol) {
        case '+':
            return rounded(left.value + right.value, type);
        case '-':
            return rounded(left.value - right.value, type);
        case '/':
            return rounded(left.value / right.value, type);
        default:
            return rounded(left.value * right.value, type);
    }
}

// The shunting-yard method: an operator waits on a stack until one that binds less tightly comes.
class ConstantEvaluator {
public:
    bool add(const Token& token, const FindConstant& find) {
        const char symbol = token.text.size() == 1 ? token.text[0] : ' ';
        return wants_operand_ ? add_before_operand(token, symbol, find) : add_after_operand(symbol);
    }

    std::optional<Constant> finish() {
        return !wants_operand_ && reduce(1) && operators_.empty() ? std::optional(values_.back())
                                                                  : std::nullopt;
    }

private:
    static constexpr char kNegate = 'n';

    static int precedence(char symbol) {
        if (symbol == '+' || symbol == '-') {
            return 1;
        }
        if (symbol == '*' || symbol == '/') {
            return 2;
        }
        return symbol == kNegate ? 3 : 0;
    }

    bool add_before_operand(const Token& token, char symbol, const FindConstant& find) {
        if (symbol == '-') {
            values_.push_back({-1});  // To multiply by.
            operators_.push_back(kNegate);
        } else if (symbol == '(') {
            operators_.push_back(symbol);
        } else if (symbol != '+') {
            const std::optional<Constant> operand = read_operand(token, find);
            if (!operand) {
                return false;
            }
            values_.push_back(*operand);
            wants_operand_ = false;
        }
        return true;
    }

    bool add_after_operand(char symbol) {
        if (symbol == ')') {
            if (!reduce(1) || operators_.empty()) {
                return false;
            }
            operators_.pop_back();
            return true;
        }
        if (symbol == kNegate || precedence(symbol) == 0 || !reduce(precedence(symbol))) {
            return false;
        }
        operators_.push_back(symbol);
        wants_operand_ = true;
        return true;
    }

    bool reduce(int least_precedence) {
        while (!operators_.empty() && precedence(operators_.back()) >= least_precedence) {
            assert(values_.size() >= 2);
            const Constant right = values_.back();
            values_.pop_back();
            const auto result = apply_operator(operators_.back(), values_.back(), right);
            if (!result) {
                return false;
            }
            values_.back() = *result;
            operators_.pop_back();
        }
        return true;
    }

    std::vector<Constant> values_;
    std::vector<char> operators_;
    bool wants_operand_ = true;
};

}  // namespace

std::optional<Constant> evaluate_constant(Tokens expression, const FindConstant& find) {
    ConstantEvaluator calculator;
    for (std::size_t at = 0; at < expression.size(); ++at) {
        if (expression[at].text == "ETickingGroup" && text_at(expression, at + 1) == "::") {
            ++at;
        } else if (!calculator.add(expression[at], find)) {
            return std::nullopt;
        }
    }
    return calculator.finish();
}

std::optional<std::string> as_setting(Constant constant, Setting setting) {
    const ValueType type = type_of(setting);
    if (type == ValueType::Group && constant.type == Type::Group) {
        const auto group = static_cast<TickGroup>(static_cast<int>(constant.value));
        return group == TickGroup::NewlySpawned ? std::nullopt
                                                : std::optional(std::string(word_for(group)));
    }
    if (type == ValueType::Boolean && constant.type == Type::Integer) {
        return std::string(true_or_false(constant.value != 0));
    }
    if (type != ValueType::Number || constant.type == Type::Group ||
        (constant.value < 0 && setting == Setting::TimeDilation)) {
        return std::nullopt;
    }
    // To the engine, a negative interval or life span is the same as none.
    return float_text(constant.value > 0 ? static_cast<float>(constant.value) : 0.0F);
}

namespace {

using RefKind = ObjectRef::Kind;

bool is_null_literal(Tokens tokens) {
    return tokens.size() == 1 && (tokens[0].text == "nullptr" || tokens[0].text == "NULL");
}

ConditionValue exists(const ObjectRef& object) {
    if (object.kind == RefKind::Unknown) {
        return ConditionValue::Maybe;
    }
    return object.kind == RefKind::Null || object.kind == RefKind::EditorOnly ? ConditionValue::No
                                                                              : ConditionValue::Yes;
}

// "A = B = C" gives A, B and C. "Type A{B}" and "Type A(B)" give "Type A" and B.
std::vector<Tokens> sides_of_assignment(Tokens statement) {
    std::vector<Tokens> sides = split_outside_brackets(statement, "=");
    const std::size_t open =
        std::min(find_outside_brackets(statement, "{"), find_outside_brackets(statement, "("));
    if (sides.size() == 1 && after(statement, open) == statement.size() &&
        is_declaration(statement.first(open))) {
        return {statement.first(open), inside(statement, open)};
    }
    return sides;
}

}  // namespace

bool is_declaration(Tokens tokens) {
    const auto may_be_in_type = [](const Token& token) {
        return token.is_word() || token.text == "::" ||
               (token.text.size() == 1 && token.text.find_first_of("*&<>,") == 0);
    };
    return tokens.size() > 1 && tokens.front().is_word() && tokens.back().is_word() &&
           tokens[tokens.size() - 2].text != "::" && tokens.front().text != "return" &&
           tokens.front().text != "delete" && std::ranges::all_of(tokens, may_be_in_type);
}

Variables::Variables(ClassState& state, Phase phase, Tokens parameters)
    : state_(state), phase_(phase) {
    for (const Tokens parameter : split_outside_brackets(parameters, ",")) {
        const Tokens declaration = parameter.first(find_outside_brackets(parameter, "="));
        // The only hooks with a bool are the Register...TickFunctions, read as they register.
        const bool is_register = phase == Phase::SetUpHook && contains(declaration, "bool");
        declare(last_word(declaration),
                {.constant = is_register ? std::optional(Constant{1}) : std::nullopt});
    }
}

void Variables::pass(Tokens parameters, Tokens body, const Variables& caller, Tokens arguments) {
    const std::vector<Tokens> values = split_outside_brackets(arguments, ",");
    std::size_t next = 0;
    for (const Tokens parameter : split_outside_brackets(parameters, ",")) {
        const Tokens declaration = parameter.first(find_outside_brackets(parameter, "="));
        const Tokens value = next < values.size() ? values[next++] : Tokens{};
        const auto changes_it = [&](const Token& one, const Token& other) {
            const std::string_view name = declaration.back().text;
            return (one.text == name && is_assignment(other.text)) ||
                   (other.text == name && (one.text == "++" || one.text == "--"));
        };
        if (is_declaration(declaration)) {
            const bool is_changed = std::ranges::adjacent_find(body, changes_it) != body.end();
            declare(declaration, is_changed ? std::nullopt : caller.evaluate(value),
                    caller.resolve(value));
        }
    }
}

void Variables::end_scope() {
    assert(!scope_starts_.empty());
    for (; declared_.size() > scope_starts_.back(); declared_.pop_back()) {
        locals_[declared_.back()].pop_back();
    }
    scope_starts_.pop_back();
}

const Variables::Local* Variables::find_local(std::string_view name) const {
    const auto found = locals_.find(name);
    return found == locals_.end() || found->second.empty() ? nullptr : &found->second.back();
}

void Variables::declare(std::string_view name, const Local& local) {
    locals_[name].push_back(local);
    declared_.push_back(name);
}

void Variables::declare(Tokens declaration, std::optional<Constant> constant,
                        const ObjectRef& object) {
    if (constant && contains(declaration, "float")) {
        constant = {static_cast<float>(constant->value), Constant::Type::Float};
    } else if (constant && contains(declaration, "double")) {
        constant->type = Constant::Type::Double;
    } else if (constant && !contains(declaration, "auto") &&
               constant->type != Constant::Type::Integer &&
               constant->type != Constant::Type::Group) {
        constant.reset();
    }
    declare(declaration.back().text, {object, constant});
}

void Variables::assign_to(std::string_view name, const ObjectRef& object, ConditionValue runs) {
    if (runs == ConditionValue::No) {
        return;
    }
    const bool is_a_local = is_local(name);
    const ObjectRef before = is_a_local ? find_local(name)->object : member(name);
    const ObjectRef now = runs == ConditionValue::Yes || before == object ? object : ObjectRef{};
    if (is_a_local) {
        locals_[name].back().object = now;
    } else if (phase_ == Phase::Play) {
        declare(name, {now});  // A subclass's constructor must not see it.
    } else if (now.kind == RefKind::Unknown) {
        state_.members.erase(name);
    } else {
        state_.members[name] = now;
    }
}

ObjectRef Variables::assign(Tokens statement, ConditionValue runs) {
    const MemberPath call = parse_member_path(statement);
    const bool sets_root = call.size() == 1 && call[0].name == "SetRootComponent";
    const std::vector<Tokens> sides =
        sides_of_assignment(sets_root ? call[0].arguments : statement);
    const ObjectRef object = resolve(sides.back());
    for (const Tokens target : std::span(sides).first(sides.size() - 1)) {
        if (is_declaration(target)) {
            const bool is_const = contains(target, "const") || contains(target, "constexpr");
            declare(target, is_const ? evaluate(sides.back()) : std::nullopt, object);
        } else if (const MemberPath path = parse_member_path(target); path.size() == 1) {
            assign_to(path[0].name, object, runs);
            if (path[0].name == "bWantsInitializeComponent" && phase_ == Phase::Constructor) {
                const std::optional<Constant> wants = evaluate(sides.back());
                state_.wants_initialize_component =
                    runs == ConditionValue::Yes && wants && wants->value != 0;
            }
        }
    }
    if (sets_root) {
        assign_to(kRoot, object, runs);
    }
    return object;
}

ObjectRef Variables::member(std::string_view name) const {
    constexpr int kMostGetters = 8;  // Broken code can have them call one another in a ring.
    for (int count = 0; count < kMostGetters && state_.getters.contains(name); ++count) {
        name = state_.getters.at(name);
    }
    const auto found = state_.members.find(name);
    if (found == state_.members.end()) {
        return {name == "GetWorld" && phase_ != Phase::Constructor ? RefKind::NotTicking
                                                                   : RefKind::Unknown};
    }
    const ObjectRef& object = found->second;
    if (object.kind == RefKind::Own && state_.objects[object.index].is_removed) {
        return {RefKind::Null};
    }
    // The editor or a Blueprint may fill in a pointer that the constructor left empty.
    return object.kind == RefKind::Null && phase_ != Phase::Constructor ? ObjectRef{} : object;
}

ObjectRef Variables::step_from(const ObjectRef& object, const PathStep& step) const {
    if (step.name.starts_with("Create") && step.name.ends_with("DefaultSubobject")) {
        return created_;
    }
    if (object.kind == RefKind::EditorOnly || object.kind == RefKind::Null) {
        return object;
    }
    if (object.kind == RefKind::Unknown || object.kind == RefKind::NotTicking ||
        object.is_tick_function) {
        return {};
    }
    if (is_primary_tick(step.name)) {
        return {object.kind, object.index, object.sibling, true};
    }
    if (object.is_this()) {
        return member(step.name);
    }
    if (step.name == "GetOwner" && object.kind != RefKind::Owner) {
        return object.kind == RefKind::Own ? kThis : ObjectRef{RefKind::Owner};
    }
    for (const CharacterComponent& component : {kCharacterMesh, kCharacterMovement}) {
        if (object.kind == RefKind::Owner && step.name == component.getter) {
            return {.kind = RefKind::Sibling, .sibling = component.name};
        }
    }
    return {};
}

ObjectRef Variables::resolve(std::span<const PathStep> path) const {
    ObjectRef object = kThis;
    for (const PathStep& step : path) {
        const bool is_first = &step == path.data();
        if (const Local* local = is_first && !step.is_call ? find_local(step.name) : nullptr) {
            object = local->object;
        } else if (!is_first || step.name != "this") {
            object = step_from(object, step);
        }
    }
    return object;
}

ObjectRef Variables::resolve(Tokens expression) const {
    if (is_null_literal(expression)) {
        return {RefKind::Null};
    }
    const MemberPath path = parse_member_path(expression);
    return path.empty() ? ObjectRef{} : resolve(path);
}

std::optional<Constant> Variables::evaluate(Tokens expression) const {
    return evaluate_constant(expression, [this](std::string_view name) {
        const Local* local = find_local(name);
        return local != nullptr ? local->constant : std::nullopt;
    });
}

ConditionValue Variables::test_operand(Tokens operand, ConditionValue runs) {
    operand = operand.first(find_outside_brackets(operand, ","));  // ensureMsgf's message.
    for (const std::string_view comparison : {"==", "!="}) {
        const std::vector<Tokens> sides = split_outside_brackets(operand, comparison);
        if (sides.size() == 2 && is_null_literal(sides[0]) != is_null_literal(sides[1])) {
            const ConditionValue truth = exists(resolve(sides[is_null_literal(sides[0]) ? 1 : 0]));
            return comparison == "!=" ? truth : opposite(truth);
        }
    }
    if (const std::optional<Constant> constant = evaluate(operand)) {
        return constant->value != 0 ? ConditionValue::Yes : ConditionValue::No;
    }
    const MemberPath path = parse_member_path(operand);
    if (path.size() > 1 && path.back().name.starts_with("IsValid") &&
        path.back().arguments.empty() &&
        (path.back().name == "IsValid" || path.back().name.starts_with("IsValidLowLevel"))) {
        return exists(resolve(std::span(path).first(path.size() - 1)));
    }
    return exists(assign(operand, runs));
}

ConditionValue Variables::test(Tokens condition, ConditionValue runs) {
    return evaluate_condition(condition,
                              [&](Tokens operand) { return test_operand(operand, runs); });
}

}  // namespace ticksim::scan
