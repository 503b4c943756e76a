#pragma once

#include <memory>

#include "sim/judge/expect/judge.hpp"

namespace ticksim {

std::unique_ptr<Judge> make_judge(const Scenario& scenario, const ExpectLatency& claim);

}  // namespace ticksim
