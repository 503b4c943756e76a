#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "sim/base/diagnostics.hpp"
#include "tests/support/simulate.hpp"

namespace ticksim::test {

using FilesByPath = std::map<std::string, std::string>;

// Loads `yaml` as if it were levels/a.yaml, among `files`.
inline LoadResult load_among(const FilesByPath& files, std::string_view yaml,
                             LoadOptions options = {}) {
    options.path = "levels/a.yaml";
    options.read_file = [&](const std::string& path) {
        const auto file =
            files.find(std::filesystem::path(path).lexically_normal().generic_string());
        return file == files.end() ? FileContent{.failure = "no such file"}
                                   : FileContent{file->second};
    };
    return load_scenario(yaml, options);
}

// As the terminal shows them.
inline std::string messages_of(const LoadResult& loaded) {
    std::string text;
    for (const Diagnostic& diagnostic : loaded.diagnostics) {
        text += in_full(locate(diagnostic, loaded.scenario.source, "levels/a.yaml"), {});
    }
    return text;
}

// Matches what errors_of() gives if that is one error, which holds both texts.
inline auto is_one_error(const std::string& text, const std::string& more = {}) {
    return ElementsAre(AllOf(HasSubstr(text), HasSubstr(more)));
}

}  // namespace ticksim::test
