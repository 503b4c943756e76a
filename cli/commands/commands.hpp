#pragma once

#include "cli/system/command_line.hpp"

namespace ticksim::cli {

// Each adds one command and its options, and is defined in the file of the command's name.
// That of `schema` is beside `init`, which writes the schema too.
void add_run_command(CommandLine& line);
void add_check_command(CommandLine& line);
void add_diff_command(CommandLine& line);
void add_explain_command(CommandLine& line);
void add_lint_command(CommandLine& line);
void add_compare_command(CommandLine& line);
void add_import_command(CommandLine& line);
void add_verify_command(CommandLine& line);
void add_scan_command(CommandLine& line);
void add_init_command(CommandLine& line);
void add_schema_command(CommandLine& line);

}  // namespace ticksim::cli
