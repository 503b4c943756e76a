#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "sim/load/values/fields.hpp"

namespace ticksim {

enum class ClassKind : std::uint8_t { Actor, Component };

struct ClassDefinition {
    std::string name;
    SourceOffset place{};
    YamlNode body;
    const ClassDefinition* base = nullptr;
    std::optional<ClassKind> builtin_kind;  // None for a class of the scenario's own.

    // How many values one use copies: the body's, and those of its bases.
    std::uint64_t size = 0;
};

// The classes that a scenario can name: its own, those of the files that it includes, and the
// engine's. Making the table reports classes that are defined twice, unknown bases and loops.
class ClassTable {
public:
    explicit ClassTable(const Fields& top);

    // The class that `name` names, in any letter case. If there is none, that is reported.
    const ClassDefinition* find(const Value& name);

    // As find(), without a report.
    const ClassDefinition* find_quietly(const Value& name);

    // Those of the scenario and its includes, in the order they are defined.
    const std::deque<ClassDefinition>& own_classes() const { return own_; }

private:
    const ClassDefinition* find_builtin(std::string_view name);
    void add(const Value& definition);
    void link_to_base(ClassDefinition& definition);
    void check_bases(ClassDefinition& definition);

    const Document& document_;
    std::deque<ClassDefinition> own_;
    std::deque<ClassDefinition> builtin_;  // Empty until one is asked for.

    std::set<SourceOffset> reported_;  // Unknown names, for which a hint has been searched.

    // By name in lower case.
    std::map<std::string, ClassDefinition*> own_by_name_;
    std::map<std::string, const ClassDefinition*> builtin_by_name_;
};

// The class and its bases, the furthest base first.
std::vector<const ClassDefinition*> with_bases(const ClassDefinition* definition);

}  // namespace ticksim
