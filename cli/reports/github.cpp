#include "cli/reports/github.hpp"

#include "cli/system/console.hpp"
#include "cli/system/files.hpp"
#include "cli/system/platform.hpp"

namespace ticksim::cli {

std::string workspace_path(const std::string& file) {
    const fs::path workspace = path_from(environment_variable("GITHUB_WORKSPACE"));
    const fs::path path = path_from(file);
    if (std::error_code ignored; workspace.empty() || !fs::exists(path, ignored)) {
        return file;
    }
    const fs::path relative = real_path(path).lexically_relative(real_path(workspace));
    return relative.empty() || *relative.begin() == ".." ? file : shown(relative);
}

std::string workspace_annotation(Message message, std::vector<std::string> more_lines) {
    message.file = workspace_path(message.file);
    return github_annotation(message, std::move(more_lines));
}

}  // namespace ticksim::cli
