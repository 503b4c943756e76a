#pragma once

#include <map>
#include <string>
#include <vector>

#include "sim/load/read/fields.hpp"
#include "sim/load/resolve/references.hpp"
#include "sim/model/limits.hpp"

namespace ticksim {

// The `reads` and `writes` of a mapping that has those keys.
std::vector<WrittenAccess> read_accesses(const Fields& fields);

// Turns the free names of `reads`, `writes` and `allow` into ids.
class LintAnnotationReader {
public:
    LintAnnotationReader(const Document& document, Scenario& scenario, NameIndex& index,
                         Resolver& resolver)
        : document_(document), scenario_(scenario), index_(index), resolver_(resolver) {}

    // The tick's actor, if it has one, must be declared already.
    void add(TickId tick, const std::vector<WrittenAccess>& accesses);

    // Call it once all names are in.
    void finish(const Value& allow);

private:
    struct PatternAccess {
        std::string pattern;
        Access access;
    };

    std::vector<ValueId> match_things(const std::string& pattern, SourceOffset place);
    void expand_patterns();
    void warn_of_unwritten() const;
    AllowedName read_allowed_name(const Reference& name);

    const Document& document_;
    Scenario& scenario_;
    NameIndex& index_;
    Resolver& resolver_;
    std::map<std::string, ValueId> things_;  // In lower case.
    std::vector<PatternAccess> patterns_;
    std::set<SourceOffset> failed_;  // So that 200 copies of an actor give one error.
    Budget accesses_{limits::kAccesses};
    Budget matches_{limits::kMatches};
    Budget name_bytes_{limits::kAllNameBytes};
    Budget comparisons_{limits::kPatternComparisons};
};

}  // namespace ticksim
