#pragma once

#include <array>

#include "sim/load/keys/key_table.hpp"

// The keys of `expect` and `record`.
namespace ticksim::key_table {

inline constexpr auto kExpectationKeys = std::to_array<KeySpec>({
    list({"order", Shape::Text, "These tick in this order, and the order is guaranteed."}),
    list({"tick", Shape::Text, "The ticks that the other keys speak of."}),
    list({"actors", Shape::Text, "The actors that alive speaks of."}),
    list({"mesh", Shape::Text, "The mesh whose final state the other keys give."}),
    {"frame", Shape::Whole, "The one frame to look at."},
    {"allow_luck", Shape::Boolean, "Accepts an order that is not guaranteed."},
    list({"frames", Shape::Whole, "It ticks on exactly these frames."}),
    {"count", Shape::Whole, "It ticks so many times in all."},
    list(of(Section::Range, {"never", Shape::MappingOrWhole, "It ticks on none of these frames."})),
    {"max_per_frame", Shape::Whole, "It ticks at most so often in one frame."},
    {"group", Shape::Step, "It ticks in this group or step.", "TickGroup"},
    {"dt", Shape::Time, "It ticks with this delta."},
    {"position", Shape::Whole, "Its place in the frame, from 1, or from the end if negative."},
    {"enabled", Shape::Boolean, "Whether its tick is enabled."},
    {"interval", Shape::Time, "The interval that it has.", "TickInterval"},
    {"alive", Shape::Whole, "So many of the actors are alive."},
    list({"survivors", Shape::Whole, "The ids still drawn, or how many."}),
    list({"hidden", Shape::Whole, "The ids scaled to zero, or how many."}),
    list({"wrongly_removed", Shape::Whole,
          "The ids removed though nothing meant them, or how many."}),
    list({"missed", Shape::Whole, "The ids meant to go that survive, or how many."}),
    list({"solid_not_drawn", Shape::Whole, "The ids that collide but are not drawn, or how many."}),
    list({"drawn_not_solid", Shape::Whole,
          "The ids that are drawn but do not collide, or how many."}),
    list({"wrong_custom_data", Shape::Whole,
          "The survivors with another's custom data, or how many."}),
});

inline constexpr auto kRecordKeys = std::to_array<KeySpec>({
    list({"ticks", Shape::Text, "Writes only the ticks that these match."}),
    list(of(Section::Range, {"frames", Shape::MappingOrWhole, "Writes only these frames."})),
    {"detail", Shape::Detail, "full; folded, which loses nothing; or digest, a hash of each list."},
});

}  // namespace ticksim::key_table
