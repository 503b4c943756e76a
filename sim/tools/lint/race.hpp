#pragma once

#include <set>

#include "sim/order/order_advice.hpp"
#include "sim/tools/lint/findings.hpp"

namespace ticksim {

// The example that a `stale-read` or an `order-by-luck` is told by.
struct Race {
    TickId subject{};  // The reader, or the later writer.
    TickId writer{};
    ValueId thing{};
    bool subject_writes = false;
    std::set<TickId> writers;  // All that the subject should follow, `writer` among them.
    FrameNumber frame = 0;
    OrderAdvice advice;
};

// `shared_frames` is how many frames the subject's line ticked in along with a writer.
void put_into_words(const Scenario& scenario, const Race& race, FrameNumber shared_frames,
                    LintFinding& finding);

}  // namespace ticksim
