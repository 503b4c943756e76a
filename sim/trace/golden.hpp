#pragma once

#include <optional>

#include "sim/trace/diff.hpp"
#include "sim/trace/writer.hpp"

// A scenario's run beside its golden file.
namespace ticksim {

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

// The thorough way, which reads the file and says what differs. With `ignore_luck`, it passes over
// the changes of order that luck allows. Throws TraceError.
TraceDiff diff_against(const Scenario& scenario, ByteSource& golden, bool ignore_luck);

// The line of the scenario that the first of these differences is about, if one is.
std::optional<SourceOffset> place_of_change(const Scenario& scenario, const TraceDiff& diff);

}  // namespace ticksim
