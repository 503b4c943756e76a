// What an expression in a function stands for: a constant, or an actor or component.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/game/cpp/class_builder.hpp"
#include "sim/game/cpp/scan.hpp"
#include "sim/game/cpp/syntax.hpp"

namespace ticksim::scan {

// A value that the source gives outright. The type is kept because C++ computes in it: 1 / 30 is 0,
// and 1.f / 30 is rounded to a float.
struct Constant {
    enum class Type : std::uint8_t { Integer, Float, Double, Group };

    double value = 0;  // true and false are the integers 1 and 0, and a group is its number.
    Type type = Type::Integer;
};

// Gives the value of a named constant, if it is known.
using FindConstant = std::function<std::optional<Constant>(std::string_view name)>;

// Works out literals, TG_ names and named constants, with + - * / and parentheses.
std::optional<Constant> evaluate_constant(Tokens expression, const FindConstant& find);

// The constant as a scenario's value for this setting, unless the setting cannot have that value.
std::optional<std::string> as_setting(Constant constant, Setting setting);

// When a function runs, which decides how much of it can be read.
enum class Phase : std::uint8_t { Constructor, SetUpHook, Play };

// Knows what the names in one function point to, as its statements go by: the parameters and local
// variables, then the class's members and getters. After "auto* Body = GetMesh();", the expression
// "Body->PrimaryComponentTick" resolves to the tick function of the component Mesh.
class Variables {
public:
    Variables(ClassState& state, Phase phase, Tokens parameters);

    // Of a helper: gives the parameters what its caller passes, as far as that is known.
    void pass(Tokens parameters, Tokens body, const Variables& caller, Tokens arguments);

    void start_scope() { scope_starts_.push_back(declared_.size()); }
    void end_scope();

    // Follows the declaration or the assignments in `statement`, and returns the value.
    ObjectRef assign(Tokens statement, ConditionValue runs);

    // What the CreateDefaultSubobject of the current statement made.
    void set_created(const ObjectRef& object) { created_ = object; }

    ObjectRef resolve(std::span<const PathStep> path) const;
    ObjectRef resolve(Tokens expression) const;
    std::optional<Constant> evaluate(Tokens expression) const;

    // Decides null checks on objects that are known, and nothing else.
    ConditionValue test(Tokens condition, ConditionValue runs);

    bool is_local(std::string_view name) const { return find_local(name) != nullptr; }

private:
    struct Local {
        ObjectRef object;
        std::optional<Constant> constant;
    };

    const Local* find_local(std::string_view name) const;
    void declare(std::string_view name, const Local& local);
    void declare(Tokens declaration, std::optional<Constant> constant, const ObjectRef& object);
    void assign_to(std::string_view name, const ObjectRef& object, ConditionValue runs);
    ObjectRef member(std::string_view name) const;
    ObjectRef step_from(const ObjectRef& object, const PathStep& step) const;
    ConditionValue test_operand(Tokens operand, ConditionValue runs);

    ClassState& state_;
    Phase phase_;
    ObjectRef created_;
    std::map<std::string_view, std::vector<Local>> locals_;  // The innermost of each name last.
    std::vector<std::string_view> declared_;
    std::vector<std::size_t> scope_starts_;  // Indices into declared_.
};

// Whether these tokens are a type and then a name, as in "const UFoo* Foo".
bool is_declaration(Tokens tokens);

}  // namespace ticksim::scan
