#include "sim/game/cpp/cpp/declarations.hpp"

#include <algorithm>
#include <cassert>
#include <optional>
#include <utility>

#include "sim/base/enum_words.hpp"
#include "sim/base/text.hpp"

namespace ticksim::scan {
namespace {

// The start of a declaration, up to its body or its semicolon. Members are indices of tokens.
struct DeclarationHead {
    std::size_t start = 0;
    std::size_t end = 0;
    std::optional<std::size_t> class_keyword;
    std::optional<std::size_t> function_name;
    std::optional<std::size_t> colon;  // Before the bases or the initializers.
    bool is_namespace = false;
    bool has_value = false;  // An = was seen, so a brace belongs to the value.
};

class DeclarationFinder {
public:
    explicit DeclarationFinder(Tokens tokens) : tokens_(tokens) {}

    Declarations find() {
        while (at_ < tokens_.size()) {
            while (!open_classes_.empty() && at_ >= open_classes_.back().end) {
                open_classes_.pop_back();
            }
            if (!skip_what_declares_nothing()) {
                read_declaration();
            }
        }
        return std::move(found_);
    }

private:
    struct OpenClass {
        std::size_t index = 0;
        std::size_t end = 0;
    };

    std::string_view text(std::size_t at) const { return text_at(tokens_, at); }
    Tokens between(std::size_t start, std::size_t end) const {
        return tokens_.subspan(start, end - start);
    }
    std::string_view class_name() const {
        return open_classes_.empty() ? "" : found_.classes[open_classes_.back().index].name;
    }

    // A class may be named in capitals too, as AHUD is.
    bool is_macro_call(std::size_t at) const {
        return text(at + 1) == "(" && looks_like_macro(text(at)) && text(at) != class_name() &&
               (at == 0 || text(at - 1) != "::");
    }

    bool is_access_label(std::size_t at) const {
        return text(at + 1) == ":" &&
               (text(at) == "public" || text(at) == "protected" || text(at) == "private");
    }

    // Stray punctuation, "public:", and macros such as UPROPERTY(...) that have no semicolon.
    bool skip_what_declares_nothing() {
        const std::string_view word = text(at_);
        if (word == ";" || word == "}") {
            ++at_;
        } else if (is_access_label(at_)) {
            at_ += 2;
        } else if (is_macro_call(at_)) {
            if (word == "UCLASS") {
                uclass_arguments_ = inside(tokens_, at_ + 1);
            }
            const std::size_t start = std::exchange(at_, after(tokens_, at_ + 1));
            if (word != "UPROPERTY" && word != "UFUNCTION" && word != "UCLASS") {
                add_other(between(start, at_));
            }
        } else {
            return false;
        }
        return true;
    }

    bool starts_body(const DeclarationHead& head, std::size_t at) const {
        if (head.has_value) {
            return false;
        }
        if (head.function_name && head.colon) {
            return !tokens_[at - 1].is_word() && text(at - 1) != ">";  // Not Super{...}.
        }
        return head.function_name || head.class_keyword || head.is_namespace || at == head.start;
    }

    void read_head_word(DeclarationHead& head, std::size_t at) const {
        constexpr Words<6> kNotFunctions{"alignas", "decltype",   "noexcept",
                                         "throw",   "__declspec", "__attribute__"};
        const std::string_view word = text(at);
        if (word == "class" || word == "struct") {
            if (at == head.start || text(at - 1) != "enum") {
                head = {.start = head.start, .class_keyword = at};
            }
        } else if (word == "namespace" || (word == "extern" && text(at + 2) == "{")) {
            head.is_namespace = true;
        } else if (!head.colon && (word == "operator" || text(at + 1) == "(") &&
                   !is_macro_call(at) &&
                   std::ranges::find(kNotFunctions, word) == kNotFunctions.end()) {
            head.function_name = at;
        }
    }

    DeclarationHead read_head() const {
        DeclarationHead head{.start = at_};
        std::size_t at = at_;
        while (at < tokens_.size() && text(at) != ";" && text(at) != "}" &&
               !(text(at) == "{" && starts_body(head, at))) {
            if (at > head.start && (text(at) == "UCLASS" || is_access_label(at))) {
                break;  // What came before is a macro or is broken, and has no part in what
                        // follows.
            }
            if (text(at) == "template") {
                at = after_template_arguments(tokens_, at + 1);
                continue;
            }
            if (tokens_[at].is_word() && !head.has_value) {
                read_head_word(head, at);
            } else if (text(at) == ":" && !head.colon) {
                head.colon = at;
            } else if (text(at) == "=" && (at == head.start || text(at - 1) != "operator")) {
                head.has_value = true;
            } else if (!head.colon && (text(at) == "*" || text(at) == ">")) {
                head.class_keyword.reset();  // A variable: "class UFoo* Foo{};".
            }
            at = after(tokens_, at);
        }
        head.end = at;
        return head;
    }

    void read_declaration() {
        const DeclarationHead head = read_head();
        const std::optional<Tokens> uclass_arguments = std::exchange(uclass_arguments_, {});
        note_tick_override(head);
        const bool has_body = text(head.end) == "{";
        at_ = head.end + (has_body ? 1 : 0);
        if (!has_body) {
            add_other(between(head.start, head.end));
        } else if (head.class_keyword && !head.function_name) {
            add_class(head, uclass_arguments);
        } else if (!head.is_namespace && tokens_[head.end].to_closer > 0) {
            add_function(head);
            at_ = after(tokens_, head.end);
        }
        assert(at_ > head.start);
    }

    void add_other(Tokens tokens) {
        const std::uint32_t line =
            open_classes_.empty() ? 0 : found_.classes[open_classes_.back().index].line;
        found_.others.push_back({class_name(), line, tokens});
    }

    void note_tick_override(const DeclarationHead& head) {
        if (!head.function_name || open_classes_.empty()) {
            return;
        }
        ClassDefinition& definition = found_.classes[open_classes_.back().index];
        const Token& name = tokens_[*head.function_name];
        if (name.text == "Tick" || name.text == "TickActor") {
            definition.tick_line = name.line;
        } else if (name.text == "TickComponent") {
            definition.tick_component_line = name.line;
        }
    }

    // Of "GAME_API Game::AHero final" or "public TBase<int>": the class that it names.
    static std::string_view named_class(Tokens tokens) {
        std::string_view name;
        for (std::size_t at = 0; at < tokens.size() && tokens[at].text != "<";
             at = after(tokens, at)) {
            if (tokens[at].text == ":") {
                break;  // Another branch of an #if gives the bases again.
            }
            name = tokens[at].is_word() && tokens[at].text != "final" ? tokens[at].text : name;
        }
        return name;
    }

    void add_class(const DeclarationHead& head, const std::optional<Tokens>& uclass_arguments) {
        const Token& keyword = tokens_[*head.class_keyword];
        const Token& brace = tokens_[head.end];
        const std::size_t end = brace.to_closer > 0 ? after(tokens_, head.end) : tokens_.size();
        ClassDefinition definition{
            .name = named_class(between(*head.class_keyword + 1, head.colon.value_or(head.end))),
            .line = keyword.line,
            .last_line = tokens_[end - 1].line,
            .is_reflected = uclass_arguments.has_value(),
            .is_abstract = uclass_arguments && (contains(*uclass_arguments, "Abstract") ||
                                                contains(*uclass_arguments, "abstract"))};
        const Tokens bases = head.colon ? between(*head.colon + 1, head.end) : Tokens{};
        definition.is_tickable_object = contains(bases, "FTickableGameObject");
        for (const Tokens base : split_outside_brackets(bases, ",")) {
            const std::string_view name = named_class(base);
            if (name.starts_with('A') || name.starts_with('U')) {
                definition.base = name;
                definition.has_conditional_base = base.front().branch_line != brace.branch_line;
                break;
            }
        }
        open_classes_.push_back({found_.classes.size(), end});
        found_.classes.push_back(definition);
    }

    void add_function(const DeclarationHead& head) {
        FunctionDefinition function{.owner = class_name(),
                                    .line = tokens_[head.function_name.value_or(head.end)].line,
                                    .body = between(head.end, after(tokens_, head.end))};
        if (head.function_name) {
            const std::size_t name = *head.function_name;
            const bool is_destructor = name > head.start && text(name - 1) == "~";
            const std::size_t first = is_destructor ? name - 1 : name;
            function.name = is_destructor ? "the destructor" : text(name);
            function.parameters = inside(tokens_, name + 1);
            if (first >= head.start + 2 && text(first - 1) == "::") {
                function.owner = text(first - 2);
            }
        }
        if (head.colon) {
            function.initializers = between(*head.colon + 1, head.end);
        }
        found_.functions.push_back(function);
    }

    Tokens tokens_;
    std::size_t at_ = 0;
    std::vector<OpenClass> open_classes_;
    std::optional<Tokens> uclass_arguments_;  // Of a UCLASS whose class is still to come.
    Declarations found_;
};

}  // namespace

Declarations find_declarations(Tokens tokens) { return DeclarationFinder(tokens).find(); }

}  // namespace ticksim::scan
