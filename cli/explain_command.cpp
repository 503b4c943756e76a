#include "cli/commands.hpp"

namespace ticksim::cli {

Exit ExplainCommand::execute() const { throw Problem("ticksim", "not built yet"); }

}  // namespace ticksim::cli
