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
#include "sim/model/recording.hpp"

namespace ticksim {

enum class PausedIntervals : std::uint8_t { Run, Stall };

constexpr Words<2> words_of(PausedIntervals /*tag*/) { return {"run", "stall"}; }

// An enable that `stagger_frames` asks for.
struct StaggeredStart {
    FrameNumber frame = 1;
    TickId tick{};
};

// The actors that events spawn from one class: Bullet_0, Bullet_1 and so on. They are declared in
// advance like any actor with a `count`, and load_for_play() sees to it that there are enough.
struct SpawnPool {
    std::string stem;  // "Bullet".
    SourceOffset place{};

    // The copies numbered 0 to size - 1, and then any higher ones that the scenario names outright.
    IdRange<ActorId> actors;
    std::uint32_t size = 0;
    std::map<std::uint64_t, ActorId> named;  // All that it names outright, by number.

    // If nothing in the scenario tells the other copies apart, a new actor can take over the ids of
    // a destroyed one, so that memory follows the living and not the spawned.
    bool can_reuse_ids = false;
    bool reuses_ids = false;
};

// A valid scenario as plain data. Counts and kinds are expanded and every reference is resolved.
struct Scenario {
    SourceText source;
    std::string name;
    std::string description;
    std::string variant;  // Empty unless the file has variants.

    EngineVersion engine = kDefaultEngine;
    FrameNumber frames = 1;
    bool is_cut_short = false;  // By --frames or --duration.
    FrameClock clock;
    Dilation time_dilation;
    SourceOffset time_dilation_place{};
    std::vector<FrameRange> pauses;  // Ascending.
    std::optional<PausedIntervals> paused_intervals;
    bool dedicated_server = false;
    bool viewports_only = false;

    // A run renames the ids that a SpawnPool reuses, so two runs of such a scenario cannot overlap.
    // Nothing else in a Scenario ever changes.
    mutable Names names;
    IdVector<TickId, TickDeclaration> ticks;
    IdVector<ActorId, ActorDeclaration> actors;
    IdVector<MeshId, MeshDeclaration> meshes;
    IdVector<SpawnPoolId, SpawnPool> spawn_pools;
    std::vector<TickId> tickables;
    std::vector<TickId> camera_managers;
    std::vector<StaggeredStart> staggered_starts;  // By frame, then in declaration order.
    IdVector<EventId, Event> events;
    std::vector<Expectation> expectations;
    Recording record;

    IdVector<ValueId, std::string> values;
    std::vector<Access> accesses;  // By thing, then by tick; a read comes before a write.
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

// The engine drops a prerequisite unless both sides can ever tick (T2).
inline bool can_link(const Scenario& scenario, TickId dependant, TickId prerequisite) {
    return scenario.ticks[dependant].settings.can_ever_tick &&
           scenario.ticks[prerequisite].settings.can_ever_tick;
}

}  // namespace ticksim
