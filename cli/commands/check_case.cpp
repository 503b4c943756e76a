#include "cli/commands/check_case.hpp"

#include "cli/commands/pictures.hpp"
#include "cli/commands/scenario_file.hpp"
#include "cli/system/shell.hpp"
#include "sim/base/text.hpp"
#include "sim/run/shuffle.hpp"
#include "sim/trace/golden.hpp"
#include "sim/trace/reader.hpp"

namespace ticksim::cli {
namespace {

std::string update_command(const CheckCommand& command, const std::string& last_word) {
    std::vector<std::string> words{command.program, "check", "--update"};
    if (command.scenarios != CheckCommand{}.scenarios) {
        words.insert(words.end(), {"--scenarios", command.scenarios});
    }
    if (command.golden != CheckCommand{}.golden) {
        words.insert(words.end(), {"--golden", command.golden});
    }
    words.push_back(last_word);
    return shell_command(words);
}

void save_trace(const Scenario& scenario, const fs::path& path) {
    make_folder_for(path);
    OutputFile file(path);
    write_trace(scenario, file);
    file.commit();
}

// For a golden file whose bytes are not the run's. Returns whether an update should rewrite it.
bool compare_in_depth(const Scenario& scenario, const Case& checked, bool ignore_luck,
                      Outcome& outcome) {
    InputFile golden(checked.golden);
    const auto message_for = [&](const TraceError& error) {
        return Message{.file = golden.name(), .position = error.position(), .text = error.what()};
    };
    try {
        TraceDiff diff = diff_against(scenario, golden, ignore_luck);
        outcome.status = diff.lines.empty() ? Status::Passed : Status::Different;
        outcome.differences = std::move(diff.lines);
        return outcome.status == Status::Different || diff.detail_differs;
    } catch (const TraceVersionError& error) {
        throw Problem(message_for(error));
    } catch (const TraceError& error) {
        if (!error.is_from(golden)) {
            throw Problem(outcome.scenario,
                          fmt::format("its trace cannot be compared: {}", error.what()),
                          "make it smaller with 'record'");
        }
        outcome.status = Status::Damaged;
        outcome.errors.push_back(message_for(error));
        return true;
    }
}

void check_scenario(const ScenarioFile& file, const Case& checked, const CheckCommand& command,
                    Outcome& outcome) {
    const Scenario& scenario = file.loaded.scenario;
    const bool has_golden = fs::exists(checked.golden);
    std::optional<InputFile> golden;
    StringSource nothing("");
    const auto [report, is_identical] = compare_bytes(
        scenario, has_golden ? static_cast<ByteSource&>(golden.emplace(checked.golden)) : nothing);
    golden.reset();
    outcome.warnings = file.warnings(report.warnings);
    outcome.failed_expectations =
        file.locate_all(report.failed_expectations.empty() && command.shuffles > 0
                            ? try_shuffles(scenario, command.shuffles)
                            : report.failed_expectations);

    outcome.status = has_golden ? Status::Passed : Status::Missing;
    const bool is_stale =
        !has_golden ||
        (!is_identical && compare_in_depth(scenario, checked, command.ignore_luck, outcome));
    if (!outcome.failed_expectations.empty()) {
        outcome.status = std::max(outcome.status, Status::Failed);
    } else if (is_stale && command.update) {
        save_trace(scenario, checked.golden);
        outcome.status = Status::Updated;
        outcome.errors.clear();
    } else if (outcome.status != Status::Passed) {
        outcome.accept_command = update_command(command, outcome.scenario);
    }
    if (command.actual && is_stale && exit_for(outcome.status) != Exit::Success) {
        save_trace(scenario, path_from(*command.actual) / checked.relative_golden);
    }
    if (command.report && exit_for(outcome.status) != Exit::Success) {
        const fs::path path =
            (path_from(*command.report) / checked.relative_golden).replace_extension(".html");
        make_folder_for(path);
        OutputFile page(path);
        write_failure_page(file, checked.golden, outcome, page);
        page.commit();
    }
}

void judge(const Case& checked, const CheckCommand& command, Outcome& outcome) {
    if (!checked.scenario) {
        if (command.prune) {
            fs::remove(checked.golden);
        }
        outcome.status = command.prune ? Status::Pruned : Status::Obsolete;
        outcome.accept_command = command.prune ? "" : update_command(command, "--prune");
        return;
    }
    if (checked.rival) {
        throw Problem(outcome.scenario,
                      fmt::format("this scenario and {} would share the golden file {}",
                                  shown(*checked.rival), outcome.golden),
                      "rename one of the two");
    }
    if (fs::is_other(*checked.scenario) || fs::is_other(checked.golden)) {
        throw Problem(outcome.scenario, "it or its golden file is a pipe or a device, not a file");
    }
    const ScenarioFile file(*checked.scenario);
    if (file.loaded.is_valid) {
        file.run([&] { check_scenario(file, checked, command, outcome); });
    } else {
        outcome.status = Status::Error;
        outcome.errors = file.locate_all(file.loaded.diagnostics);
    }
}

}  // namespace

Outcome check_case(const Case& checked, const CheckCommand& command) {
    Outcome outcome{.scenario = shown(checked.scenario.value_or("")),
                    .golden = shown(checked.golden)};
    try {
        judge(checked, command, outcome);
    } catch (const std::exception&) {
        outcome.status = Status::Error;
        outcome.errors.push_back(current_problem(outcome.name()));
    }
    return outcome;
}

}  // namespace ticksim::cli
