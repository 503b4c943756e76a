#include "sim/game/cpp/cpp_file.hpp"

#include <algorithm>
#include <utility>

#include "sim/base/text.hpp"
#include "sim/game/cpp/cpp/member_path.hpp"
#include "sim/game/cpp/cpp/tokenize.hpp"
#include "sim/game/cpp/engine_api.hpp"
#include "sim/load/yaml/decode.hpp"

namespace ticksim::scan {
namespace {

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

void keep_if_needed(const FunctionDefinition& function, CppFile& file) {
    const bool may_be_scanned = is_named_like_object(function.owner);
    const bool sets_up = function.name == function.owner ||
                         std::ranges::find(kSetUpHooks, function.name) != kSetUpHooks.end();
    if ((may_be_scanned && sets_up) || find_api_use(function.body)) {
        file.functions.push_back({function.owner,
                                  function.name.empty() ? "a macro's body" : function.name,
                                  function.line,
                                  {function.parameters.begin(), function.parameters.end()},
                                  initializers_as_statements(function.initializers),
                                  {function.body.begin(), function.body.end()}});
    } else if (may_be_scanned) {
        add_if_getter(function, file);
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
    for (const FunctionDefinition& function : game.functions) {
        keep_if_needed(function, file);
    }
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
