#include "sim/load/load.hpp"

#include <algorithm>
#include <map>

#include "sim/load/read/read_scenario.hpp"
#include "sim/load/yaml/decode.hpp"
#include "sim/load/yaml/text_faults.hpp"
#include "sim/model/limits.hpp"

namespace ticksim {
namespace {

// A parser gives up some way past the real cause, so any fault in the text up to there is likelier.
std::vector<Diagnostic> explain_syntax_error(const Diagnostic& error, const SourceText& source) {
    const std::size_t error_line = source.line_number(error.place);
    std::vector<Diagnostic> causes;
    bool is_explained = false;
    for (const TextFault& fault : find_text_faults(source)) {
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
    const std::size_t word = index_of(error.place);
    const std::size_t odd = index_of(fault.error.place);
    return !fault.may_be_meant ||
           (word <= odd &&
            source.text().substr(word, odd - word).find_first_of(",]}") == std::string_view::npos);
}

// Where the text parsed, a fault in it stands in for the errors on its line.
std::vector<Diagnostic> explain_errors(const std::vector<Diagnostic>& errors,
                                       const SourceText& source) {
    std::map<std::size_t, TextFault> faults;
    for (const TextFault& fault : find_text_faults(source)) {
        faults.emplace(source.line_number(fault.error.place), fault);
    }
    Diagnostics explained;
    for (const Diagnostic& error : errors) {
        if (error.severity != Severity::Error) {
            continue;
        }
        const auto fault = faults.find(source.line_number(error.place));
        const bool is_caused = fault != faults.end() && is_cause_of(fault->second, error, source);
        const Diagnostic& cause = is_caused ? fault->second.error : error;
        explained.error(cause.place, cause.message, cause.help);
    }
    return explained.in_file_order();
}

}  // namespace

LoadResult load_scenario(std::string_view bytes, const LoadOptions& options) {
    LoadResult result;
    SourceText& source = result.scenario.source;
    Diagnostics diagnostics;
    FilesRead files;
    Timeline timeline;
    VariantNames variants;
    try {
        files.bytes.spend(bytes.size(), SourceOffset{});
        source = SourceText(decode_text(bytes));
        YamlTree tree = parse_yaml(source.text());
        read_scenario({tree, source, diagnostics, options, files, timeline, variants},
                      result.scenario);
    } catch (const SyntaxError& error) {
        result.diagnostics = explain_syntax_error(error.diagnostic(), source);
        return result;
    } catch (const ScenarioError& error) {
        const Diagnostic last = error.diagnostic();
        diagnostics.error(last.place, last.message, last.help);
    }
    result.is_valid = diagnostics.error_count() == 0;
    result.diagnostics = result.is_valid ? diagnostics.in_file_order()
                                         : explain_errors(diagnostics.in_file_order(), source);
    return result;
}

}  // namespace ticksim
