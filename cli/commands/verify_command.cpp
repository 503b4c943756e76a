#include "cli/commands/commands.hpp"
#include "cli/commands/log_file.hpp"
#include "cli/commands/scenario_file.hpp"
#include "cli/system/console.hpp"
#include "sim/tools/verify/verify.hpp"

namespace ticksim::cli {

Exit VerifyCommand::execute() const {
    if (file == "-" && log == "-") {
        throw Problem("ticksim",
                      "only one of the scenario and the log can come from standard input");
    }
    const ScenarioFile scenario(path_from(file));
    if (!scenario.loaded.is_valid) {
        print_messages(scenario.locate_all(scenario.loaded.diagnostics));
        return Exit::Trouble;
    }
    LogFile capture(path_from(log));
    const enginelog::VerifyReport report = capture.read([&](ByteSource& bytes) {
        return scenario.run([&] { return verify_capture(scenario.loaded.scenario, bytes); });
    });
    print(enginelog::describe(report, capture.input.name(), strict));
    print_messages(scenario.warnings({}));
    capture.print_warnings(report.warnings);
    return report.passes(strict) ? Exit::Success : Exit::Difference;
}

}  // namespace ticksim::cli
