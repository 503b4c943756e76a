#include "sim/game/cpp/cpp/condition.hpp"

#include <utility>

namespace ticksim::scan {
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

}  // namespace ticksim::scan
