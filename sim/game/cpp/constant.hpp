#pragma once

#include <functional>
#include <optional>
#include <string>

#include "sim/game/cpp/cpp/token.hpp"
#include "sim/game/cpp/scanned_class.hpp"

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

// The shortest text that reads back as this very float.
std::string float_text(float value);

}  // namespace ticksim::scan
