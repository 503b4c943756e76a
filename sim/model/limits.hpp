#pragma once

#include "sim/base/diagnostics.hpp"

// What keeps any input within seconds and 2 GiB. docs/install.md states each of these.
namespace ticksim::limits {

inline constexpr Limit kFileBytes{"bytes in a scenario file", 64 << 20};
inline constexpr Limit kNesting{"levels of nesting", 64};
inline constexpr Limit kValues{"values, with aliases expanded", 16'000'000};
inline constexpr Limit kBracketedMarks{"punctuation marks inside one pair of brackets", 5'000'000};
inline constexpr Limit kVariants{"variants", 256};
inline constexpr Limit kIncludedFiles{"included files", 1'000};
inline constexpr Limit kClassDepth{"classes that extend one another", 64};
inline constexpr Limit kClassValues{"values copied from classes", 16'000'000};
inline constexpr Limit kEvents{"events, with those of classes expanded", 4'000'000};
inline constexpr Limit kNameBytes{"bytes in a name", 1'000};
inline constexpr Limit kReferenceBytes{"bytes in a reference", 4'000};
inline constexpr Limit kAllNameBytes{"bytes in all names together", 128 << 20};
inline constexpr Limit kFrames{"frames", 10'000'000};
inline constexpr Limit kTickFunctions{"tick functions", 2'000'000};
inline constexpr Limit kEdges{"dependency edges", 16'000'000};
inline constexpr Limit kMeshes{"instanced meshes in a run that spawns some", 500'000};
inline constexpr Limit kInstances{"instances", 10'000'000};
inline constexpr Limit kMatches{"matches of references", 32'000'000};
inline constexpr Limit kPatternComparisons{"characters compared with patterns", 1'000'000'000};
inline constexpr Limit kAccesses{"reads and writes, with counts and patterns expanded", 4'000'000};
inline constexpr Limit kTimerCalls{"timer calls in a frame", 1'000'000};
inline constexpr Limit kTimers{"timers at once, with cleared ones that the engine still holds",
                               8'000'000};
inline constexpr Limit kSpawns{"spawns from classes in a frame", 1'000'000};
inline constexpr Limit kTimedEvents{"events with a 'for' running at once", 4'000'000};
inline constexpr Limit kEventApplications{"event applications in a frame", 16'000'000};
inline constexpr Limit kOpenRequests{"removal requests open at once", 1'000'000};
inline constexpr Limit kOpenIndices{"instance indices requested at once", 16'000'000};
inline constexpr Limit kTraceFrameBytes{"bytes to hold one frame of a trace, or its meshes",
                                        384 << 20};
inline constexpr Limit kLogLineBytes{"bytes in a line about a tick", 16 << 10};
inline constexpr Limit kLogHeldLines{"lines in one dump or frame", 1'000'000};
inline constexpr Limit kLogHeldBytes{"bytes in one dump or frame", 256 << 20};

}  // namespace ticksim::limits
