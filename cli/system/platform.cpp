#include "cli/system/platform.hpp"

#include <cerrno>
#include <system_error>

#include "cli/system/files.hpp"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <shellapi.h>

#include <algorithm>
#include <cstdlib>
#else
#include <unistd.h>

#include <csignal>
#endif

namespace ticksim::cli {

#ifdef _WIN32

namespace {

// The console belongs to the shell, which expects to get it back as it was.
struct ConsoleState {
    UINT code_page = GetConsoleOutputCP();
    DWORD output_mode = 0;
    DWORD error_mode = 0;
    bool has_output = GetConsoleMode(GetStdHandle(STD_OUTPUT_HANDLE), &output_mode) != 0;
    bool has_error = GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &error_mode) != 0;

    void apply(UINT page, DWORD added_mode) const {
        SetConsoleOutputCP(page);
        if (has_output) {
            SetConsoleMode(GetStdHandle(STD_OUTPUT_HANDLE), output_mode | added_mode);
        }
        if (has_error) {
            SetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), error_mode | added_mode);
        }
    }
};

const ConsoleState kConsoleAtStart;

void restore_console() {
    std::fflush(nullptr);
    kConsoleAtStart.apply(kConsoleAtStart.code_page, 0);
}

BOOL WINAPI restore_console_on_ctrl_c(DWORD /*signal*/) {
    kConsoleAtStart.apply(kConsoleAtStart.code_page, 0);
    return FALSE;  // Windows then ends the process.
}

// A double click gives the program a console of its own, which closes when it ends.
bool has_console_to_itself() {
    DWORD process = 0;
    return GetConsoleProcessList(&process, 1) == 1 && is_terminal(stdin) && is_terminal(stdout);
}

void wait_before_the_window_closes() {
    std::fputs(
        "\r\nticksim simulates Unreal Engine's tick order. It is a command-line program: open\r\n"
        "PowerShell or cmd in its folder, and type  .\\ticksim --help\r\n\r\n"
        "Press Enter to close this window.",
        stdout);
    std::fflush(stdout);
    static_cast<void>(std::getchar());
}

// The narrow arguments that main() gets are in the legacy code page, which cannot hold every path.
std::vector<std::wstring> wide_arguments() {
    // CommandLineToArgvW would cut a program's name such as C:\"Program Files"\ticksim.exe in two.
    std::wstring program;
    const wchar_t* rest = GetCommandLineW();
    for (bool is_quoted = false; *rest != 0 && (is_quoted || *rest > L' '); ++rest) {
        if (*rest == L'"') {
            is_quoted = !is_quoted;
        } else {
            program += *rest;
        }
    }
    int count = 0;
    wchar_t** const words = CommandLineToArgvW((L"ticksim" + std::wstring(rest)).c_str(), &count);
    std::vector<std::wstring> arguments(words, words + count);
    LocalFree(words);
    arguments.at(0) = program;
    return arguments;
}

// \\?\C:\x is C:\x. The program's manifest makes that prefix needless for a long path.
std::wstring without_long_path_prefix(const std::wstring& name) {
    if (name.starts_with(LR"(\\?\UNC\)")) {
        return L'\\' + name.substr(7);
    }
    return name.starts_with(LR"(\\?\)") ? name.substr(4) : name;
}

bool has_wildcard(const fs::path& path) {
    return path.native().find_first_of(L"*?") != std::wstring::npos;
}

// `scenarios\*` and `*.yaml` are paths. `Enemy_*` and `Hero.*` name things in a scenario, even if
// a file happens to match them.
bool is_pattern_of_paths(const fs::path& argument) {
    return has_wildcard(argument.relative_path()) && !argument.native().starts_with(L'-') &&
           (argument.has_parent_path() ||
            (argument.has_extension() && !has_wildcard(argument.extension())));
}

void add_matches(const fs::path& folder, const fs::path& pattern, std::vector<fs::path>& matches) {
    WIN32_FIND_DATAW found;
    const HANDLE search = FindFirstFileW((folder / pattern).c_str(), &found);
    if (search == INVALID_HANDLE_VALUE) {
        return;
    }
    do {
        if (found.cFileName[0] != L'.') {
            matches.push_back(folder / found.cFileName);
        }
    } while (FindNextFileW(search, &found) != 0);
    FindClose(search);
}

// As a POSIX shell does it: sorted, without hidden files, and unchanged if nothing matches.
std::vector<fs::path> expand_wildcards(const fs::path& pattern) {
    // A network path's server is no folder, and cannot be asked whether it exists.
    fs::path start = pattern;
    while (has_wildcard(start.relative_path())) {
        start = start.parent_path();
    }
    std::vector<fs::path> paths{start};
    for (const fs::path& part : start.empty() ? pattern : pattern.lexically_relative(start)) {
        std::vector<fs::path> longer;
        for (const fs::path& folder : paths) {
            if (has_wildcard(part)) {
                add_matches(folder, part, longer);
            } else if (std::error_code ignored; fs::exists(folder / part, ignored)) {
                longer.push_back(folder / part);
            }
        }
        paths = std::move(longer);
    }
    std::ranges::sort(paths);
    return paths.empty() ? std::vector{pattern} : paths;
}

// With no access asked for, this opens folders too, and gets in nobody's way.
HANDLE open_handle(const fs::path& path, DWORD access, DWORD sharing) {
    return CreateFileW(path.c_str(), access, sharing, nullptr, OPEN_EXISTING,
                       FILE_FLAG_BACKUP_SEMANTICS, nullptr);
}

// Windows reports a move onto an open file as "access denied", as it does a lack of rights.
bool is_held_by_another_program(const fs::path& path) {
    const HANDLE file = open_handle(path, DELETE, 0);
    if (file == INVALID_HANDLE_VALUE) {
        return GetLastError() == ERROR_SHARING_VIOLATION;
    }
    CloseHandle(file);
    return false;
}

// Empty if there is no such file or folder.
fs::path path_on_disk(const fs::path& path) {
    const HANDLE file =
        open_handle(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE);
    if (file == INVALID_HANDLE_VALUE) {
        return {};
    }
    constexpr DWORD kLongestPath = 32'768;
    std::wstring name(kLongestPath, L'\0');
    name.resize(GetFinalPathNameByHandleW(file, name.data(), kLongestPath, 0));
    CloseHandle(file);
    return without_long_path_prefix(name);
}

}  // namespace

std::vector<std::string> start_process(int /*argc*/, char** /*argv*/) {
    _setmode(_fileno(stdin), _O_BINARY);
    // Without a buffer the C library sends a console one byte at a time, which breaks UTF-8 apart.
    for (std::FILE* stream : {stdout, stderr}) {
        _setmode(_fileno(stream), _O_BINARY);
        std::setvbuf(stream, nullptr, _IOFBF, std::size_t{1} << 14U);
    }
    kConsoleAtStart.apply(CP_UTF8, ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    std::atexit(restore_console);
    SetConsoleCtrlHandler(restore_console_on_ctrl_c, TRUE);

    std::vector<std::string> arguments;
    for (const std::wstring& typed : wide_arguments()) {
        const std::wstring argument = without_long_path_prefix(typed);
        for (const fs::path& path : is_pattern_of_paths(argument)
                                        ? expand_wildcards(argument)
                                        : std::vector{fs::path(argument)}) {
            const std::u8string text = path.u8string();
            arguments.emplace_back(text.begin(), text.end());
        }
    }
    if (arguments.size() == 1 && has_console_to_itself()) {
        std::atexit(wait_before_the_window_closes);
    }
    return arguments;
}

// _isatty() would also say yes to NUL.
bool is_terminal(std::FILE* stream) {
    DWORD mode = 0;
    return GetConsoleMode(reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream))), &mode) != 0;
}

std::FILE* open_file(const fs::path& path, const std::string& mode) {
    if (mode != "wbx") {
        return _wfopen(path.c_str(), std::wstring(mode.begin(), mode.end()).c_str());
    }
    // The older of Windows' C libraries does not know the x.
    const int descriptor = _wopen(path.c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, 0600);
    return descriptor < 0 ? nullptr : _fdopen(descriptor, "wb");
}

bool is_device_path(const fs::path& path) {
    return _wcsicmp(path.c_str(), L"nul") == 0 || path.native().starts_with(LR"(\\.\)");
}

fs::path real_path(const fs::path& path) {
    const fs::path whole = absolute_path(path);
    for (fs::path start = whole; start.has_relative_path(); start = start.parent_path()) {
        if (const fs::path found = path_on_disk(start); !found.empty()) {
            const fs::path rest = whole.lexically_relative(start);
            return rest == "." ? found : found / rest;
        }
    }
    const fs::path root = path_on_disk(whole.root_path());
    return root.empty() ? whole : root / whole.relative_path();
}

bool flush_to_disk(std::FILE* file) { return _commit(_fileno(file)) == 0; }

// A virus scanner or an indexer opens each new file for a moment, so this tries for two seconds.
bool replace_file(const fs::path& from, const fs::path& to) {
    constexpr int kAttempts = 40;
    constexpr DWORD kMillisecondsBetween = 50;
    for (int attempt = 1;; ++attempt) {
        if (MoveFileExW(from.c_str(), to.c_str(),
                        MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0) {
            return true;
        }
        const DWORD error = GetLastError();
        if (error != ERROR_ACCESS_DENIED && error != ERROR_SHARING_VIOLATION) {
            const std::error_condition cause =
                std::system_category().default_error_condition(static_cast<int>(error));
            errno = cause.category() == std::generic_category() ? cause.value() : EIO;
            return false;
        }
        if (attempt == kAttempts) {
            const bool is_held = is_held_by_another_program(to) || is_held_by_another_program(from);
            errno = is_held ? EBUSY : EACCES;
            return false;
        }
        Sleep(kMillisecondsBetween);
    }
}

std::string last_system_error() {
    return errno == EBUSY ? "another program has it open" : std::generic_category().message(errno);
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

std::FILE* open_file(const fs::path& path, const std::string& mode) {
    return std::fopen(path.c_str(), mode.c_str());
}

bool is_device_path(const fs::path& path) {
    const std::string& name = path.native();
    return name.starts_with("/dev/std") || name.starts_with("/dev/fd/") ||
           name.starts_with("/proc/");
}

fs::path real_path(const fs::path& path) { return fs::weakly_canonical(fs::absolute(path)); }

bool flush_to_disk(std::FILE* file) { return fsync(fileno(file)) == 0; }

bool replace_file(const fs::path& from, const fs::path& to) {
    return std::rename(from.c_str(), to.c_str()) == 0;
}

std::string last_system_error() { return std::generic_category().message(errno); }

#endif

}  // namespace ticksim::cli
