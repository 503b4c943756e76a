#pragma once

#include <array>

#include "sim/load/keys/instance_keys.hpp"
#include "sim/load/keys/key_table.hpp"
#include "sim/load/keys/lint_keys.hpp"
#include "sim/load/keys/min_max_keys.hpp"
#include "sim/model/recording.hpp"
#include "sim/model/vocabulary.hpp"

// The keys of `expect` and `record`.
namespace ticksim::key_table {

inline constexpr auto kExpectationKeys = joined(
    std::to_array<KeySpec>({
        list({"order", ValueShape::Text, "These tick in this order, and the order is guaranteed."}),
        list({"tick", ValueShape::Text, "The ticks that the other keys speak of."}),
        list({"actors", ValueShape::Text, "The actors that alive speaks of."}),
        list({"mesh", ValueShape::Text, "The mesh whose final state the other keys give."}),
        {"frame", ValueShape::FrameOrTime, "The one frame to look at."},
        {"time", ValueShape::Time, "Looks at the first frame that starts at this time or later."},
        {"from", ValueShape::FrameOrTime, "Looks only at frames from this frame or time on."},
        {"to", ValueShape::FrameOrTime,
         "Looks only at frames up to this one, or before this time."},
        {"for", ValueShape::FrameOrTime,
         "In place of to: looks at so many frames, or for so long."},
        list({"variants", ValueShape::Text,
              "Holds only in the variants that these names or patterns match."}),
        {"allow_luck", ValueShape::Boolean,
         "Accepts an order or a latency that is not guaranteed."},
        list({"frames", ValueShape::FrameOrTime, "It ticks on exactly these frames."}),
        of(kCountRangeSection, {"count", ValueShape::Whole, "It ticks so many times in all."}),
        list(of(Section::Range,
                {"never", ValueShape::FrameOrTime, "It ticks on none of these frames."})),
        {"max_per_frame", ValueShape::Whole, "It ticks, and at most so often in one frame."},
        choice(kWords<Step>,
               {"group", ValueShape::Word, "It ticks in this group or step.", "TickGroup"}),
        of(kDtRangeSection, {"dt", ValueShape::Time, "It ticks with this delta."}),
        {"position", ValueShape::Whole,
         "Its place in the frame, from 1, or from the end if negative."},
        {"enabled", ValueShape::Boolean, "Whether its tick is enabled."},
        {"interval", ValueShape::Time, "The interval that it has.", "TickInterval"},
        of(kCountRangeSection, {"alive", ValueShape::Whole, "So many of the actors are alive."}),
    }),
    kMeshExpectationKeys, kLintExpectationKeys);

inline constexpr auto kRecordKeys = std::to_array<KeySpec>({
    list({"ticks", ValueShape::Text, "Writes only the ticks that these match."}),
    list(of(Section::Range, {"frames", ValueShape::FrameOrTime, "Writes only these frames."})),
    choice(kWords<Detail>, {"detail", ValueShape::Word,
                            "full; folded, which loses nothing; digest, a hash of each list; or "
                            "summary, a line for each "
                            "declaration."}),
});

}  // namespace ticksim::key_table
