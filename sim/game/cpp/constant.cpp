#include "sim/game/cpp/constant.hpp"

#include <algorithm>
#include <cassert>
#include <charconv>
#include <cmath>

#include "sim/base/text.hpp"
#include "sim/model/vocabulary.hpp"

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

std::string float_text(float value) { return fmt::format("{}", value); }

}  // namespace ticksim::scan
