#include "cli/pictures.hpp"

namespace ticksim::cli {

RunReport write_picture(const RunCommand&, const ScenarioFile&, const RunOptions&, ByteSink&) {
    throw Problem("ticksim", "not built yet");
}
void write_failure_page(const ScenarioFile&, const fs::path&, const Outcome&, ByteSink&) {
    throw Problem("ticksim", "not built yet");
}

}  // namespace ticksim::cli
