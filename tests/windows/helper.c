/* Plays the part of other Windows programs for wine_test.py.
 *   helper hold FILE MILLISECONDS COMMAND   runs COMMAND, holding FILE open for so long, as a virus scanner does
 *   helper console COMMAND                  runs COMMAND, and exits 0 if the console's code page is then as it was
 */
#include <stdlib.h>
#include <windows.h>

static HANDLE start(wchar_t* command) {
    STARTUPINFOW startup = {.cb = sizeof startup};
    PROCESS_INFORMATION process;
    if (!CreateProcessW(NULL, command, NULL, NULL, TRUE, 0, NULL, NULL, &startup, &process)) {
        exit(100);
    }
    return process.hProcess;
}

static int wait_for(HANDLE process) {
    DWORD status = 0;
    WaitForSingleObject(process, INFINITE);
    GetExitCodeProcess(process, &status);
    return (int)status;
}

int wmain(int argc, wchar_t** argv) {
    if (argc == 3) {
        const UINT korean = 949;
        if (!SetConsoleOutputCP(korean) || wait_for(start(argv[2])) != 0) {
            return 101;
        }
        return GetConsoleOutputCP() == korean ? 0 : 1;
    }
    const HANDLE file = CreateFileW(argv[2], GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        return 102;
    }
    const HANDLE process = start(argv[4]);
    /* The time counts from when the new file appears beside it, however slowly the program starts. */
    WIN32_FIND_DATAW found;
    while (FindFirstFileW(L".ticksim-*", &found) == INVALID_HANDLE_VALUE && WaitForSingleObject(process, 5) != 0) {
    }
    WaitForSingleObject(process, (DWORD)_wtoi(argv[3]));
    CloseHandle(file);
    return wait_for(process);
}
