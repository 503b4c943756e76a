#include "cli/commands.hpp"

namespace ticksim::cli {

Exit VerifyCommand::execute() const { throw Problem("ticksim", "not built yet"); }

}  // namespace ticksim::cli
