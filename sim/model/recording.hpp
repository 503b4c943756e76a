#pragma once

#include <optional>
#include <vector>

#include "sim/model/event.hpp"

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

}  // namespace ticksim
