#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <vector>

// All that differs between POSIX and Windows.
namespace ticksim::cli {

// Sets up the standard streams for bytes, and returns the arguments in UTF-8.
std::vector<std::string> start_process(int argc, char** argv);

bool is_terminal(std::FILE* stream);
std::FILE* open_file(const std::filesystem::path& path, const std::string& mode);

// Whether the path names one of the process's own streams or another device, whatever is behind it.
bool is_device_path(const std::filesystem::path& path);

// Each says whether it worked, and sets errno if not.
bool flush_to_disk(std::FILE* file);
bool replace_file(const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace ticksim::cli
