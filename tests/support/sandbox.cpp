#include "tests/support/sandbox.hpp"

#ifndef _WIN32
#include <sys/wait.h>
#endif

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "sim/base/text.hpp"

namespace ticksim::test {

std::string read_file(const fs::path& path) {
    const std::ifstream file(path, std::ios::binary);
    if (!file) {
        throw std::runtime_error("cannot read " + path.string());
    }
    std::ostringstream text;
    text << file.rdbuf();
    return text.str();
}

fs::path source_dir() { return TICKSIM_SOURCE_DIR; }

std::vector<fs::path> yaml_files_in(const fs::path& folder) {
    std::vector<fs::path> files;
    for (const auto& entry : fs::recursive_directory_iterator(source_dir() / folder)) {
        if (entry.path().extension() == ".yaml") {
            files.push_back(entry.path());
        }
    }
    if (files.empty()) {
        throw std::runtime_error("there is no YAML file in " + folder.string());
    }
    std::ranges::sort(files);
    return files;
}

Sandbox::~Sandbox() {
    std::error_code ignored;
    fs::remove_all(root_, ignored);
}

void Sandbox::write(const fs::path& name, std::string_view text) const {
    fs::create_directories(path(name).parent_path());
    std::ofstream(path(name), std::ios::binary) << text;
}

std::vector<std::string> Sandbox::files_in(const fs::path& folder) const {
    std::vector<std::string> names;
    for (const auto& entry : fs::recursive_directory_iterator(path(folder))) {
        if (!entry.is_directory()) {
            names.push_back(entry.path().lexically_relative(path(folder)).string());
        }
    }
    std::ranges::sort(names);
    return names;
}

#ifdef _WIN32

// CTest shows a test that says this as skipped.
Sandbox::Sandbox() { throw std::runtime_error("this test needs a POSIX shell"); }

Result Sandbox::run(std::string_view /*script*/) const { return {}; }

#else

Sandbox::Sandbox() {
    std::string name = (fs::temp_directory_path() / "ticksim-test-XXXXXX").string();
    if (mkdtemp(name.data()) == nullptr) {
        throw std::runtime_error("cannot make " + name);
    }
    root_ = name;
    fs::create_directory(root_ / "work");
    fs::create_directory(root_ / "bin");
    fs::create_symlink(TICKSIM_PROGRAM, root_ / "bin" / "ticksim");
}

Result Sandbox::run(std::string_view script) const {
    write("../script", script);
    const std::string root = fmt::format("'{}'", root_.string());
    const int status = std::system(
        fmt::format(
            "cd {}/work && PATH={}/bin:\"$PATH\" bash ../script </dev/null >../out 2>../err", root,
            root)
            .c_str());
    return {WEXITSTATUS(status), read("../out"), read("../err")};
}

#endif

}  // namespace ticksim::test
