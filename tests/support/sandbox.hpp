#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace ticksim::test {

namespace fs = std::filesystem;

struct Result {
    int exit = 0;
    std::string out;
    std::string err;
};

std::string read_file(const fs::path& path);
fs::path source_dir();

// Those under a folder of the project, sorted. Throws if there is none.
std::vector<fs::path> yaml_files_in(const fs::path& folder);

// A new folder in which a test runs the real program. It is removed afterwards.
class Sandbox {
public:
    Sandbox();
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;
    ~Sandbox();

    fs::path path(const fs::path& name) const { return root_ / "work" / name; }
    void write(const fs::path& name, std::string_view text) const;
    std::string read(const fs::path& name) const { return read_file(path(name)); }
    bool has(const fs::path& name) const { return fs::exists(path(name)); }
    std::vector<std::string> files_in(const fs::path& folder) const;

    // A bash script, in which `ticksim` is the program under test.
    Result run(std::string_view script) const;

private:
    fs::path root_;
};

}  // namespace ticksim::test
