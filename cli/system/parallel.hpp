#pragma once

#include <cstddef>
#include <functional>

namespace ticksim::cli {

// Calls `work` for 0 to count - 1 on `threads` threads (0: one for each core), and `deliver` for
// each in ascending order once its work is done, never two at once. `work` must not throw. If
// `deliver` does, no further work starts, and the exception comes out here.
void for_each_in_parallel(std::size_t count, unsigned threads,
                          const std::function<void(std::size_t)>& work,
                          const std::function<void(std::size_t)>& deliver);

}  // namespace ticksim::cli
