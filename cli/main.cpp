#include <array>

#include "cli/commands/commands.hpp"
#include "cli/system/console.hpp"
#include "cli/system/platform.hpp"

namespace ticksim::cli {
namespace {

constexpr const char* kFooter = R"(Examples:
  ticksim init
  ticksim run scenarios/first.yaml --format text
  ticksim check
  ticksim diff golden/first.json new.json
  ticksim schema > ticksim.schema.json

Exit status: 0 all is well; 1 a difference, a failed expectation or a finding; 2 it could not do the job.)";

Exit dispatch(std::vector<std::string> arguments) {
    CommandLine line(
        std::move(arguments),
        "Simulates Unreal Engine's tick order and instance removal, without the engine.",
        "ticksim " TICKSIM_VERSION, kFooter);
    for (const auto add_command :
         {add_run_command, add_check_command, add_diff_command, add_explain_command,
          add_lint_command, add_compare_command, add_import_command, add_verify_command,
          add_scan_command, add_init_command, add_schema_command}) {
        add_command(line);
    }
    return line.run();
}

}  // namespace
}  // namespace ticksim::cli

int main(int argc, char** argv) {
    using namespace ticksim::cli;
    try {
        return static_cast<int>(dispatch(start_process(argc, argv)));
    } catch (const InvalidScenario& invalid) {
        print_messages(invalid.errors());
    } catch (const PipeClosed&) {
        return static_cast<int>(Exit::Trouble);
    } catch (...) {
        print_messages(std::array{current_problem("ticksim")});
    }
    return static_cast<int>(Exit::Trouble);
}
