#include "sim/api/ticksim.hpp"

#include <cmath>

#include "sim/base/diagnostics.hpp"
#include "sim/base/text.hpp"
#include "sim/judge/verdict.hpp"
#include "sim/load/load.hpp"
#include "sim/load/values/variants.hpp"
#include "sim/trace/golden.hpp"

namespace ticksim::api {
namespace {

LoadOptions options_for(const LoadSettings& settings, std::vector<Note>& errors) {
    LoadOptions options{.path = settings.path, .fps = settings.fps};
    if (settings.read_file) {
        options.read_file = [&settings](const std::string& path) {
            std::optional<std::string> bytes = settings.read_file(path);
            return bytes ? FileContent{.bytes = std::move(*bytes)}
                         : FileContent{.failure = "there is no such file"};
        };
    }
    if (!settings.variant.empty()) {
        options.variant = settings.variant;
    }
    if (settings.fps && !(*settings.fps > 0 && std::isfinite(*settings.fps))) {
        errors.push_back({.message = "the setting fps must be a number above 0"});
    }
    if (!settings.engine.empty()) {
        Parsed<EngineVersion> version = parse_engine_version(settings.engine);
        options.engine = version.value;
        if (!version.value) {
            errors.push_back({.message = "the setting engine must be a version, such as 5.6",
                              .help = std::move(version.help)});
        }
    }
    return options;
}

}  // namespace

struct Loaded::State {
    LoadResult loaded;
    std::vector<Note> errors;

    State(std::string_view bytes, const LoadSettings& settings) {
        const LoadOptions options = options_for(settings, errors);
        if (!errors.empty()) {
            return;
        }
        loaded = load_scenario(bytes, options);
        if (!loaded.is_valid) {
            add_notes(loaded.diagnostics, errors);
        }
        if (!loaded.is_valid && errors.empty()) {
            errors.push_back(
                {1, 1, "this file holds only classes", "load a scenario that includes it"});
        }
    }

    void add_notes(const std::vector<Diagnostic>& diagnostics, std::vector<Note>& notes) const {
        for (const Diagnostic& diagnostic : diagnostics) {
            const Message message = locate(diagnostic, loaded.scenario.source, kOwnFile);
            const Position position = message.position.value_or(Position{});
            notes.push_back({position.line, position.column,
                             message.file == kOwnFile
                                 ? message.text
                                 : fmt::format("in {}: {}", message.file, message.text),
                             message.help});
        }
    }

    static constexpr const char* kOwnFile = "the scenario";
};

Loaded::Loaded(std::string_view bytes) : Loaded(bytes, {}) {}

Loaded::Loaded(std::string_view bytes, const LoadSettings& settings)
    : state_(std::make_shared<const State>(bytes, settings)) {}

std::vector<std::string> Loaded::variants() const { return state_->loaded.variants; }

std::vector<Note> Loaded::errors() const { return state_->errors; }

Outcome Loaded::run() const {
    Outcome outcome{.errors = errors()};
    if (!outcome.errors.empty()) {
        return outcome;
    }
    try {
        StringSink sink;
        Run run(state_->loaded.scenario);
        const auto trace = make_trace_observer(run.scenario(), sink);
        const RunReport report = judge(run.watch(*trace));
        outcome.trace = std::move(sink.text);
        for (const Finding& finding : report.findings) {
            state_->add_notes(
                {{finding.severity, finding.place,
                  fmt::format("{} [{}]", finding.message, word_for(finding.code)), finding.help}},
                outcome.warnings);
        }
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
