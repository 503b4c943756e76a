#include "sim/load/load.hpp"

#include <algorithm>
#include <map>

#include "sim/load/decode.hpp"
#include "sim/load/read_scenario.hpp"
#include "sim/load/text_faults.hpp"

namespace ticksim {
namespace {

// A parser gives up some way past the real cause, so any fault in the text up to there is likelier.
std::vector<Diagnostic> explain_syntax_error(const Diagnostic& error, const SourceText& source) {
    std::vector<Diagnostic> faults = find_text_faults(source);
    if (faults.empty() ||
        source.line_number(faults.front().place) > source.line_number(error.place)) {
        return {reword_syntax_error(error, source)};
    }
    return faults;
}

// Where the text parsed, a fault in it stands in for the errors on its line.
std::vector<Diagnostic> explain_errors(const std::vector<Diagnostic>& errors,
                                       const SourceText& source) {
    std::map<std::size_t, Diagnostic> faults;
    for (const Diagnostic& fault : find_text_faults(source)) {
        faults.emplace(source.line_number(fault.place), fault);
    }
    Diagnostics explained;
    for (const Diagnostic& error : errors) {
        if (error.severity == Severity::Error) {
            const auto fault = faults.find(source.line_number(error.place));
            const Diagnostic& cause = fault == faults.end() ? error : fault->second;
            explained.error(cause.place, cause.message, cause.help);
        }
    }
    return explained.in_file_order();
}

}  // namespace

LoadResult load_scenario(std::string_view bytes) {
    LoadResult result;
    const SourceText& source = result.scenario.source;
    Diagnostics diagnostics;
    try {
        enforce(limits::kFileBytes, bytes.size(), Place{});
        result.scenario.source = SourceText(decode_text(bytes));
        const YamlTree tree = parse_yaml(source.text());
        read_scenario({tree, diagnostics}, result.scenario);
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
