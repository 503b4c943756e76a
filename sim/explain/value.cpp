#include "sim/explain/explain.hpp"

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

// "2 frames", "up to 12 frames", "1 to 3 frames".
std::string describe_frame_range(FrameNumber least, FrameNumber most) {
    if (least == most) {
        return counted(most, "frame");
    }
    return least == 0 ? "up to " + counted(most, "frame")
                      : fmt::format("{} to {} frames", least, most);
}

// The fewest and the most frames that one reader lost, and the first read that lost the most.
struct LagRange {
    FrameNumber least = 0;
    FrameNumber most = 0;
    std::optional<StampedRead> worst;
    bool has_read_in_pause = false;

    void add(const StampedRead& read, bool is_paused) {
        if (is_paused) {
            has_read_in_pause = true;
            return;
        }
        const FrameNumber lag = read.frames_lost();
        least = worst ? std::min(least, lag) : lag;
        if (!worst || lag > most) {
            most = lag;
            worst = read;
        }
    }
};

// The value asked about, or one that it is made from, with all that the run shows of it.
struct ValueSource {
    ValueId value{};
    std::vector<ObjectId> readers;      // Those that the answer speaks of.
    std::optional<LatencyMeter> meter;  // Of the value asked about, behind this one.
    std::map<ObjectId, LagRange> reads;
};

class ValueExplainer {
public:
    // `ended` is a run that kept the ids of all its actors, and `accesses` has them all.
    ValueExplainer(const Run& ended, const AccessIndex& accesses, ValueId value,
                   std::optional<FrameNumber> frame)
        : scenario_(ended.scenario()),
          run_(ended.loaded()),
          accesses_(accesses),
          value_(value),
          frame_(frame) {
        find_sources();
    }

    Explanation explain() {
        measure();
        describe_writers();
        for (const ValueSource& source : sources_) {
            if (source.value != value_ && target_of(source).last_written > 0) {
                describe_latency(source);
            }
        }
        describe_paths();
        describe_readers();
        return std::move(lines_);
    }

private:
    // One read or write for each line of the scenario, with the number of actors that share that
    // line: 100 bullets give "Bullet_0" and 100. If no bullet is spawned, it gives "Bullet_*" and
    // 0.
    std::vector<std::pair<Access, std::size_t>> one_of_each_line(
        std::span<const Access> accesses) const {
        std::vector<std::pair<Access, std::size_t>> firsts;
        std::map<SourceOffset, std::size_t> index;
        for (const Access& access : accesses) {
            const auto [entry, is_new] = index.try_emplace(access.place, firsts.size());
            if (is_new) {
                firsts.emplace_back(access, 0);
            }
            auto& [first, count] = firsts[entry->second];
            const bool is_of_template = scenario_.names[access.tick].find('*') != npos ||
                                        accesses_.name_of(access.value).find('*') != npos;
            if (!is_of_template && (count++ == 0 || accesses_.lasting_name_of(access.value) <
                                                        accesses_.lasting_name_of(first.value))) {
                first = access;
            }
        }
        return firsts;
    }

    ValueChoice only(ValueId value) const { return {{value}, {accesses_.name_of(value)}}; }
    std::string name_of(ValueId value) const { return in_quotes(accesses_.name_of(value)); }
    bool is_asked_about(FrameNumber frame) const { return frame_.value_or(frame) == frame; }
    static std::string and_alike(std::size_t count) {
        return count > 1 ? fmt::format("; {} alike", with_commas(count)) : "";
    }

    std::span<const Access> reads_before(const Access& write) const {
        return write.at_begin_play ? accesses_.at_begin_play(write.tick, false)
                                   : accesses_.reads_of(write.tick);
    }

    ValueSource* source_of(ValueId value) {
        const auto found = std::ranges::find(sources_, value, &ValueSource::value);
        return found == sources_.end() ? nullptr : &*found;
    }

    // Breadth first, so that if there are too many it is the furthest that are left out.
    void find_sources() {
        sources_.push_back({value_});
        for (const auto& [read, count] : one_of_each_line(accesses_.reads_from(value_))) {
            sources_.front().readers.push_back(read.tick);
        }
        for (std::size_t next = 0; next < sources_.size(); ++next) {
            for (const auto& [write, writers] :
                 one_of_each_line(accesses_.writes_to(sources_[next].value))) {
                for (const auto& [read, values] : one_of_each_line(reads_before(write))) {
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
        run_.record_all_reasons().world().keep_all();
        for (ValueSource& source : sources_) {
            source.meter.emplace(run_.scenario(), accesses_, only(source.value), only(value_),
                                 LatencyOptions{.may_stamp_itself = true, .only_frame = frame_});
            source.meter->tracker().watch(source.value, source.readers,
                                          [this, &source](const StampedRead& read) {
                                              if (read.write && is_asked_about(read.frame)) {
                                                  source.reads[read.reader].add(read, is_paused_);
                                              }
                                          });
        }
        for (FrameNumber frame = 1; frame <= frame_.value_or(scenario_.frames) && run_.advance();
             ++frame) {
            is_paused_ = run_.view().frame().paused;
            for (ValueSource& source : sources_) {
                source.meter->on_frame(run_.view(), run_.world());
            }
            if (target_of(sources_.front()).last_written == frame && is_asked_about(frame)) {
                frames_written_.add(frame);
            }
        }
    }

    const LatencyMeter::Target& target_of(const ValueSource& source) const {
        return source.meter->target(value_);
    }

    std::string writers_of(ValueId value) const {
        std::vector<std::string> writers;
        for (const auto& [write, count] : one_of_each_line(accesses_.writes_to(value))) {
            writers.push_back(fmt::format("{} ({}{})", user_of(scenario_, write),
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

    // The greatest age that it gives is the least `max_frames` with which a `latency` holds.
    void describe_latency(const ValueSource& source) {
        const std::string from = name_of(source.value);
        if (!target_of(source).newest) {
            lines_.push_back(fmt::format("  no write of {} {} it", from,
                                         frame_ ? "has reached" : "ever reaches"));
            return;
        }
        const Ages& ages = target_of(source).ages();
        if (!ages.has_any()) {
            lines_.push_back(fmt::format("  it is not judged against {} in {} frame", from,
                                         frame_ ? "this" : "any"));
        }
        if (ages.oldest) {
            lines_.push_back(fmt::format("  it is {} behind {}: {}",
                                         describe_frame_range(ages.least, ages.oldest->latency()),
                                         from, describe_route(scenario_, *ages.oldest)));
        }
        if (ages.frames_unreached > (ages.oldest ? ages.oldest->latency() : 0)) {
            lines_.push_back(fmt::format("  it is {} behind {} in {}, before any write reaches it",
                                         counted(ages.frames_unreached, "frame"), from,
                                         scenario_.clock.describe(ages.last_frame_unreached)));
        }
    }

    // "Camera reads 'location' (line 4): 1 frame lost, because ...".
    std::string describe_read(const Access& read, std::size_t count) {
        const std::string start =
            fmt::format("{} reads {} ({}{})", user_of(scenario_, read), name_of(read.value),
                        scenario_.source.describe_line(read.place), and_alike(count));
        ValueSource* source = source_of(read.value);
        if (source == nullptr) {
            return start + ", which is not followed further";
        }
        const LagRange lag = read.at_begin_play ? LagRange{} : source->reads[read.tick];
        if (!lag.worst) {
            if (accesses_.writes_to(read.value).empty()) {
                return start + ", which nothing writes";
            }
            if (lag.has_read_in_pause) {
                return start + " in a pause, which does not count";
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
            describe_frame_range(lag.least, lag.most),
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
            for (const auto& [write, writers] : one_of_each_line(accesses_.writes_to(value))) {
                for (const auto& [read, values] : one_of_each_line(reads_before(write))) {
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
        const auto reads = one_of_each_line(accesses_.reads_from(value_));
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
    Run run_;  // Plays the same again, to measure.
    const AccessIndex& accesses_;
    ValueId value_;
    std::optional<FrameNumber> frame_;
    std::deque<ValueSource> sources_;  // The value asked about is the first.
    bool is_paused_ = false;           // The frame that is being measured.
    FrameSet frames_written_;
    Explanation lines_;
};

}  // namespace

Explanation explain_value(const Scenario& scenario, std::string_view name,
                          std::optional<FrameNumber> frame) {
    Run run(scenario);
    run.world().keep_all();
    std::vector<ActorId> spawned;
    while (!scenario.open_accesses.empty() && run.advance()) {
        for (const ObjectId id : run.frame().spawned_ids) {
            if (run.scenario().ticks[id].kind == ObjectKind::Actor) {
                spawned.push_back(*run.scenario().ticks[id].actor);
            }
        }
    }
    AccessIndex accesses(run.scenario());
    accesses.add_all_copies(spawned);
    const std::optional<ValueId> value = accesses.find(name);
    if (!value) {
        return {fmt::format("No actor that reads or writes {} is spawned.", in_quotes(name))};
    }
    return ValueExplainer(run, accesses, *value, frame).explain();
}

}  // namespace ticksim
