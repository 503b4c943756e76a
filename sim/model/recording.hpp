#pragma once

#include <optional>
#include <vector>

#include "sim/model/event.hpp"

namespace ticksim {

enum class Detail : std::uint8_t { Full, Folded, Digest };

constexpr Words<3> words_of(Detail /*tag*/) { return {"full", "folded", "digest"}; }

// What a trace holds of a run. Expectations see all of it regardless.
struct Recording {
    std::optional<Slice<Match>> ticks;
    std::optional<std::vector<FrameRange>> frames;  // Ascending by their first frame.
    Detail detail = Detail::Full;
};

}  // namespace ticksim
