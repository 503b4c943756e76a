// A step that rests on luck guarantees nothing (T11).
//
// What is planned at the start of a frame has its step whatever the ticks then do. But a late
// function gets its step from the tick that enabled or spawned it, and a delay from the order of
// its start and its owner's tick. If Trigger starts Door:Wait and is not ordered against Door, the
// delay resumes in Door's tick or in Latent, as luck has it.
#pragma once

#include "sim/engine/world/world.hpp"
#include "sim/order/event_reach.hpp"
#include "sim/order/guarantees.hpp"

namespace ticksim {

// Call it after Guarantees::read() of the same frame. If the frame has uncertain steps, it has the
// guarantees read again with those.
void allow_for_uncertain_steps(const Frame& frame, const World& world, SpawnPools& pools,
                               Guarantees& guarantees);

}  // namespace ticksim
