#include "sim/judge/verdict.hpp"

#include <utility>

#include "sim/expect/expectations.hpp"

namespace ticksim {

RunReport judge(const Scenario& scenario, RunOptions options) {
    Expectations expectations(scenario, options.luck.is_shuffled());
    options.observers.push_back(&expectations);
    Run run(scenario, std::move(options));
    run.finish();
    return {run.warnings().in_file_order(), expectations.failures(), expectations.failure_frames()};
}

}  // namespace ticksim
