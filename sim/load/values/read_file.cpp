#include "sim/load/values/read_file.hpp"

#include "sim/base/paths.hpp"
#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"
#include "sim/load/yaml/decode.hpp"

namespace ticksim {

std::optional<SourceFile> read_named_file(const Value& path) {
    const std::optional<std::string_view> written = path.text();
    if (!written) {
        return std::nullopt;
    }
    enforce(limits::kReferenceBytes, written->size(), path.place());
    if (trimmed(*written).empty() || written->find_first_of({"\0\a\b\t\n\v\f\r\x1B", 9}) != npos) {
        return path.refuse("the path of a file",
                           "inside double quotes a backslash starts an escape, so write /");
    }
    const Document& document = path.document();
    FilesRead& files = document.files;
    const auto naming = files.paths.find(document.source.file_at(path.place()).start);
    const std::string joined =
        path_beside(naming == files.paths.end() ? document.options.path : naming->second, *written);
    if (simplified_path(joined) == simplified_path(document.options.path)) {
        return SourceFile{document.source.text()};
    }
    if (const auto known = files.by_path.find(joined); known != files.by_path.end()) {
        return known->second;
    }

    const std::string shown = simplified_path(joined);
    const FileContent content =
        document.options.read_file
            ? document.options.read_file(joined)
            : FileContent{.failure = "this scenario was loaded without a way to read files"};
    if (!content.failure.empty()) {
        path.error(fmt::format("cannot read {}: {}", in_quotes(shown), content.failure),
                   "a path is relative to the file in which it is written");
        return std::nullopt;
    }
    // A file that is reached by a second path has been read again, so it counts again.
    files.bytes.spend(content.bytes.size(), path.place());
    const auto [entry, is_new] =
        files.by_identity.try_emplace(content.identity.empty() ? shown : content.identity);
    if (is_new) {
        entry->second = document.source.add_file(shown, decode_text(content.bytes));
        files.paths[entry->second.start] = joined;
    }
    return files.by_path[joined] = entry->second;
}

}  // namespace ticksim
