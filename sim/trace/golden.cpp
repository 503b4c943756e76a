#include "sim/trace/golden.hpp"

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/trace/diff/luck_judge.hpp"
#include "sim/trace/record_filter.hpp"
#include "sim/trace/summary/summarize.hpp"
#include "sim/trace/summary/summary_json.hpp"
#include "sim/trace/writer.hpp"

namespace ticksim {
namespace {

class TraceObserver final : public Observer {
public:
    TraceObserver(const Scenario& scenario, ByteSink& sink)
        : writer_(scenario.names, scenario.record.detail, sink), filter_(scenario, writer_) {}

    void on_frame(Run& run) override { filter_.on_frame(run); }
    void on_end(Run& run) override { filter_.on_end(run); }

private:
    TraceWriter writer_;
    RecordFilter filter_;
};

class SummaryWriter final : public Observer {
public:
    SummaryWriter(const Scenario& scenario, ByteSink& sink)
        : summary_(make_summary_observer(scenario)), sink_(sink) {}

    void on_start(Run& run) override { summary_->on_start(run); }
    bool before_frame(FrameNumber frame) override { return summary_->before_frame(frame); }
    void on_frame(Run& run) override { summary_->on_frame(run); }
    void on_end(Run& run) override {
        summary_->on_end(run);
        const RunSummary whole = summary_->take();
        write_summary(whole.summary, whole.names, sink_);
    }

private:
    std::unique_ptr<SummaryObserver> summary_;
    ByteSink& sink_;
};

// A run's trace, made a frame at a time as it is read. Going through the text rounds its seconds
// just as the golden file's were rounded.
class LiveTrace final : public ByteSource, private FrameSink {
public:
    LiveTrace(const Scenario& scenario, LuckJudge* luck)
        : luck_(luck),
          writer_(scenario.names, scenario.record.detail, buffer_),
          filter_(scenario, *this),
          run_(scenario, {.observers = {&filter_}, .note_all_reasons = luck != nullptr}) {}

    std::string_view read() override {
        buffer_.text.clear();
        while (has_more_ && buffer_.text.empty()) {
            recorded_ = nullptr;
            has_more_ = run_.advance();
            if (has_more_ && luck_ != nullptr) {
                luck_->show(run_.view(), recorded_);
            }
        }
        return buffer_.text;
    }

private:
    void on_frame(const Frame& frame) override {
        recorded_ = &frame;
        writer_.on_frame(frame);
    }
    void on_end(const std::vector<MeshState>& meshes) override { writer_.on_end(meshes); }

    LuckJudge* luck_;
    StringSink buffer_;
    TraceWriter writer_;
    RecordFilter filter_;
    Run run_;
    const Frame* recorded_ = nullptr;
    bool has_more_ = true;
};

// The first tick with this name, or with this name once its number is a '*'.
std::optional<TickId> tick_called(const Scenario& scenario, const std::string& name) {
    const bool is_of_copies = name.find('*') != npos;
    for (const TickId id : scenario.names.ids()) {
        if (is_of_copies ? name_of_all_copies(scenario.names[id]) == name
                         : scenario.names[id] == name) {
            return id;
        }
    }
    return std::nullopt;
}

std::optional<SourceOffset> place_of_event(const Scenario& scenario, Action action,
                                           std::optional<TickId> target) {
    for (const Event& event : scenario.events) {
        const auto names_target = [&](const Binding& binding) {
            return !target ||
                   std::ranges::count(scenario.matches[binding.targets], *target, &Match::id) > 0;
        };
        if (event.action == action && std::ranges::any_of(event.bindings, names_target)) {
            return event.place;
        }
    }
    return std::nullopt;
}

std::optional<SourceOffset> place_of_thing(const Scenario& scenario, const ChangedThing& thing) {
    if (thing.change == Change::Delta) {
        return scenario.clock.place_of_delta(1);
    }
    const std::optional<TickId> id = tick_called(scenario, thing.name);
    if (thing.change == Change::Event && (id || thing.name.empty())) {
        const auto action = static_cast<Action>(thing.variant % kWords<Action>.size());
        if (const auto place = place_of_event(scenario, action, id)) {
            return place;
        }
    }
    if (!id) {
        return std::nullopt;
    }
    const TickDeclaration& tick = scenario.ticks[*id];
    const bool is_of_interval = (thing.change == Change::TickCount || thing.change == Change::Dt) &&
                                tick.interval_place != SourceOffset{};
    return is_of_interval ? tick.interval_place : tick.place;
}

}  // namespace

std::unique_ptr<Observer> make_trace_observer(const Scenario& scenario, ByteSink& sink) {
    if (scenario.record.detail == Detail::Summary) {
        return std::make_unique<SummaryWriter>(scenario, sink);
    }
    return std::make_unique<TraceObserver>(scenario, sink);
}

void write_trace(const Scenario& scenario, ByteSink& sink, Luck luck) {
    const std::unique_ptr<Observer> trace = make_trace_observer(scenario, sink);
    Run(scenario, {.observers = {trace.get()}, .luck = luck}).finish();
}

void ComparingSink::write(std::string_view bytes) {
    while (is_identical_ && !bytes.empty()) {
        rest_ = rest_.empty() ? other_.read() : rest_;
        const std::size_t length = std::min(bytes.size(), rest_.size());
        is_identical_ = length > 0 && bytes.substr(0, length) == rest_.substr(0, length);
        bytes.remove_prefix(length);
        rest_.remove_prefix(length);
    }
}

TraceDiff diff_against(const Scenario& scenario, ByteSource& golden, bool ignore_luck) {
    if (scenario.record.detail == Detail::Summary) {
        StringSink written;
        write_trace(scenario, written);
        StringSource summary(written.text);
        return diff_traces(golden, summary, nullptr, &scenario);
    }
    LuckJudge judge(scenario);
    LuckJudge* luck = ignore_luck ? &judge : nullptr;
    LiveTrace live(scenario, luck);
    return diff_traces(golden, live, luck, &scenario);
}

std::optional<SourceOffset> place_of_change(const Scenario& scenario, const TraceDiff& diff) {
    for (const ChangedThing& thing : diff.things) {
        if (const std::optional<SourceOffset> place = place_of_thing(scenario, thing)) {
            return place;
        }
    }
    return std::nullopt;
}

}  // namespace ticksim
