#include "cli/system/platform.hpp"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cerrno>
#else
#include <unistd.h>

#include <csignal>
#endif

namespace ticksim::cli {

#ifdef _WIN32

std::vector<std::string> start_process(int /*argc*/, char** /*argv*/) {
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    SetConsoleOutputCP(CP_UTF8);
    for (const DWORD stream : {STD_OUTPUT_HANDLE, STD_ERROR_HANDLE}) {
        if (DWORD mode = 0; GetConsoleMode(GetStdHandle(stream), &mode) != 0) {
            SetConsoleMode(GetStdHandle(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
        }
    }
    // The narrow arguments are in the legacy code page, which cannot hold every path.
    int count = 0;
    wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
    std::vector<std::string> arguments;
    for (int i = 0; i < count; ++i) {
        const std::u8string text = std::filesystem::path(wide[i]).u8string();
        arguments.emplace_back(text.begin(), text.end());
    }
    LocalFree(wide);
    return arguments;
}

bool is_terminal(std::FILE* stream) { return _isatty(_fileno(stream)) != 0; }

std::FILE* open_file(const std::filesystem::path& path, const std::string& mode) {
    if (mode != "wbx") {
        return _wfopen(path.c_str(), std::wstring(mode.begin(), mode.end()).c_str());
    }
    // The older of Windows' C libraries does not know the x.
    const int descriptor = _wopen(path.c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, 0600);
    return descriptor < 0 ? nullptr : _fdopen(descriptor, "wb");
}

bool is_device_path(const std::filesystem::path& path) {
    return _wcsicmp(path.c_str(), L"nul") == 0 || path.native().starts_with(LR"(\\.\)");
}

bool flush_to_disk(std::FILE* file) { return _commit(_fileno(file)) == 0; }

bool replace_file(const std::filesystem::path& from, const std::filesystem::path& to) {
    errno = EACCES;
    return MoveFileExW(from.c_str(), to.c_str(),
                       MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0;
}

#else

std::vector<std::string> start_process(int argc, char** argv) {
    // A closed pipe or a size limit then fails the write, which is reported, and kills nothing.
    for (const int signal : {SIGPIPE, SIGXFSZ}) {
        static_cast<void>(std::signal(signal, SIG_IGN));
    }
    return {argv, argv + argc};
}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

std::FILE* open_file(const std::filesystem::path& path, const std::string& mode) {
    return std::fopen(path.c_str(), mode.c_str());
}

bool is_device_path(const std::filesystem::path& path) {
    const std::string& name = path.native();
    return name.starts_with("/dev/std") || name.starts_with("/dev/fd/") ||
           name.starts_with("/proc/");
}

bool flush_to_disk(std::FILE* file) { return fsync(fileno(file)) == 0; }

bool replace_file(const std::filesystem::path& from, const std::filesystem::path& to) {
    return std::rename(from.c_str(), to.c_str()) == 0;
}

#endif

}  // namespace ticksim::cli
