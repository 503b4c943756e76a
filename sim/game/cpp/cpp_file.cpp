// Finds the classes and the function bodies among a file's tokens. It knows no types and expands no
// macros: it goes by brackets, a few keywords and Unreal's habit of writing macros in capitals.
#include "sim/game/cpp/scan.hpp"

#include <algorithm>
#include <cassert>
#include <map>
#include <optional>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

#include "sim/base/enum_words.hpp"
#include "sim/base/text.hpp"
#include "sim/game/cpp/engine_api.hpp"
#include "sim/game/cpp/syntax.hpp"
#include "sim/load/yaml/yaml_tree.hpp"

namespace ticksim::scan {
namespace {

struct FunctionDefinition {
    std::string_view owner;  // Its class, or empty.
    std::string_view name;
    std::uint32_t line = 0;
    Tokens parameters;
    Tokens initializers;  // Of a constructor: what follows the colon.
    Tokens body;          // With its braces.
};

// Any other declaration, up to its semicolon.
struct OtherDeclaration {
    std::string_view owner;
    std::uint32_t owner_line = 0;
    Tokens tokens;
};

struct Declarations {
    std::vector<ClassDefinition> classes;
    std::vector<FunctionDefinition> functions;
    std::vector<OtherDeclaration> others;
};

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
        } else if (name.text == "TickTask" || name.text == "TickNode" ||
                   name.text == "NativeTick") {
            definition.other_tick_line = name.line;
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
        definition.is_tickable_object = std::ranges::any_of(
            Words<5>{"FTickableGameObject", "FTickableObjectBase", "UTickableWorldSubsystem",
                     "FTickerObjectBase", "FTSTickerObjectBase"},
            [&](std::string_view base) { return contains(bases, base); });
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

// The result points into `tokens`.
Declarations find_declarations(Tokens tokens) { return DeclarationFinder(tokens).find(); }

bool is_named_like_object(std::string_view name) {
    return name.starts_with('A') || name.starts_with('U');
}

// Appends "member = value;", or "value;" without a member.
void add_statement(const Token* member, Tokens value, std::vector<Token>& statements) {
    if (member != nullptr) {
        statements.push_back(*member);
        statements.push_back({.text = "=", .line = member->line});
    }
    statements.insert(statements.end(), value.begin(), value.end());
    statements.push_back({.text = ";", .line = statements.back().line});
}

bool creates_subobject(Tokens tokens) {
    const std::optional<ApiUse> use = find_api_use(tokens);
    return use && (use->member->effect == Effect::Create ||
                   use->member->effect == Effect::CreateEditorOnly);
}

std::vector<Token> initializers_as_statements(Tokens list) {
    std::vector<Token> statements;
    for (std::size_t at = 1; at < list.size(); at = after(list, at)) {
        if (const Tokens value = inside(list, at); find_api_use(value)) {
            add_statement(creates_subobject(value) ? &list[at - 1] : nullptr, value, statements);
        }
    }
    return statements;
}

void add_if_getter(const FunctionDefinition& function, CppFile& file) {
    constexpr std::size_t kMostTokens = 24;
    const Tokens body = inside(function.body, 0);
    if (!function.parameters.empty() || body.size() < 3 || body.size() > kMostTokens ||
        body.front().text != "return" || body.back().text != ";") {
        return;
    }
    const MemberPath path = parse_member_path(body.subspan(1, body.size() - 2));
    if (path.size() == 1 && path[0].arguments.empty() && path[0].name != function.name) {
        file.getters.push_back({function.owner, function.name, path[0].name});
    }
}

// Those that set an object up or use the engine's API, and their callers in the same class: what a
// helper does counts only where it is called, and a caller may be a helper itself.
std::vector<bool> find_needed(const std::vector<FunctionDefinition>& functions) {
    constexpr int kMostCallerRounds = 4;
    std::vector<bool> is_needed;
    std::map<std::string_view, std::set<std::string_view>> helpers;  // The latest found, by class.
    for (const FunctionDefinition& function : functions) {
        const bool may_be_scanned = is_named_like_object(function.owner);
        const bool sets_up =
            may_be_scanned && (function.name == function.owner || hook_number(function.name) > 0);
        is_needed.push_back(sets_up || find_api_use(function.body));
        if (is_needed.back() && may_be_scanned && !sets_up) {
            helpers[function.owner].insert(function.name);
        }
    }
    for (int round = 0; round < kMostCallerRounds && !helpers.empty(); ++round) {
        const auto called = std::exchange(helpers, {});
        for (std::size_t index = 0; index < functions.size(); ++index) {
            const FunctionDefinition& function = functions[index];
            const auto names = called.find(function.owner);
            if (!is_needed[index] && names != called.end() &&
                std::ranges::any_of(function.body, [&](const Token& token) {
                    return token.is_word() && names->second.contains(token.text);
                })) {
                is_needed[index] = true;
                helpers[function.owner].insert(function.name);
            }
        }
    }
    return is_needed;
}

void keep_functions(const std::vector<FunctionDefinition>& functions, CppFile& file) {
    const std::vector<bool> is_needed = find_needed(functions);
    for (std::size_t index = 0; index < functions.size(); ++index) {
        const FunctionDefinition& function = functions[index];
        if (is_needed[index]) {
            file.functions.push_back({function.owner,
                                      function.name.empty() ? "a macro's body" : function.name,
                                      function.line,
                                      {function.parameters.begin(), function.parameters.end()},
                                      initializers_as_statements(function.initializers),
                                      {function.body.begin(), function.body.end()}});
        } else if (is_named_like_object(function.owner)) {
            add_if_getter(function, file);
        }
    }
}

// The class of the function or the class definition that holds this line.
std::string_view owner_at(std::uint32_t line, const Declarations& declarations) {
    const auto& functions = declarations.functions;
    const auto function = std::ranges::lower_bound(
        functions, line, {}, [](const FunctionDefinition& one) { return one.body.back().line; });
    if (function != functions.end() && function->body.front().line <= line) {
        return function->owner;
    }
    const auto& classes = declarations.classes;
    const auto next = std::ranges::upper_bound(classes, line, {}, &ClassDefinition::line);
    return next != classes.begin() && line <= next[-1].last_line ? next[-1].name : "";
}

class UnreadCodeLister {
public:
    UnreadCodeLister(const Declarations& game, NoteKind kind, std::string_view why, CppFile& file)
        : game_(game), kind_(kind), why_(why), file_(file) {}

    void list(const Declarations& unread) const {
        for (const FunctionDefinition& function : unread.functions) {
            list(function.owner, function.initializers);
            list(function.owner, function.body);
        }
        for (const OtherDeclaration& other : unread.others) {
            list(other.owner, other.tokens);
        }
    }

    void list(std::string_view owner, Tokens tokens) const {
        for (auto use = find_api_use(tokens); use; use = find_api_use(tokens, use->at + 1)) {
            const std::uint32_t line = tokens[use->at].line;
            if (!use->member->is_common || use->member->form == EngineMember::Form::Field) {
                file_.unread.push_back({owner.empty() ? owner_at(line, game_) : owner, line, kind_,
                                        fmt::format("{}{}", why_, excerpt(tokens, use->at))});
            }
        }
    }

private:
    const Declarations& game_;
    NoteKind kind_;
    std::string_view why_;
    CppFile& file_;
};

// Where the value of "Type Name = X", "Type Name{X}" or "Type Name(X)" starts, or the size.
std::size_t find_value(Tokens tokens) {
    const auto found = std::ranges::find_if(tokens, [](const Token& token) {
        return token.text == "=" || token.text == "{" || token.text == "(";
    });
    return static_cast<std::size_t>(found - tokens.begin());
}

void read_variable(const OtherDeclaration& variable, const Declarations& game, CppFile& file) {
    const std::size_t at = find_value(variable.tokens);
    if (at == 0 || at == variable.tokens.size()) {
        return;
    }
    const Token& name = variable.tokens[at - 1];
    const Tokens value = variable.tokens[at].text == "=" ? variable.tokens.subspan(at + 1)
                                                         : inside(variable.tokens, at);
    if (!variable.owner.empty() && creates_subobject(value)) {
        file.functions.push_back({.owner = variable.owner, .line = variable.owner_line});
        add_statement(&name, value, file.functions.back().initializers);
    } else if (contains(variable.tokens.first(at), "FName") && !first_string(value).empty()) {
        file.name_constants.push_back({name.text, first_string(value)});
    } else {
        UnreadCodeLister(game, NoteKind::Unresolved, "outside any function: ", file)
            .list(variable.owner, variable.tokens);
    }
}

}  // namespace

CppFile read_cpp_file(std::string path, std::string_view bytes) {
    CppFile file{.path = std::move(path),
                 .text = std::make_unique<const std::string>(decode_text(bytes))};
    const TokenizedFile tokens = tokenize(*file.text);
    Declarations game = find_declarations(tokens.game);
    keep_functions(game.functions, file);
    for (const OtherDeclaration& other : game.others) {
        read_variable(other, game, file);
    }
    Declarations editor_only = find_declarations(tokens.editor_only);
    UnreadCodeLister(game, NoteKind::EditorOnly, "", file).list(editor_only);
    UnreadCodeLister(game, NoteKind::Unresolved, "in a macro, or under an #if: ", file)
        .list({}, tokens.unreadable);
    if (tokens.unclosed_brace_line != 0) {
        file.unread.push_back({owner_at(tokens.unclosed_brace_line, game),
                               tokens.unclosed_brace_line, NoteKind::Warning,
                               "this brace is never closed, so its block may be misread"});
    }
    for (const ClassDefinition& definition : game.classes) {
        if (definition.is_tickable_object) {
            file.unread.push_back(
                {definition.name, definition.line, NoteKind::Unresolved,
                 fmt::format("{} is a tickable object, which a scenario lists under 'tickables'",
                             definition.name)});
        }
    }
    file.classes = std::move(game.classes);
    file.editor_only_classes = std::move(editor_only.classes);
    return file;
}

bool is_source_file_name(std::string_view name) {
    constexpr Words<8> kExtensions{"h", "hpp", "hh", "hxx", "inl", "cpp", "cc", "cxx"};
    const std::string lower = ascii_lower(name);
    const std::vector<std::string_view> parts = split(lower, '.');
    const auto is_generated = [](std::string_view part) {
        return part == "generated" || part == "gen";
    };
    return parts.size() > 1 && !parts.front().empty() &&
           std::ranges::find(kExtensions, parts.back()) != kExtensions.end() &&
           std::none_of(parts.begin() + 1, parts.end(), is_generated);
}

bool is_source_folder_name(std::string_view name) {
    const std::string lower = ascii_lower(name);
    return lower != "intermediate" && lower != "binaries" && !lower.starts_with('.');
}

}  // namespace ticksim::scan
