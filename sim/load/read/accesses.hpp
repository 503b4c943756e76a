#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "sim/load/read/actors.hpp"
#include "sim/load/read/references.hpp"
#include "sim/load/values/value.hpp"
#include "sim/model/limits.hpp"

// What a scenario tells lint: `reads` and `writes`, `allow`, and the findings that it expects.
namespace ticksim {

// The `reads` and `writes` of a mapping that has those keys.
std::vector<WrittenAccess> read_accesses(const Fields& fields);

// The values that a name or a pattern matches, ascending. That includes a value of a spawned class,
// such as "Bullet_*.x", if some copy's number would make it match. AccessReader must have finished.
std::vector<ValueId> values_matching(const Scenario& scenario, const Reference& pattern,
                                     LimitCounter& comparisons);

// Gives each name in `reads` and `writes` a ValueId. A value
// needs no declaration: `writes: self.hand` on Hero makes "Hero.hand" one, in any letter case.
class AccessReader {
public:
    AccessReader(const Document& document, Scenario& scenario, Resolver& resolver)
        : document_(document), scenario_(scenario), resolver_(resolver) {}

    // The tick's actor, if it has one, must be declared already.
    void add(ObjectId tick, const std::vector<WrittenAccess>& accesses);

    // Call it once all names are in.
    void finish();

private:
    std::optional<std::string> spell_out(const Reference& value, ObjectId tick);
    void number_values_by_name();
    void expand_patterns();

    const Document& document_;
    Scenario& scenario_;
    Resolver& resolver_;
    std::map<std::string, ValueId> values_;  // In lower case.
    std::vector<OpenAccess> patterns_;
    std::set<SourceOffset> failed_;  // So that 200 copies of an actor give one error.
    LimitCounter accesses_{limits::kAccesses};
    LimitCounter name_bytes_{limits::kAllNameBytes};
    LimitCounter comparisons_{limits::kPatternComparisons};
};

// Reads `allow` and the `finding` expectations, once all names and values are in.
class FindingPatternReader {
public:
    FindingPatternReader(Scenario& scenario, NameIndex& index, Resolver& resolver)
        : scenario_(scenario), index_(index), resolver_(resolver) {}

    void read_allow(const Value& list);
    void read_expectation(const Fields& fields);

private:
    FindingPattern read(const Fields& fields, std::string_view key_of_code);
    MatchedName read_name(const Document& document, const Reference& name);

    Scenario& scenario_;
    NameIndex& index_;
    Resolver& resolver_;
    LimitCounter matches_{limits::kMatches};
    LimitCounter comparisons_{limits::kPatternComparisons};
};

}  // namespace ticksim
