#include "sim/api/ticksim.hpp"

#include "sim/base/text.hpp"
#include "sim/load/load.hpp"
#include "sim/trace/golden.hpp"
#include "sim/trace/json_cursor.hpp"

namespace ticksim::api {

struct Loaded::State {
    LoadResult loaded;

    void add_notes(const std::vector<Diagnostic>& diagnostics, std::vector<Note>& notes) const {
        for (const Diagnostic& diagnostic : diagnostics) {
            const Position position = loaded.scenario.source.position(diagnostic.place);
            notes.push_back({position.line, position.column, diagnostic.message, diagnostic.help});
        }
    }
};

Loaded::Loaded(std::string_view bytes)
    : state_(std::make_shared<const State>(State{load_scenario(bytes)})) {}

std::vector<Note> Loaded::errors() const {
    std::vector<Note> notes;
    if (!state_->loaded.is_valid) {
        state_->add_notes(state_->loaded.diagnostics, notes);
    }
    return notes;
}

Outcome Loaded::run() const {
    Outcome outcome{.errors = errors()};
    if (!outcome.errors.empty()) {
        return outcome;
    }
    state_->add_notes(state_->loaded.diagnostics, outcome.warnings);
    try {
        StringSink sink;
        const RunReport report = write_trace(state_->loaded.scenario, sink);
        outcome.trace = std::move(sink.text);
        state_->add_notes(report.warnings, outcome.warnings);
        state_->add_notes(report.failed_expectations, outcome.failed_expectations);
    } catch (const ScenarioError& error) {
        state_->add_notes({error.diagnostic()}, outcome.errors);
    }
    return outcome;
}

Comparison compare(std::string_view golden_trace, std::string_view new_trace) {
    StringSource before(golden_trace);
    StringSource after(new_trace);
    try {
        return {.differences = diff_traces(before, after).lines};
    } catch (const TraceError& error) {
        return {.error = Note{
                    error.position().line,
                    error.position().column,
                    fmt::format("{}{}", error.is_from(before) ? "golden trace: " : "new trace: ",
                                error.what()),
                    {}}};
    }
}

}  // namespace ticksim::api
