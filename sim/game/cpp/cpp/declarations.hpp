#pragma once

#include <string_view>
#include <vector>

#include "sim/game/cpp/cpp/token.hpp"

// Finds the classes and the function bodies among a file's tokens. It knows no types and expands no
// macros: it goes by brackets, a few keywords and Unreal's habit of writing macros in capitals.
namespace ticksim::scan {

struct ClassDefinition {
    std::string_view name;
    std::string_view base;  // The first that is named like an actor or an object, A... or U....
    std::uint32_t line = 0;
    std::uint32_t last_line = 0;
    std::uint32_t tick_line = 0;            // Where it declares Tick, or 0.
    std::uint32_t tick_component_line = 0;  // Where it declares TickComponent, or 0.
    bool is_reflected = false;              // It has UCLASS.
    bool is_abstract = false;
    bool is_tickable_object = false;    // It is an FTickableGameObject too, which has its own Tick.
    bool has_conditional_base = false;  // An #if that cannot be decided picks its base.
};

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

// The result points into `tokens`.
Declarations find_declarations(Tokens tokens);

}  // namespace ticksim::scan
