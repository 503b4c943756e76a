#include "sim/game/cpp/cpp/member_path.hpp"

#include <algorithm>
#include <cassert>

#include "sim/base/enum_words.hpp"

namespace ticksim::scan {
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

}  // namespace ticksim::scan
