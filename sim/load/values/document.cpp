// Reads a scenario's own file and the files that it names, and traces errors to their causes.
#include <algorithm>
#include <cassert>
#include <map>
#include <set>

#include "sim/base/paths.hpp"
#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"
#include "sim/load/values/value.hpp"
#include "sim/load/yaml/text_faults.hpp"
#include "sim/load/yaml/yaml_tree.hpp"

namespace ticksim {
namespace {

// A parser gives up some way past the real cause, so any fault in the text up to there is likelier.
std::vector<Diagnostic> explain_syntax_error(const Diagnostic& error, const SourceText& source) {
    const std::size_t error_line = source.line_number(error.place);
    std::vector<Diagnostic> causes;
    bool is_explained = false;
    for (const TextFault& fault : find_text_faults(source.file_at(error.place))) {
        const std::size_t line = source.line_number(fault.error.place);
        if (!fault.may_be_meant || line == error_line || line + 1 == error_line) {
            causes.push_back(fault.error);
            is_explained = is_explained || line <= error_line;
        }
    }
    if (!is_explained) {
        causes.insert(causes.begin(), reword_syntax_error(error, source));
    }
    return causes;
}

// A character that may be meant is to blame only inside the word that is complained of.
bool is_cause_of(const TextFault& fault, const Diagnostic& error, const SourceText& source) {
    const std::size_t word = index_of(source.written_at(error.place));
    const std::size_t odd = index_of(fault.error.place);
    return !fault.may_be_meant ||
           (word <= odd &&
            source.line_from(error.place).substr(0, odd - word).find_first_of(",]}") == npos);
}

// Where the text parsed, a fault in it stands in for the errors on its line.
std::vector<Diagnostic> explain_errors(const std::vector<Diagnostic>& errors,
                                       const Document& document) {
    const SourceText& source = document.source;
    const auto line_of = [&](SourceOffset place) {
        return std::pair(source.file_at(place).start, source.line_number(place));
    };
    std::set<SourceOffset> searched;
    std::map<std::pair<SourceOffset, std::size_t>, TextFault> faults;
    for (const Diagnostic& error : errors) {
        const SourceFile file = source.file_at(error.place);
        // A table of instances is not YAML, and may well hold tabs and lone quotes.
        if (document.tree.has_parsed(file) && searched.insert(file.start).second) {
            for (const TextFault& fault : find_text_faults(file)) {
                faults.emplace(line_of(fault.error.place), fault);
            }
        }
    }
    Diagnostics explained;
    for (const Diagnostic& error : errors) {
        if (error.severity != Severity::Error) {
            continue;
        }
        const auto fault = faults.find(line_of(error.place));
        const bool is_caused = fault != faults.end() && is_cause_of(fault->second, error, source);
        const Diagnostic& cause = is_caused ? fault->second.error : error;
        explained.error(cause.place, cause.message, cause.help);
    }
    std::vector<Diagnostic> sorted = explained.in_file_order();
    std::ranges::stable_sort(
        sorted, {}, [&](const Diagnostic& error) { return source.written_at(error.place); });
    return sorted;
}

// Paths are only joined and compared here. LoadOptions::read_file is what looks at a disk.
// `path` as the file `from` means it: ("levels/a.yaml", "..\\b.yaml") gives "levels/../b.yaml".
std::string path_beside(std::string_view from, std::string path) {
    std::ranges::replace(path, '\\', '/');  // A scenario from Windows must load anywhere.
    return is_network_path(path_from(path))
               ? path
               : shown(path_from(from).parent_path() / path_from(path));
}

}  // namespace

std::vector<Diagnostic> read_document(std::string_view bytes, const LoadOptions& options,
                                      Scenario& scenario,
                                      const std::function<void(const Value& root)>& read) {
    SourceText& source = scenario.source;
    YamlTree tree(limits::kValues);
    Diagnostics diagnostics;
    FilesRead files;
    Timeline timeline{scenario.clock};
    VariantNames variants;
    std::vector<ClassToSpawn> spawned_classes;
    std::set<std::pair<SourceOffset, std::string>> errors_in_classes;
    const Document document{
        tree,  source,   diagnostics, scenario.load_findings, options,
        files, timeline, variants,    spawned_classes,        errors_in_classes};
    try {
        files.bytes.spend(bytes.size(), SourceOffset{});
        source = SourceText(decode_text(bytes));
        const YamlNode root = tree.parse({source.text()});
        read(Value(document, "scenario",
                   root.kind == YamlNode::Kind::Empty ? SourceOffset{} : root.place, &root));
    } catch (const SyntaxError& error) {
        return explain_syntax_error(error.diagnostic(), source);
    } catch (const ErrorAlreadyReported&) {
        assert(diagnostics.error_count() > 0);
    } catch (const ScenarioError& error) {
        const Diagnostic last = error.diagnostic();
        diagnostics.error(last.place, last.message, last.help);
    }
    return diagnostics.error_count() == 0 ? diagnostics.in_file_order()
                                          : explain_errors(diagnostics.in_file_order(), document);
}

std::string simplified_path(std::string_view path) { return shown(normalised(path_from(path))); }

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
        path_beside(naming == files.paths.end() ? document.options.path : naming->second,
                    std::string(*written));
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
