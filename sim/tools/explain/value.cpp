#include "sim/tools/explain/value.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <set>
#include <utility>

#include "sim/base/text.hpp"
#include "sim/order/latency.hpp"
#include "sim/run/run.hpp"

namespace ticksim {
namespace {

constexpr std::size_t kMostSources = 40;
constexpr std::size_t kMostLinksShown = 80;
constexpr std::size_t kDeepestIndent = 12;

// The fewest and the most frames that something was late by, and the first case of the most.
template <class Case>
struct LagRange {
    FrameNumber least = 0;
    FrameNumber most = 0;
    std::optional<Case> worst;

    void add(FrameNumber lag, const Case& each) {
        least = worst ? std::min(least, lag) : lag;
        if (!worst || lag > most) {
            most = lag;
            worst = each;
        }
    }

    // "2 frames", "up to 12 frames", "1 to 3 frames".
    std::string describe() const {
        if (least == most) {
            return counted(most, "frame");
        }
        return least == 0 ? "up to " + counted(most, "frame")
                          : fmt::format("{} to {} frames", least, most);
    }
};

// The value asked about, or one that it is made from, with all that the run shows of it.
struct ValueSource {
    ValueId value{};
    std::vector<TickId> readers;  // Those that the answer speaks of.
    std::optional<LatencyTracker> tracker;
    LagRange<LatencySample> latency;  // Of the value asked about, behind this one.
    std::map<TickId, LagRange<StampedRead>> reads;
};

// Copies of an actor share their lines, so one access of each line stands for the rest.
std::vector<std::pair<Access, std::size_t>> one_of_each_line(std::span<const Access> accesses,
                                                             bool writes) {
    std::vector<std::pair<Access, std::size_t>> firsts;  // Each with the number of its like.
    std::map<SourceOffset, std::size_t> index;
    for (const Access& access : accesses) {
        if (access.writes == writes) {
            const auto [entry, is_new] = index.try_emplace(access.place, firsts.size());
            if (is_new) {
                firsts.emplace_back(access, 0);
            }
            ++firsts[entry->second].second;
        }
    }
    return firsts;
}

class ValueExplainer {
public:
    ValueExplainer(const Scenario& scenario, ValueId value, std::optional<FrameNumber> frame)
        : scenario_(scenario), accesses_(scenario), value_(value), frame_(frame) {
        find_sources();
    }

    Explanation explain() {
        measure();
        describe_writers();
        describe_latencies();
        describe_paths();
        describe_readers();
        return std::move(lines_);
    }

private:
    std::string name_of(ValueId value) const { return in_quotes(scenario_.values[value]); }
    bool is_asked_about(FrameNumber frame) const { return frame_.value_or(frame) == frame; }
    static std::string and_alike(std::size_t count) {
        return count > 1 ? fmt::format("; {} alike", with_commas(count)) : "";
    }

    ValueSource* source_of(ValueId value) {
        const auto found = std::ranges::find(sources_, value, &ValueSource::value);
        return found == sources_.end() ? nullptr : &*found;
    }

    // Breadth first, so that if there are too many it is the furthest that are left out.
    void find_sources() {
        sources_.push_back({value_});
        for (const auto& [read, count] : one_of_each_line(accesses_.uses_of(value_), false)) {
            sources_.front().readers.push_back(read.tick);
        }
        for (std::size_t next = 0; next < sources_.size(); ++next) {
            for (const auto& [write, writers] :
                 one_of_each_line(accesses_.writes_to(sources_[next].value), true)) {
                for (const auto& [read, values] :
                     one_of_each_line(accesses_.reads_of(write.tick), false)) {
                    if (source_of(read.value) == nullptr && sources_.size() < kMostSources) {
                        sources_.push_back({read.value});
                    }
                    if (ValueSource* source = source_of(read.value)) {
                        source->readers.push_back(read.tick);
                    }
                }
            }
        }
    }

    void measure() {
        for (ValueSource& source : sources_) {
            source.tracker.emplace(accesses_, std::array{source.value}, std::array{value_}, false);
            source.tracker->watch(source.value, source.readers,
                                  [this, &source](const StampedRead& read) {
                                      if (read.write && is_asked_about(read.frame)) {
                                          source.reads[read.reader].add(read.frames_lost(), read);
                                      }
                                  });
        }
        Run run(scenario_, {.note_all_reasons = true});
        for (FrameNumber frame = 1; frame <= frame_.value_or(scenario_.frames) && run.advance();
             ++frame) {
            for (ValueSource& source : sources_) {
                for (const LatencySample& sample : source.tracker->on_frame(run.view())) {
                    if (sample.newest && is_asked_about(frame)) {
                        source.latency.add(sample.latency(), sample);
                        frames_written_.add(frame);
                    }
                }
            }
        }
    }

    std::string writers_of(ValueId value) const {
        std::vector<std::string> writers;
        for (const auto& [write, count] : one_of_each_line(accesses_.writes_to(value), true)) {
            writers.push_back(fmt::format("{} ({}{})", scenario_.names[write.tick],
                                          scenario_.source.describe_line(write.place),
                                          and_alike(count)));
        }
        return listed(writers);
    }

    void describe_writers() {
        const std::string writers = writers_of(value_);
        if (writers.empty()) {
            lines_.push_back(fmt::format("Nothing writes {}.", name_of(value_)));
        } else if (frames_written_.count() > 0) {
            lines_.push_back(fmt::format("{} is written by {} on {}.", name_of(value_), writers,
                                         frames_written_.describe()));
        } else {
            lines_.push_back(
                fmt::format("No tick writes {} in {}; it is left to {}.", name_of(value_),
                            frame_ ? scenario_.clock.describe(*frame_) : "any frame", writers));
        }
    }

    void describe_latencies() {
        for (const ValueSource& source : sources_) {
            if (source.value == value_ || frames_written_.count() == 0) {
                continue;
            }
            if (const std::optional<LatencySample>& worst = source.latency.worst) {
                lines_.push_back(fmt::format("  it is {} behind {}: {}", source.latency.describe(),
                                             name_of(source.value),
                                             describe_route(scenario_, *worst)));
            } else {
                lines_.push_back(fmt::format("  no write of {} {} it", name_of(source.value),
                                             frame_ ? "has reached" : "ever reaches"));
            }
        }
    }

    // "Camera reads 'location' (line 4): 1 frame lost, because ...".
    std::string describe_read(const Access& read, std::size_t count) {
        const std::string start =
            fmt::format("{} reads {} ({}{})", scenario_.names[read.tick], name_of(read.value),
                        scenario_.source.describe_line(read.place), and_alike(count));
        ValueSource* source = source_of(read.value);
        if (source == nullptr) {
            return start + ", which is not followed further";
        }
        const LagRange<StampedRead>& lag = source->reads[read.tick];
        if (!lag.worst) {
            if (accesses_.writes_to(read.value).empty()) {
                return start + ", which nothing writes";
            }
            return start + (frame_ ? ": not in this frame, or before any write"
                                   : ": never after a write of it");
        }
        if (lag.most == 0) {
            return fmt::format("{} from {}: no frame lost", start,
                               scenario_.names[lag.worst->write->writer]);
        }
        return fmt::format(
            "{} from {}: {} lost{}{}", start, scenario_.names[lag.worst->write->writer],
            lag.describe(),
            lag.least == lag.most
                ? ", "
                : fmt::format(", the most in {}, ", scenario_.clock.describe(lag.worst->frame)),
            describe_lag(scenario_, *lag.worst));
    }

    // A tree of the reads that go into the value, each above the reads that go into what it reads.
    void describe_paths() {
        struct Branch {
            Access read;
            std::size_t count = 1;
            std::size_t depth = 1;
        };
        std::vector<Branch> pending;
        std::set<ValueId> expanded;
        const auto expand = [&](ValueId value, std::size_t depth) {
            if (source_of(value) == nullptr || !expanded.insert(value).second) {
                return;
            }
            const auto first = std::ssize(pending);
            for (const auto& [write, writers] :
                 one_of_each_line(accesses_.writes_to(value), true)) {
                for (const auto& [read, values] :
                     one_of_each_line(accesses_.reads_of(write.tick), false)) {
                    if (read.value != value) {
                        pending.push_back({read, std::max(writers, values), depth});
                    }
                }
            }
            std::reverse(pending.begin() + first, pending.end());
        };
        expand(value_, 1);
        if (!pending.empty()) {
            lines_.insert(lines_.end(), {"", "The paths into it, from the last link back:"});
        }
        for (std::size_t shown = 0; !pending.empty() && shown < kMostLinksShown; ++shown) {
            const Branch branch = pending.back();
            pending.pop_back();
            lines_.push_back(std::string(2 * std::min(branch.depth, kDeepestIndent), ' ') +
                             describe_read(branch.read, branch.count) +
                             (branch.read.value == value_ ? "; this closes a loop" : ""));
            expand(branch.read.value, branch.depth + 1);
        }
        if (!pending.empty()) {
            lines_.emplace_back("  and more; ask about one of these values to go on from there");
        }
    }

    void describe_readers() {
        const auto reads = one_of_each_line(accesses_.uses_of(value_), false);
        if (!reads.empty()) {
            lines_.insert(lines_.end(), {"", "Its readers:"});
        }
        for (const auto& [read, count] :
             std::span(reads).first(std::min(reads.size(), kMostLinksShown))) {
            lines_.push_back("  " + describe_read(read, count));
        }
        if (reads.size() > kMostLinksShown) {
            lines_.push_back(fmt::format("  and {} more", reads.size() - kMostLinksShown));
        }
    }

    const Scenario& scenario_;
    AccessIndex accesses_;
    ValueId value_;
    std::optional<FrameNumber> frame_;
    std::deque<ValueSource> sources_;  // The value asked about is the first.
    FrameSet frames_written_;
    Explanation lines_;
};

}  // namespace

Explanation explain_value(const Scenario& scenario, ValueId value,
                          std::optional<FrameNumber> frame) {
    return ValueExplainer(scenario, value, frame).explain();
}

}  // namespace ticksim
