#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <vector>

// All that differs between POSIX and Windows.
namespace ticksim::cli {

#ifdef _WIN32
inline constexpr bool kIsWindows = true;
#else
inline constexpr bool kIsWindows = false;
#endif

// Sets up the standard streams for bytes, and returns the arguments in UTF-8. Windows' shells leave
// wildcards to the program, so there it also expands those in paths.
std::vector<std::string> start_process(int argc, char** argv);

bool is_terminal(std::FILE* stream);
std::FILE* open_file(const std::filesystem::path& path, const std::string& mode);

// Whether the path names one of the process's own streams or another device, whatever is behind it.
bool is_device_path(const std::filesystem::path& path);

// The one spelling of a path, by which two can be compared: absolute, with links followed and, on
// Windows, in the letter case that is on the disk. Its last parts need not exist.
std::filesystem::path real_path(const std::filesystem::path& path);

// Each says whether it worked, and sets errno if not.
bool flush_to_disk(std::FILE* file);
bool replace_file(const std::filesystem::path& from, const std::filesystem::path& to);

// What errno stands for, in words.
std::string last_system_error();

}  // namespace ticksim::cli
