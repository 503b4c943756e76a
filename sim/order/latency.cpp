#include "sim/order/latency.hpp"

#include <algorithm>
#include <utility>

#include "sim/base/text.hpp"

namespace ticksim {
namespace {

// Frees a path link by link. Left to the destructors, a long one would overflow the stack.
void free_path(StampedWrite* write) {
    const std::unique_ptr<StampedWrite> owner(write);
    std::shared_ptr<StampedWrite> rest = std::move(owner->source.write);
    while (rest.use_count() == 1) {
        rest = std::exchange(rest->source.write, nullptr);
    }
}

// Of two with one stamp the shorter path wins, so that going round a loop never lengthens a path.
bool is_at_least_as_new(FrameNumber stamp, std::uint32_t links, const StampedWrite* other) {
    return other == nullptr || stamp > other->stamp ||
           (stamp == other->stamp && links <= other->links);
}

}  // namespace

FrameNumber StampedRead::frames_lost() const { return write ? clock - write->clock : 0; }

LatencyTracker::LatencyTracker(const AccessIndex& accesses, std::span<const ValueId> from,
                               std::span<const ValueId> to, bool allow_luck)
    : allow_luck_(allow_luck) {
    std::vector<ValueState*> pending;
    const auto state_of = [&](ValueId value) {
        const auto [entry, is_new] = values_.try_emplace(value, ValueState{.id = value});
        if (is_new) {
            pending.push_back(&entry->second);
        }
        return &entry->second;
    };
    for (const ValueId value : from) {
        state_of(value)->is_from = true;
    }
    for (const ValueId value : to) {
        state_of(value)->is_to = true;
    }
    // Only what leads to `to` is followed, so a frame costs no more than that part of the level.
    while (!pending.empty()) {
        ValueState* value = pending.back();
        pending.pop_back();
        for (const Access& write : accesses.writes_to(value->id)) {
            TickAccesses& tick = ticks_[write.tick];
            tick.writes.push_back(value);
            if (!value->is_from && tick.reads.empty()) {
                for (const Access& read : accesses.reads_of(write.tick)) {
                    tick.reads.push_back(state_of(read.value));
                }
            }
        }
    }
}

void LatencyTracker::watch(ValueId value, std::span<const TickId> readers,
                           std::function<void(const StampedRead&)> listener) {
    listener_ = std::move(listener);
    for (const TickId reader : readers) {
        ticks_[reader].watched = &values_.at(value);
    }
}

StampedRead LatencyTracker::read(const ValueState& value, std::uint32_t position,
                                 FrameView& view) const {
    const Frame& frame = view.frame();
    StampedRead seen{frame.ticks[position].tick, frame.number, clock_, LagCause::None,
                     value.at_frame_start};
    const auto counts = [&](TickId writer) {
        return allow_luck_ || writer == seen.reader ||
               view.guarantees().is_guaranteed(writer, seen.reader);
    };
    for (auto write = value.in_this_frame.rbegin(); write != value.in_this_frame.rend(); ++write) {
        if (is_at_least_as_new((*write)->stamp, (*write)->links, seen.write.get()) &&
            counts((*write)->writer)) {
            seen.write = *write;
            if (seen.write->stamp == value.newest->stamp) {
                break;
            }
        }
    }
    if (seen.frames_lost() == 0) {
        return seen;
    }
    const std::uint32_t written_at = view.first_tick_of(seen.write->writer);
    if (written_at == kNoIndex) {
        seen.cause = LagCause::WriterIdle;
    } else if (written_at >= position) {
        seen.cause = LagCause::ReaderFirst;
    } else if (!counts(seen.write->writer)) {
        seen.cause = LagCause::Luck;
    }
    return seen;
}

// A write never makes its value older, since the value keeps the stamp that it had. So one that
// brings nothing as new needs no record.
void LatencyTracker::write(ValueState& value, const StampedRead& source) {
    if (std::exchange(value.last_written, source.frame) != source.frame) {
        written_.push_back(&value);
    }
    StampedWrite made{value.id, source.reader, source.frame, clock_, clock_};
    if (value.is_from) {
        from_last_written_ = source.frame;
    } else {
        if (!source.write || source.write->value == value.id) {
            return;
        }
        made.stamp = source.write->stamp;
        made.links = source.write->links + 1;
        made.source = source;
    }
    if (is_at_least_as_new(made.stamp, made.links, value.at_frame_start.get())) {
        const auto& kept = value.in_this_frame.emplace_back(
            std::make_unique<StampedWrite>(std::move(made)).release(), free_path);
        if (is_at_least_as_new(kept->stamp, kept->links, value.newest.get())) {
            value.newest = kept;
        }
    }
}

void LatencyTracker::run_tick(const TickAccesses& tick, std::uint32_t position, FrameView& view) {
    if (tick.watched != nullptr) {
        listener_(read(*tick.watched, position, view));
    }
    StampedRead newest{view.frame().ticks[position].tick, view.frame().number, clock_};
    for (const ValueState* value : tick.reads) {
        if (!value->newest || (newest.write && value->newest->stamp < newest.write->stamp)) {
            continue;
        }
        if (StampedRead seen = read(*value, position, view);
            seen.write &&
            is_at_least_as_new(seen.write->stamp, seen.write->links, newest.write.get())) {
            newest = std::move(seen);
        }
    }
    for (ValueState* value : tick.writes) {
        write(*value, newest);
    }
}

const std::vector<LatencySample>& LatencyTracker::on_frame(FrameView& view) {
    const Frame& frame = view.frame();
    clock_ += frame.paused ? 0 : 1;
    std::vector<std::pair<std::uint32_t, const TickAccesses*>> ticking;
    if (ticks_.size() <= frame.ticks.size()) {
        for (const auto& [id, tick] : ticks_) {
            for (auto at = view.first_tick_of(id); at != kNoIndex; at = view.next_tick_after(at)) {
                ticking.emplace_back(at, &tick);
            }
        }
        std::ranges::sort(ticking, {}, [](const auto& each) { return each.first; });
    } else {
        for (std::uint32_t at = 0; at < frame.ticks.size(); ++at) {
            if (const auto tick = ticks_.find(frame.ticks[at].tick); tick != ticks_.end()) {
                ticking.emplace_back(at, &tick->second);
            }
        }
    }
    for (const auto& [position, tick] : ticking) {
        run_tick(*tick, position, view);
    }

    samples_.clear();
    for (ValueState* value : written_) {
        value->at_frame_start = value->newest;
        value->in_this_frame.clear();
        if (value->is_to) {
            samples_.push_back({value->id, frame.number, clock_, value->newest});
        }
    }
    written_.clear();
    return samples_;
}

std::vector<const StampedWrite*> path_of(const LatencySample& sample) {
    std::vector<const StampedWrite*> path;
    for (const StampedWrite* write = sample.newest.get(); write != nullptr;
         write = write->source.write.get()) {
        path.push_back(write);
    }
    std::ranges::reverse(path);
    return path;
}

std::string describe_lag(const Scenario& scenario, const StampedRead& read) {
    const TickId writer_id = read.write->writer;
    const std::string& writer = scenario.names[writer_id];
    const std::string& reader = scenario.names[read.reader];
    const TickDeclaration& declaration = scenario.ticks[writer_id];
    std::string rhythm;
    if (declaration.kind == TickKind::Timer && declaration.timer.loop) {
        rhythm = fmt::format(" (its rate is {} s)", declaration.timer.rate);
    } else if (declaration.settings.interval > Seconds{0}) {
        rhythm = fmt::format(" (its interval is {} s)", declaration.settings.interval);
    }
    const std::string idle = fmt::format("{} last wrote it in {}{}", writer,
                                         scenario.clock.describe(read.write->frame), rhythm);
    std::string order;
    switch (read.cause) {
        case LagCause::ReaderFirst:
            order = writer_id == read.reader ? "a tick reads before it writes"
                                             : fmt::format("{} runs before {}", reader, writer);
            break;
        case LagCause::Luck:
            order = fmt::format("{} runs before {} only by luck", writer, reader);
            break;
        case LagCause::WriterIdle:
            return fmt::format("because {} and has not ticked since", idle);
        case LagCause::None:
            return fmt::format("because {} has written nothing newer since {}", writer,
                               scenario.clock.describe(read.write->frame));
    }
    return read.frames_lost() == 1 ? "because " + order
                                   : fmt::format("because {}, and {}", order, idle);
}

std::string describe_route(const Scenario& scenario, const LatencySample& sample) {
    constexpr std::size_t kMostAtEachEnd = 6;
    const std::vector<const StampedWrite*> path = path_of(sample);
    std::string route;
    for (std::size_t i = 0; i < path.size(); ++i) {
        if (i < kMostAtEachEnd || i + kMostAtEachEnd >= path.size()) {
            route += fmt::format("{}{}", i == 0 ? "" : " -> ", scenario.values[path[i]->value]);
        } else if (i == kMostAtEachEnd) {
            route += " -> ...";
        }
    }
    return route;
}

std::vector<std::string> describe_losses(const Scenario& scenario, const LatencySample& sample) {
    constexpr std::size_t kMostLinks = 12;
    std::vector<std::string> lines;
    std::size_t losing_links = 0;
    for (const StampedWrite* write : path_of(sample)) {
        const StampedRead& read = write->source;
        if (read.frames_lost() > 0 && ++losing_links <= kMostLinks) {
            lines.push_back(fmt::format("{} reads {} {} late, {}", scenario.names[read.reader],
                                        in_quotes(scenario.values[read.write->value]),
                                        counted(read.frames_lost(), "frame"),
                                        describe_lag(scenario, read)));
        }
    }
    if (losing_links > kMostLinks) {
        lines.push_back(fmt::format("and {} that lose frames",
                                    counted(losing_links - kMostLinks, "more link")));
    }
    if (const StampedWrite& last = *sample.newest; last.clock < sample.clock) {
        lines.push_back(fmt::format(
            "{} has got nothing newer in the {} since {} wrote it in {}",
            in_quotes(scenario.values[sample.value]), counted(sample.clock - last.clock, "frame"),
            scenario.names[last.writer], scenario.clock.describe(last.frame)));
    }
    return lines;
}

}  // namespace ticksim
