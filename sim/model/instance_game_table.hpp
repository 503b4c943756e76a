#pragma once

#include <cstdint>

#include "sim/base/enum_words.hpp"

namespace ticksim {

// What the game does to an array of its own, kept by instance index, when index i leaves the mesh:
// nothing, TArray::RemoveAt(i), or TArray::RemoveAtSwap(i).
enum class GameTable : std::uint8_t { Fixed, Shift, Swap };

constexpr Words<3> words_of(GameTable /*tag*/) { return {"fixed", "shift", "swap"}; }

}  // namespace ticksim
