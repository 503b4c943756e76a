#include "sim/order/latency.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "sim/base/pattern.hpp"
#include "sim/base/text.hpp"
#include "sim/model/spawning.hpp"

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
bool is_at_least_as_new(const StampedWrite& write, const StampedWrite* other) {
    return other == nullptr || write.stamp > other->stamp ||
           (write.stamp == other->stamp && write.links <= other->links);
}

std::uint32_t actor_number_of(const Scenario& scenario, ObjectId tick) {
    return index_of(tick) < scenario.ticks.size() && is_from_class(scenario, tick)
               ? *scenario.actors[*scenario.ticks[tick].actor].number
               : 0;
}

// The name that a tick had while its actor had this number.
std::string name_back_then(const Scenario& scenario, ObjectId tick, std::uint32_t number) {
    return with_number(scenario.names[template_of(scenario, tick)], '*', std::to_string(number));
}

}  // namespace

FrameNumber StampedRead::frames_lost() const { return write ? clock - write->clock : 0; }

LatencyTracker::LatencyTracker(const Scenario& scenario, const AccessIndex& accesses,
                               ValueChoice from, ValueChoice to, bool allow_luck,
                               bool may_stamp_itself)
    : scenario_(scenario),
      accesses_(accesses),
      from_(std::move(from)),
      to_(std::move(to)),
      may_stamp_itself_(may_stamp_itself),
      allow_luck_(allow_luck) {
    if (accesses.can_grow()) {
        // Any value may come to lead to `to`, through an actor that is not spawned yet.
        std::set<ObjectId> users;
        for (std::size_t number = 0; number < accesses.value_count(); ++number) {
            const ValueId value = add_value(id_at<ValueId>(number)).id;
            for (const auto list : {accesses.reads_from(value), accesses.writes_to(value)}) {
                for (const Access& access : list) {
                    users.insert(access.tick);
                }
            }
        }
        for (const ObjectId tick : users) {
            list_accesses_of(tick);
        }
        return;
    }
    std::vector<ValueState*> pending;
    const auto state_of = [&](ValueId value) {
        if (!values_.contains(value)) {
            pending.push_back(&add_value(value));
        }
        return &values_.at(value);
    };
    std::ranges::for_each(from_.declared, state_of);
    std::ranges::for_each(to_.declared, state_of);
    // Only what leads to `to` is followed, so a frame costs no more than that part of the level.
    while (!pending.empty()) {
        ValueState* value = pending.back();
        pending.pop_back();
        for (const Access& write : accesses.writes_to(value->id)) {
            if (write.at_begin_play) {
                continue;
            }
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

LatencyTracker::ValueState& LatencyTracker::add_value(ValueId value) {
    const ValueName name = accesses_.lasting_name_of(value);
    const bool is_to = is_chosen(scenario_, to_, name);
    const bool is_from = (may_stamp_itself_ || !is_to) && is_chosen(scenario_, from_, name);
    return values_[value] = {value, name, is_from, is_to};
}

void LatencyTracker::list_accesses_of(ObjectId tick) {
    TickAccesses& entry = ticks_[tick];
    entry.reads.clear();
    entry.writes.clear();
    for (const Access& read : accesses_.reads_of(tick)) {
        entry.reads.push_back(&values_.at(read.value));
    }
    for (const Access& write : accesses_.writes_of(tick)) {
        entry.writes.push_back(&values_.at(write.value));
    }
}

void LatencyTracker::follow_spawns(const Frame& frame) {
    const AccessIndex::Changes& changes = accesses_.changes();
    for (const ObjectId id : changes.ticks) {
        TickAccesses& tick = ticks_[id];
        for (const ValueState* value : tick.reads) {
            if (const auto& last = value->newest;
                last && accesses_.is_dropped(value->id) &&
                is_at_least_as_new(*last, tick.left_behind.get())) {
                tick.left_behind = last;
            }
        }
    }
    for (const ValueId value : changes.dropped_values) {
        values_.erase(value);
    }
    // A pattern has written and read the values of a new copy all along, through its template's.
    for (const ValueId value : changes.new_values) {
        ValueState& state = add_value(value);
        state.start_frame_with(values_.at(state.name.declared).newest);
    }
    for (const ObjectId id : changes.ticks) {
        list_accesses_of(id);
    }
    for (const ObjectId id : frame.spawned_ids) {
        if (const auto tick = ticks_.find(id); tick != ticks_.end()) {
            tick->second.number = actor_number_of(scenario_, id);
            tick->second.left_behind = ticks_[template_of(scenario_, id)].left_behind;
        }
    }
}

void LatencyTracker::watch(ValueId value, std::span<const ObjectId> readers,
                           std::function<void(const StampedRead&)> listener) {
    listener_ = std::move(listener);
    for (const ObjectId reader : readers) {
        ticks_[reader].watched = &values_.at(value);
    }
}

bool LatencyTracker::is_seen_by(ObjectId reader, ObjectId writer, FrameView& view) const {
    return allow_luck_ || writer == reader || view.guarantees().is_guaranteed(writer, reader);
}

// The tick at `position` sees no write that this frame made from the returned turn on.
std::uint32_t LatencyTracker::first_turn_unseen_by(std::uint32_t position, FrameView& view) const {
    const ObjectId reader = view.frame().ticks[position].tick;
    // A timer that fires again sees its own earlier calls.
    return allow_luck_ || view.first_tick_of(reader) != position
               ? kNoIndex
               : view.guarantees().first_turn_not_ordered_before(reader);
}

// The newest write that the reader can count on, or null. Of those with the value's very newest
// stamp it is the last, and of older ones that share a stamp, the first with the shortest path.
const std::shared_ptr<StampedWrite>& LatencyTracker::write_seen_by(ObjectId reader,
                                                                   const ValueState& value,
                                                                   std::uint32_t first_unseen,
                                                                   FrameView& view) const {
    const std::vector<RecentWrite>& writes = value.in_this_frame;
    const auto end = std::ranges::lower_bound(writes, first_unseen, {}, &RecentWrite::turn);
    // If it sees the best of them there is nothing to search for, as when a crowd in one group
    // reads what a crowd in an earlier group wrote.
    if (const auto& best = writes[std::prev(end)->newest].write;
        best->stamp < value.newest->stamp && is_seen_by(reader, best->writer, view)) {
        return best;
    }
    const std::shared_ptr<StampedWrite>* seen = &value.at_frame_start;
    for (auto each = std::reverse_iterator(end); each != writes.rend(); ++each) {
        if (is_at_least_as_new(*each->write, seen->get()) &&
            is_seen_by(reader, each->write->writer, view)) {
            seen = &each->write;
            if (each->write->stamp == value.newest->stamp) {
                break;
            }
        }
    }
    return *seen;
}

// Completes a read with the write that it saw, and with the cause if that is of an earlier frame.
StampedRead LatencyTracker::with_write(StampedRead read, std::shared_ptr<StampedWrite> write,
                                       std::uint32_t position, FrameView& view) const {
    read.write = std::move(write);
    if (read.frames_lost() == 0) {
        return read;
    }
    const std::uint32_t written_at = view.first_tick_of(read.write->writer);
    if (written_at == kNoIndex ||
        read.write->writer_number != actor_number_of(scenario_, read.write->writer)) {
        read.cause = LagCause::WriterIdle;
    } else if (written_at >= position) {
        read.cause = LagCause::ReaderFirst;
    } else if (!is_seen_by(read.reader, read.write->writer, view)) {
        read.cause = LagCause::Luck;
    }
    return read;
}

// A write never makes its value older, since the value keeps the stamp that it had. So one that
// brings nothing as new needs no record.
void LatencyTracker::write(ValueState& value, const StampedRead& source, FrameView& view) {
    if (std::exchange(value.last_written, source.frame) != source.frame) {
        written_.push_back(&value);
    }
    StampedWrite made{value.name,   source.reader, source.reader_number,
                      source.frame, clock_,        clock_};
    if (value.is_from) {
        from_last_written_ = source.frame;
    } else {
        if (!source.write || source.write->value == value.name) {
            return;
        }
        made.stamp = source.write->stamp;
        made.links = source.write->links + 1;
        made.source = source;
    }
    if (is_at_least_as_new(made, value.at_frame_start.get())) {
        value.add({std::make_unique<StampedWrite>(std::move(made)).release(), free_path},
                  allow_luck_ ? 0 : view.guarantees().turn_of(source.reader));
    }
}

void LatencyTracker::ValueState::start_frame_with(std::shared_ptr<StampedWrite> write) {
    stamp_at_frame_start = write ? write->stamp : 0;
    at_frame_start = write;
    newest = std::move(write);
    in_this_frame.clear();
    first_turn = kNoIndex;
}

void LatencyTracker::ValueState::add(std::shared_ptr<StampedWrite> write, std::uint32_t turn) {
    auto best = static_cast<std::uint32_t>(in_this_frame.size());
    if (best > 0 &&
        is_at_least_as_new(*in_this_frame[in_this_frame.back().newest].write, write.get())) {
        best = in_this_frame.back().newest;
    }
    // What runs twice in a frame goes by its first turn, which may be before those of others.
    for (auto each = in_this_frame.rbegin(); each != in_this_frame.rend() && each->turn > turn;
         ++each) {
        each->turn = turn;
    }
    first_turn = std::min(first_turn, turn);
    if (is_at_least_as_new(*write, newest.get())) {
        newest = write;
    }
    in_this_frame.push_back({std::move(write), turn, best});
}

void LatencyTracker::run_tick(TickAccesses& tick, std::uint32_t position, FrameView& view) {
    StampedRead read{view.frame().ticks[position].tick, tick.number, view.frame().number, clock_};
    const std::uint32_t first_unseen = first_turn_unseen_by(position, view);
    const auto seen_in = [&](const ValueState& value) {
        return value.first_turn < first_unseen
                   ? &write_seen_by(read.reader, value, first_unseen, view)
                   : &value.at_frame_start;
    };
    if (tick.watched != nullptr) {
        listener_(with_write(read, *seen_in(*tick.watched), position, view));
    }
    const std::shared_ptr<StampedWrite>* newest = &tick.left_behind;
    // What was newest last time mostly is again, and then older values need no close look.
    const StampedWrite* likely = tick.newest_read < tick.reads.size()
                                     ? seen_in(*tick.reads[tick.newest_read])->get()
                                     : nullptr;
    FrameNumber newest_stamp = likely != nullptr ? likely->stamp : 0;
    for (std::size_t i = 0; i < tick.reads.size(); ++i) {
        const ValueState* value = tick.reads[i];
        if (value->first_turn >= first_unseen && value->stamp_at_frame_start < newest_stamp) {
            continue;
        }
        if (const auto* seen = seen_in(*value);
            *seen && is_at_least_as_new(**seen, newest->get())) {
            newest = seen;
            newest_stamp = std::max(newest_stamp, (*seen)->stamp);
            tick.newest_read = i;
        }
    }
    if (newest == &tick.left_behind) {
        read.write = tick.left_behind;
        read.cause = LagCause::WriterIdle;
    } else {
        read = with_write(read, *newest, position, view);
    }
    for (ValueState* value : tick.writes) {
        write(*value, read, view);
    }
}

const std::vector<LatencySample>& LatencyTracker::on_frame(FrameView& view) {
    const Frame& frame = view.frame();
    clock_ += frame.paused ? 0 : 1;
    std::vector<std::pair<std::uint32_t, TickAccesses*>> ticking;
    follow_spawns(frame);
    if (!accesses_.can_grow() && ticks_.size() <= frame.ticks.size()) {
        for (auto& [id, tick] : ticks_) {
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
        value->start_frame_with(value->newest);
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
    const ObjectId writer_id = read.write->writer;
    const std::string writer = name_back_then(scenario, writer_id, read.write->writer_number);
    const std::string reader = name_back_then(scenario, read.reader, read.reader_number);
    const ObjectDeclaration& declaration = scenario.ticks[writer_id];
    std::string rhythm;
    if (declaration.kind == ObjectKind::Timer && declaration.timer.loop) {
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
            route += fmt::format("{}{}", i == 0 ? "" : " -> ", spelled(scenario, path[i]->value));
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
            lines.push_back(fmt::format("{} reads {} {} late, {}",
                                        name_back_then(scenario, read.reader, read.reader_number),
                                        in_quotes(spelled(scenario, read.write->value)),
                                        counted(read.frames_lost(), "frame"),
                                        describe_lag(scenario, read)));
        }
    }
    if (losing_links > kMostLinks) {
        lines.push_back(fmt::format("and {} that lose frames",
                                    counted(losing_links - kMostLinks, "more link")));
    }
    if (const StampedWrite& last = *sample.newest; last.clock < sample.clock) {
        lines.push_back(fmt::format("{} has got nothing newer in the {} since {} wrote it in {}",
                                    in_quotes(spelled(scenario, last.value)),
                                    counted(sample.clock - last.clock, "frame"),
                                    name_back_then(scenario, last.writer, last.writer_number),
                                    scenario.clock.describe(last.frame)));
    }
    return lines;
}

FrameNumber Ages::greatest() const {
    return std::max(frames_unreached, oldest ? oldest->latency() : 0);
}

LatencyMeter::LatencyMeter(const Scenario& scenario, const AccessIndex& accesses,
                           const ValueChoice& from, const ValueChoice& to,
                           const LatencyOptions& options)
    : scenario_(scenario),
      accesses_(accesses),
      options_(options),
      tracker_(scenario, accesses, from, to, options.allow_luck, options.may_stamp_itself),
      to_patterns_(to.patterns) {}

std::vector<const LatencyMeter::Target*> LatencyMeter::targets() const {
    std::vector<const Target*> all;
    all.reserve(targets_.size() + retired_.size());
    for (const auto& [value, each] : targets_) {
        all.push_back(&each);
    }
    for (const auto& [kind, each] : retired_) {
        all.push_back(&each);
    }
    std::ranges::sort(all, {}, &Target::name);
    return all;
}

const LatencyMeter::Target& LatencyMeter::target(ValueId value) const {
    static const Target never_written;
    const auto found = targets_.find(value);
    return found == targets_.end() ? never_written : found->second;
}

void LatencyMeter::retire(ValueId value) {
    const auto entry = targets_.extract(value);
    if (!entry) {
        return;
    }
    const Target& gone = entry.mapped();
    std::vector<bool> traits{gone.newest != nullptr, gone.ages().has_any()};
    for (const std::string& pattern : to_patterns_) {
        traits.push_back(matches_pattern(pattern, spelled(scenario_, gone.name)));
    }
    Target& worst =
        retired_.try_emplace({gone.name.declared, gone.place, traits}, gone).first->second;
    if (gone.ages().greatest() > worst.ages().greatest()) {
        worst = gone;
    }
}

// Alive if any writer is, Destroyed if all are, and Unspawned if one may yet come.
ActorLife LatencyMeter::life_of_writers(ValueId value, const World& world) const {
    ActorLife found = accesses_.form_of(value) ? ActorLife::Unspawned : ActorLife::Destroyed;
    for (const Access& write : accesses_.writes_to(value)) {
        if (index_of(write.tick) >= scenario_.ticks.size()) {
            continue;  // The index is of a whole run, and this one has not come so far.
        }
        const std::optional<ActorId> actor = scenario_.ticks[write.tick].actor;
        const ActorLife life = actor ? world.life(*actor) : ActorLife::Alive;
        if (life == ActorLife::Alive) {
            return life;
        }
        if (life == ActorLife::Unspawned) {
            found = life;
        }
    }
    return found;
}

void LatencyMeter::judge(ValueId value, FrameNumber frame, bool has_writer) {
    Target& target = targets_.at(value);
    Ages& ages = target.all_ages;
    if (has_writer) {
        target.ages_before_gap.reset();
    } else if (!target.ages_before_gap) {
        target.ages_before_gap = ages;
    }
    ++target.frames_judged;
    if (options_.only_frame.value_or(frame) != frame) {
        return;
    }
    FrameNumber age = target.frames_judged;
    if (target.newest) {
        age = tracker_.clock() - target.newest->stamp;
        ages.least = ages.oldest ? std::min(ages.least, age) : age;
        if (!ages.oldest || age > ages.oldest->latency()) {
            ages.oldest = LatencySample{value, frame, tracker_.clock(), target.newest};
        }
    } else {
        ages.frames_unreached = age;
        ages.last_frame_unreached = frame;
    }
    if (age > options_.max_frames) {
        ages.late.add(frame);
    }
}

void LatencyMeter::on_frame(FrameView& view, const World& world) {
    const FrameNumber frame = view.frame().number;
    if (const std::vector<ValueId>& dropped = accesses_.changes().dropped_values;
        !dropped.empty()) {
        std::ranges::for_each(dropped, [this](ValueId value) { retire(value); });
        std::erase_if(open_, [this](ValueId value) { return accesses_.is_dropped(value); });
    }
    std::vector<ValueId> written;
    for (const LatencySample& sample : tracker_.on_frame(view)) {
        written.push_back(sample.value);
        Target& each = targets_[sample.value];
        each.newest = sample.newest;
        if (std::exchange(each.last_written, frame) == 0) {
            each.name = accesses_.lasting_name_of(sample.value);
            each.place = accesses_.writes_to(sample.value).front().place;
            open_.push_back(sample.value);
        }
    }
    if (view.frame().paused || tracker_.from_last_written() == 0) {
        return;
    }
    for (const ValueId value : written) {
        judge(value, frame, true);
    }
    if (tracker_.from_last_written() != frame) {
        return;
    }
    std::vector<ValueId> still_open;
    for (const ValueId value : open_) {
        if (targets_.at(value).last_written != frame) {
            const ActorLife writers = life_of_writers(value, world);
            if (writers == ActorLife::Destroyed) {
                continue;
            }
            judge(value, frame, writers == ActorLife::Alive);
        }
        still_open.push_back(value);
    }
    open_ = std::move(still_open);
}

}  // namespace ticksim
