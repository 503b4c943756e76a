#include "cli/commands.hpp"

namespace ticksim::cli {

Exit ImportCommand::execute() const { throw Problem("ticksim", "not built yet"); }

}  // namespace ticksim::cli
