#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/model/declarations.hpp"
#include "sim/model/engine_version.hpp"
#include "sim/model/event.hpp"
#include "sim/model/expectation.hpp"
#include "sim/model/finding.hpp"
#include "sim/model/frame_clock.hpp"
#include "sim/model/limits.hpp"
#include "sim/model/lint_annotations.hpp"

namespace ticksim {

enum class Detail : std::uint8_t { Full, Folded, Digest, Summary };

constexpr Words<4> words_of(Detail /*tag*/) { return {"full", "folded", "digest", "summary"}; }

// A scenario's `record`: what its trace holds of a run. Expectations see all of it regardless.
struct Recording {
    SourceOffset place{};
    bool has_golden_file = true;  // False under `record: none`.
    std::optional<Slice<Match>> ticks;
    std::optional<std::vector<FrameRange>> frames;  // Ascending by their first frame.
    Detail detail = Detail::Full;
    bool narrows_events = false;  // For `run --only`: leaves out the events of other things too.
};

enum class PausedIntervals : std::uint8_t { Run, Stall };

constexpr Words<2> words_of(PausedIntervals /*tag*/) { return {"run", "stall"}; }

// A class that events spawn under one name, as Bullet_0, Bullet_1 and so on.
struct SpawnedClass {
    // A `controller` or an `attach_to` whose `#` picks another actor for each copy.
    struct NumberedParent {
        std::uint32_t part = 0;
        Match parent;
    };

    std::string stem;  // "Bullet".
    SourceOffset place{};

    // An actor called Bullet_* that never plays. Each spawn copies it.
    ActorId template_actor{};

    // The copies that the scenario names outright, by number. These are declared with the rest, and
    // keep their ids for good.
    std::map<std::uint32_t, ActorId> named;

    // The template has an edge to all that a reference with `#` could mean. By the place of such a
    // reference, this says which of those a copy has.
    std::map<SourceOffset, CopyFilterId> numbered_edges;
    std::vector<NumberedParent> numbered_parents;
};

// What a Match cannot say before the run: which numbers a pattern such as "Bullet_1*" picks, or
// what "Shield_#" means to a spawned actor.
struct CopyFilter {
    std::string pattern;             // A name must fit it, unless it is empty.
    std::vector<ObjectId> left_out;  // Ascending.
};

// A reference that picks spawned actors by number, so that only a run can tell if there are any.
struct SpawnReference {
    std::string text;
    std::vector<Match> matches;
    std::optional<SourceOffset> event;  // That it stands in.
};

// A valid scenario as plain data. Counts and kinds are expanded and every reference is resolved.
// A World adds the actors that it spawns to a copy of its own.
struct Scenario {
    SourceText source;
    std::string name;
    std::string description;
    std::string variant;  // Empty unless the file has variants.

    EngineVersion engine = kDefaultEngine;
    FrameNumber frames = 1;
    bool is_cut_short = false;  // By --frames or --duration.
    FrameClock clock;
    bool states_frame_rate = false;  // By `fps`, `delta` or --fps. Otherwise it is the default.
    Dilation time_dilation;
    SourceOffset time_dilation_place{};
    std::vector<FrameRange> pauses;  // Ascending.
    std::optional<PausedIntervals> paused_intervals;
    bool dedicated_server = false;
    bool viewports_only = false;

    Names names;
    IdVector<ObjectId, ObjectDeclaration> ticks;
    IdVector<ActorId, ActorDeclaration> actors;
    IdVector<MeshId, MeshDeclaration> meshes;
    IdVector<ObjectNameId, std::string> object_names;
    IdVector<SpawnedClassId, SpawnedClass> spawned_classes;
    IdVector<CopyFilterId, CopyFilter> copy_filters{1};
    std::map<SourceOffset, SpawnReference> spawn_references;
    std::vector<ObjectId> tickables;
    std::vector<ObjectId> camera_managers;
    IdVector<EventId, Event> events;
    std::vector<Expectation> expectations;
    Recording record;

    IdVector<ValueId, std::string> values;
    std::vector<Access> accesses;      // By thing, then by tick; a read comes before a write.
    std::vector<ValueId> value_forms;  // The templates' own values, such as "Bullet_*.x".
    std::vector<OpenAccess> open_accesses;
    std::vector<FindingPattern> finding_patterns;
    std::vector<DroppedEdge> dropped_edges;
    PlainFindings load_findings;

    Pool<Edge> edges;
    Pool<Match> matches;

    bool expects_findings() const {
        return std::ranges::any_of(finding_patterns, &FindingPattern::is_expectation);
    }
    bool has_expectations() const { return !expectations.empty() || expects_findings(); }
};

// If `stagger_frames` makes a function start disabled: how many frames after that in which its
// actor begins play it is enabled. A placed actor's always waits, if only until frame 1 starts.
inline std::optional<FrameNumber> stagger_of(const Scenario& scenario, ObjectId id) {
    const ObjectDeclaration& tick = scenario.ticks[id];
    if (tick.stagger_frames == 0) {
        return std::nullopt;
    }
    const ActorDeclaration& actor = scenario.actors[*tick.actor];
    const FrameNumber wait = *actor.number % tick.stagger_frames;
    return wait > 0 || actor.placed ? std::optional(wait) : std::nullopt;
}

// The :Cloth tick of a skeletal mesh that has one.
inline std::optional<ObjectId> cloth_of(const Scenario& scenario, ObjectId id) {
    const ObjectDeclaration& mesh = scenario.ticks[id];
    return mesh.has_cloth
               ? std::optional(id_at<ObjectId>(index_of(id) + (mesh.simulates_physics ? 2U : 1U)))
               : std::nullopt;
}

// The skeletal mesh of a :Cloth or an :EndPhysics tick. Anything else stands for itself.
inline ObjectId skeletal_mesh_of(const Scenario& scenario, ObjectId id) {
    return id_at<ObjectId>(index_of(id) - scenario.ticks[id].distance_from_mesh);
}

// The character movement of an actor, which is what can stand on a base (C9).
inline std::optional<ObjectId> character_movement_of(const Scenario& scenario, ActorId actor) {
    const std::optional<ObjectId> movement = scenario.actors[actor].pawn_movement;
    return movement && scenario.ticks[*movement].component_kind == ComponentKind::CharacterMovement
               ? movement
               : std::nullopt;
}

// A base, its actor, and those of that actor's components that `is_wanted`, in that order (C9).
template <class IsWanted>
std::vector<ObjectId> ticks_of_base(const Scenario& scenario, ObjectId base, IsWanted is_wanted) {
    const IdRange<ObjectId> parts = scenario.actors[*scenario.ticks[base].actor].ticks;
    std::vector<ObjectId> ticks{base, parts.first};
    for (const ObjectId part : parts) {
        if (part != base && scenario.ticks[part].kind == ObjectKind::Component && is_wanted(part)) {
            ticks.push_back(part);
        }
    }
    return ticks;
}

// Whether a component of a base's actor is over in time for the movement to wait for it. `Tick` is
// a tick function, or its declared settings.
template <class Tick>
bool is_early_enough_for(const Tick& component, const Tick& movement) {
    return std::max(component.group, component.end_group) <= movement.group;
}

// The engine drops a prerequisite unless both sides can ever tick (T2).
inline bool can_link(const Scenario& scenario, ObjectId dependant, ObjectId prerequisite) {
    return scenario.ticks[dependant].settings.can_ever_tick &&
           scenario.ticks[prerequisite].settings.can_ever_tick;
}

}  // namespace ticksim
