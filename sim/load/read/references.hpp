#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/diagnostics.hpp"
#include "sim/load/values/value.hpp"
#include "sim/model/limits.hpp"
#include "sim/model/scenario.hpp"

// Names and patterns, and how they become ids.
namespace ticksim {

// Finds a scenario's names, by name or by pattern, without regard to ASCII letter case.
class NameIndex {
public:
    explicit NameIndex(const Scenario& scenario) : scenario_(scenario) {}

    // Takes in the scenario's newest name. Returns what has that name already, if anything.
    std::optional<ObjectId> add(ObjectId id);

    std::optional<ObjectId> find(std::string_view name) const;

    // In declaration order. Call it only when all names are in.
    std::vector<ObjectId> match(std::string_view pattern, SourceOffset place);

private:
    // A place in the hash table. With the hash at hand, neither a search nor growing the table has
    // to fetch other names, which lie all over memory.
    struct Bucket {
        std::optional<ObjectId> id;
        std::uint32_t hash = 0;
    };

    // The bucket that holds `name`, or else the empty one where it belongs.
    std::size_t bucket_of(std::string_view name, std::uint32_t hash) const;
    std::vector<ObjectId> match_owners(std::string_view pattern);
    void sort_owners();

    const Scenario& scenario_;
    std::vector<Bucket> buckets_;

    // Actors, tickables and camera managers, sorted by their names read forwards and backwards, so
    // that a pattern is tried only on those with its fixed start or end.
    std::vector<ObjectId> by_start_;
    std::vector<ObjectId> by_end_;
    LimitCounter comparisons_{limits::kPatternComparisons};
};

// A name or a pattern, as it is written.
struct Reference {
    std::string text;
    SourceOffset place{};
};

std::vector<Reference> read_references(const Value& value);

// As above, where a key that is given must name at least one thing.
std::vector<Reference> read_some_references(const Value& value);

// One that may not be a pattern.
std::optional<Reference> read_single_reference(const Value& value);

// Whether it holds `self` or `#`, and so means something else for each actor.
bool is_relative(const Reference& reference);

// Whether it is `self`, or a part of it such as `self.Mesh`.
bool starts_with_self(std::string_view reference);

// The kind of thing that a key takes.
enum class ReferenceKind : std::uint8_t {
    TickFunction,
    AnyTick,  // Whatever appears in a trace: timers, delays, tickables and cameras too.
    Trigger,  // Whatever an event can happen inside: any tick, a BeginPlay or an EndPlay.
    Actor,
    Component,
    Timer,
    Delay,
    Timeline,
    Mesh,
};

// Turns references into ids: with three Enemy actors, "Enemy_*.Mesh" gives three, and "self.Mesh"
// gives one for each `self`. A reference that matches nothing is reported, and gives an empty list.
class Resolver {
public:
    Resolver(const Document& document, Scenario& scenario, NameIndex& index)
        : document_(document), scenario_(scenario), index_(index) {}

    // `self` is the actor that `self` and `#` stand for. The result holds until the next call.
    // A prerequisite may be a component of `self` by its name alone, unless that is `dependant`.
    std::span<const Match> resolve(const Reference& reference, ReferenceKind wanted,
                                   std::optional<ActorId> self,
                                   std::optional<ObjectId> dependant = {});

    // Resolves each reference, and stores all the matches in Scenario::matches. The same references
    // again give the same slice.
    Slice<Match> keep(std::span<const Reference> references, ReferenceKind wanted,
                      std::optional<ActorId> self = {});

    // As keep(), without repeats and without the ids in `left_out`.
    Slice<Match> keep_distinct(std::span<const Reference> references, ReferenceKind wanted,
                               const std::set<ObjectId>& left_out = {});

    // As keep(), for things of any kind, and it is no error if nothing matches.
    Slice<Match> keep_quietly(const Reference& reference);

    // The event that is being read, if one is.
    void set_event(std::optional<SourceOffset> place) { event_ = place; }

    // With `self` and `#` replaced. If they cannot be, that is reported.
    std::optional<std::string> spell_out(const Reference& reference, std::optional<ActorId> self);

    // A class's event is read once for each actor of the class. While one is set here, `self`
    // stands for it in every reference.
    void set_class_actor(std::optional<ActorId> actor) { class_actor_ = actor; }
    std::optional<ActorId> class_actor() const { return class_actor_; }

    // A class's event that happens only in the actor's own ticks is read once for all the actors.
    // While they are set here, `by: self:Fire` gives the timer Fire of each.
    void set_class_actors(IdRange<ActorId> actors) { class_actors_ = actors; }

private:
    std::span<const Match> find(const Reference& reference, ReferenceKind wanted,
                                std::optional<ActorId> self);
    std::optional<ObjectId> find_sibling(const Reference& reference, ActorId self) const;
    std::span<const Match> find_for_template(const Reference& reference, ReferenceKind wanted,
                                             ActorId self);
    std::span<const Match> look_up(const std::string& name, ReferenceKind wanted,
                                   SourceOffset place);
    std::span<const Match> look_up_plain(const std::string& name, ReferenceKind wanted,
                                         SourceOffset place);
    std::vector<Match> match_pattern(const std::string& pattern, ReferenceKind wanted,
                                     SourceOffset place);
    CopyFilterId filter_for(const std::string& pattern);
    void note_spawn_reference(const Reference& reference, std::span<const Match> matches);
    bool is_wanted(ObjectId id, ReferenceKind wanted) const;
    void report_no_match(const std::string& name, ReferenceKind wanted, SourceOffset place);

    const Document& document_;
    Scenario& scenario_;
    NameIndex& index_;
    std::optional<ActorId> class_actor_;
    IdRange<ActorId> class_actors_;
    std::optional<SourceOffset> event_;
    Match single_;
    std::vector<Match> several_;
    std::map<std::string, CopyFilterId> filters_;
    std::map<std::pair<std::string, ReferenceKind>, std::vector<Match>> patterns_;
    std::map<std::pair<std::string, ReferenceKind>, Slice<Match>> lists_;
    std::set<SourceOffset> failed_;  // So that 200 copies of an actor give one error.
    LimitCounter matches_{limits::kMatches};
    LimitCounter pattern_matches_{limits::kMatches};
};

}  // namespace ticksim
