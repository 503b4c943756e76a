#include "sim/trace/record_filter.hpp"

namespace ticksim {

IdVector<TickId, bool> recorded_ticks(const Scenario& scenario) {
    IdVector<TickId, bool> is_recorded(scenario.ticks.size(), !scenario.record.ticks);
    for (const Match match : scenario.matches[scenario.record.ticks.value_or(Slice<Match>{})]) {
        is_recorded[match.id] = true;
    }
    return is_recorded;
}

RecordFilter::RecordFilter(const Scenario& scenario, FrameSink& next)
    : record_(scenario.record), next_(next), is_recorded_(recorded_ticks(scenario)) {}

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

void RecordFilter::on_frame(Run& run) {
    const Frame& frame = run.frame();
    if (!is_recorded(frame.number)) {
        renamed_unseen_.insert(frame.renamed.begin(), frame.renamed.end());
        return;
    }
    if (!record_.ticks && renamed_unseen_.empty()) {
        next_.on_frame(frame);
        return;
    }
    narrowed_ = frame;
    narrowed_.renamed.insert(narrowed_.renamed.end(), renamed_unseen_.begin(),
                             renamed_unseen_.end());
    renamed_unseen_.clear();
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
    if (record_.narrows_events) {
        // What is done to the whole world, such as a pause, concerns everything in it.
        std::erase_if(narrowed_.events, [this](const EventRecord& other) {
            return other.target && !is_recorded_[*other.target] &&
                   !(other.by && is_recorded_[*other.by]);
        });
    }
    next_.on_frame(narrowed_);
}

}  // namespace ticksim
