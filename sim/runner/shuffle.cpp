#include "sim/runner/shuffle.hpp"

namespace ticksim {

std::vector<Diagnostic> try_shuffles(const Scenario&, std::uint64_t) {
    throw std::logic_error("not built yet");
}

}  // namespace ticksim
