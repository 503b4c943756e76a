#pragma once

#include <memory>
#include <optional>

#include "sim/run/run.hpp"
#include "sim/trace/diff.hpp"

// A scenario's run as a trace, in the detail that its `record` asks for: written, or compared with
// a golden file. Frames stream through, so memory does not grow with the run.
namespace ticksim {

std::unique_ptr<Observer> make_trace_observer(const Scenario& scenario, ByteSink& sink);

// From a run that nothing else watches.
void write_trace(const Scenario& scenario, ByteSink& sink, Luck luck = {});

// The quick way, which settles a golden file that nobody has reformatted: a sink that compares
// what is written to it with the file's bytes.
class ComparingSink final : public ByteSink {
public:
    explicit ComparingSink(ByteSource& other) : other_(other) {}

    void write(std::string_view bytes) override;

    // Once all is written.
    bool is_identical() { return is_identical_ && rest_.empty() && other_.read().empty(); }

private:
    ByteSource& other_;
    std::string_view rest_;
    bool is_identical_ = true;
};

// The thorough way, which says what differs. Throws TraceError.
TraceDiff diff_against(const Scenario& scenario, ByteSource& golden, bool ignore_luck);

// The line of the scenario that the first of these differences is about, if one is.
std::optional<SourceOffset> place_of_change(const Scenario& scenario, const TraceDiff& diff);

}  // namespace ticksim
