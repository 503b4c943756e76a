#include "sim/trace/record_filter.hpp"

namespace ticksim {

RecordFilter::RecordFilter(const Scenario& scenario, FrameSink& next)
    : record_(scenario.record), next_(next), is_recorded_(scenario.ticks.size()) {
    for (const Match match : scenario.matches[record_.ticks.value_or(Slice<Match>{})]) {
        is_recorded_[match.id] = true;
    }
}

bool RecordFilter::is_recorded(FrameNumber frame) {
    if (!record_.frames) {
        return true;
    }
    const std::vector<FrameRange>& ranges = *record_.frames;
    while (next_range_ < ranges.size() && ranges[next_range_].to < frame) {
        ++next_range_;
    }
    return next_range_ < ranges.size() && ranges[next_range_].contains(frame);
}

void RecordFilter::on_frame(const Frame& frame) {
    if (!is_recorded(frame.number)) {
        return;
    }
    if (!record_.ticks) {
        next_.on_frame(frame);
        return;
    }
    narrowed_ = frame;
    narrowed_.ticks.clear();
    auto event = narrowed_.events.begin();
    for (std::size_t place = 0; place <= frame.ticks.size(); ++place) {
        for (; event != narrowed_.events.end() && event->ticks_before == place; ++event) {
            event->ticks_before = static_cast<std::uint32_t>(narrowed_.ticks.size());
        }
        if (place < frame.ticks.size() && is_recorded_[frame.ticks[place].tick]) {
            narrowed_.ticks.push_back(frame.ticks[place]);
        }
    }
    next_.on_frame(narrowed_);
}

}  // namespace ticksim
