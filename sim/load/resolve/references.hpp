#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "sim/load/read/actor_template.hpp"
#include "sim/load/read/value.hpp"
#include "sim/load/resolve/name_index.hpp"
#include "sim/model/limits.hpp"

namespace ticksim {

std::vector<Reference> read_references(const Value& value);

// As above, where a key that is given must name at least one thing.
std::vector<Reference> read_some_references(const Value& value);

// One that may not be a pattern.
std::optional<Reference> read_single_reference(const Value& value);

// Whether it holds `self` or `#`, and so means something else for each actor.
bool is_relative(const Reference& reference);

enum class Wanted : std::uint8_t { TickFunction, AnyTick, Actor, Component, Timer, Mesh };

// Turns references into ids. One that matches nothing is reported, and gives an empty list.
class Resolver {
public:
    Resolver(const Document& document, Scenario& scenario, NameIndex& index)
        : document_(document), scenario_(scenario), index_(index) {}

    // `self` is the actor that `self` and `#` stand for. The result holds until the next call.
    std::span<const Match> resolve(const Reference& reference, Wanted wanted,
                                   std::optional<ActorId> self);

    // The matches of each in turn, kept in the scenario. Equal lists are kept once.
    Slice<Match> keep(std::span<const Reference> references, Wanted wanted,
                      std::optional<ActorId> self = {});

    // As keep(), with each match only where it first comes, and none that is in `left_out`.
    Slice<Match> keep_distinct(std::span<const Reference> references, Wanted wanted,
                               const std::set<TickId>& left_out = {});

    // With `self` and `#` replaced. If they cannot be, that is reported.
    std::optional<std::string> spell_out(const Reference& reference, std::optional<ActorId> self);

private:
    std::span<const Match> resolve_pattern(const std::string& pattern, Wanted wanted,
                                           SourceOffset place);
    bool is_wanted(TickId id, Wanted wanted) const;
    void report_no_match(const std::string& name, Wanted wanted, SourceOffset place);

    const Document& document_;
    Scenario& scenario_;
    NameIndex& index_;
    Match single_;
    std::map<std::pair<std::string, Wanted>, std::vector<Match>> patterns_;
    std::map<std::pair<std::string, Wanted>, Slice<Match>> lists_;
    std::set<SourceOffset> failed_;  // So that 200 copies of an actor give one error.
    Budget matches_{limits::kMatches};
    Budget pattern_matches_{limits::kMatches};
};

}  // namespace ticksim
