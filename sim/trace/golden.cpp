#include "sim/trace/golden.hpp"

#include "sim/trace/record_filter.hpp"
#include "sim/trace/writer.hpp"

namespace ticksim {
namespace {

class ComparingSink final : public ByteSink {
public:
    explicit ComparingSink(ByteSource& other) : other_(other) {}

    void write(std::string_view bytes) override {
        while (is_identical_ && !bytes.empty()) {
            rest_ = rest_.empty() ? other_.read() : rest_;
            const std::size_t length = std::min(bytes.size(), rest_.size());
            is_identical_ = length > 0 && bytes.substr(0, length) == rest_.substr(0, length);
            bytes.remove_prefix(length);
            rest_.remove_prefix(length);
        }
    }

    bool finish() { return is_identical_ && rest_.empty() && other_.read().empty(); }

private:
    ByteSource& other_;
    std::string_view rest_;
    bool is_identical_ = true;
};

// A run's trace, made as it is read. Going through the text rounds it just as the golden one was.
class LiveTrace final : public ByteSource {
public:
    LiveTrace(const Scenario& scenario, const RunOptions& options)
        : run_(scenario, options),
          writer_(scenario.names, scenario.record.detail, buffer_),
          filter_(scenario, writer_) {}

    std::string_view read() override {
        buffer_.text.clear();
        while (has_more_ && buffer_.text.empty()) {
            has_more_ = run_.advance(filter_);
        }
        return buffer_.text;
    }

    // The frame that was read last.
    FrameView& view() { return run_.view(); }

private:
    Run run_;
    StringSink buffer_;
    TraceWriter writer_;
    RecordFilter filter_;
    bool has_more_ = true;
};

}  // namespace

RunReport write_trace(const Scenario& scenario, ByteSink& sink, const RunOptions& options) {
    TraceWriter writer(scenario.names, scenario.record.detail, sink);
    RecordFilter filter(scenario, writer);
    return run_scenario(scenario, filter, options);
}

ByteComparison compare_bytes(const Scenario& scenario, ByteSource& golden) {
    ComparingSink sink(golden);
    RunReport report = write_trace(scenario, sink);
    return {std::move(report), sink.finish()};
}

TraceDiff diff_against(const Scenario& scenario, ByteSource& golden, bool ignore_luck) {
    LiveTrace live(scenario, {.note_all_reasons = ignore_luck});
    NameTable names;
    LuckTest is_luck;
    if (ignore_luck) {
        // So that a name read from either trace has the id that the scenario gave it.
        for (const std::string& name : scenario.names) {
            names.id_of(name);
        }
        is_luck = [&](const Frame& old_frame) {
            return live.view().guarantees().allows(old_frame.ticks);
        };
    }
    return diff_traces(golden, live, std::move(names), is_luck);
}

}  // namespace ticksim
