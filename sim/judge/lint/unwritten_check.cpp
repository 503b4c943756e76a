// `unwritten-read`, `writer-stopped` and `begin-play-read`: reads that no order can make fresh,
// since nothing writes.
#include <algorithm>
#include <tuple>
#include <utility>

#include "sim/base/spelling.hpp"
#include "sim/judge/lint/checks.hpp"
#include "sim/judge/lint/copies.hpp"

namespace ticksim {
namespace {

// A value with more writers than this is a crowd's, whose members come and go as a matter of
// course.
constexpr std::size_t kMostWritersFollowed = 64;

// Why nothing writes. One line of `reads` can have a finding for each.
enum class Unwritten : std::uint8_t { Never, InPause, NoLonger };

// One entry of one tick's `reads`. A pattern gives it several values, and any of them will do.
struct ReadEntry {
    TickId tick{};
    SourceOffset place{};
    Slice<ValueId> values;   // Ascending.
    ValueId last_written{};  // Or the first, until one has been written.
};

class UnwrittenCheck final : public Observer {
public:
    explicit UnwrittenCheck(LintContext& context)
        : context_(context),
          scenario_(context.scenario),
          entries_of_(scenario_.ticks.size()),
          is_ever_written_(scenario_.values.size()),
          is_set_at_begin_play_(scenario_.values.size()) {
        std::vector<Access> reads;
        for (const Access& access : scenario_.accesses) {
            if (scenario_.ticks[access.tick].kind == TickKind::BeginPlay) {
                begin_plays_[*scenario_.ticks[access.tick].actor] = access.tick;
            } else if (!access.writes) {
                reads.push_back(access);
            }
        }
        std::ranges::stable_sort(
            reads, {}, [](const Access& read) { return std::pair(read.tick, read.place); });
        std::vector<ValueId> values;
        for (std::size_t next = 0; next < reads.size();) {
            const Access first = reads[next];
            for (values.clear(); next < reads.size() && reads[next].tick == first.tick &&
                                 reads[next].place == first.place;
                 ++next) {
                values.push_back(reads[next].value);
            }
            entries_.push_back({first.tick, first.place, values_.add(values), first.value});
            Slice<ReadEntry>& entries = entries_of_[first.tick];
            entries = {static_cast<std::uint32_t>(entries_.size()) - entries.count - 1,
                       entries.count + 1};
        }
    }

    bool before_frame(FrameNumber /*frame*/) override {
        return !context_.options.is_quick && !begin_plays_.empty();
    }

    void on_frame(Run& run) override {
        view_ = &run.view();
        world_ = &run.world();
        if (scenario_.accesses.empty() || context_.options.is_quick) {
            return;
        }
        entries_of_.grow_to(scenario_.ticks.size());
        judge_begin_plays(run.reasons());
        for (const ValueId value : context_.uses.written()) {
            is_ever_written_[value] = true;
        }
        idle_values_.clear();
        for (const TickRecord& record : run.frame().ticks) {
            const Slice<ReadEntry> entries = entries_of_[record.tick];
            for (ReadEntry& entry : std::span(entries_).subspan(entries.first, entries.count)) {
                if (!is_written_in_this_frame(entry)) {
                    judge(entry);
                }
            }
        }
    }

    void on_end(Run& /*run*/) override {
        for (const ReadEntry& entry : entries_) {
            const auto any_value = [&](auto test) {
                return std::ranges::any_of(values_[entry.values], test);
            };
            const auto unwritten = unwritten_so_far_.find(&entry);
            const bool was_read = unwritten != unwritten_so_far_.end();
            if (!any_value(
                    [&](ValueId value) { return !view_->accesses().writes_to(value).empty(); })) {
                report_never(entry, FindingCode::UnwrittenRead,
                             was_read ? unwritten->second : FrameSet());
            } else if (scenario_.is_cut_short || any_value([&](ValueId value) {
                           return is_ever_written_[value] ||
                                  (is_set_at_begin_play_[value] && tick_writers_of(value).empty());
                       })) {
                context_.note_use(entry.place);
            } else if (was_read) {
                const bool has_value =
                    any_value([&](ValueId value) { return is_set_at_begin_play_[value]; }) ||
                    context_.is_used_elsewhere(entry.place);
                report_never(entry,
                             has_value ? FindingCode::WriterStopped : FindingCode::UnwrittenRead,
                             unwritten->second);
            }
        }
    }

private:
    void report_never(const ReadEntry& entry, FindingCode code, const FrameSet& frames) {
        report(entry, code, Unwritten::Never, frames);
        context_.log.all().erase({entry.place, FindingCode::WriterStopped,
                                  static_cast<std::size_t>(Unwritten::InPause)});
    }

    bool is_written_in_this_frame(ReadEntry& entry) const {
        const FrameUses& uses = context_.uses;
        const std::span<const ValueId> values = values_[entry.values];
        if (uses.is_written(entry.last_written) || values.size() == 1) {
            return uses.is_written(entry.last_written);
        }
        const bool has_fewer = values.size() < uses.written().size();
        for (const ValueId value : has_fewer ? values : uses.written()) {
            if (has_fewer ? uses.is_written(value) : std::ranges::binary_search(values, value)) {
                entry.last_written = value;
                return true;
            }
        }
        return false;
    }

    // The first few, without BeginPlay and EndPlay.
    std::vector<TickId> tick_writers_of(ValueId value) const {
        std::vector<TickId> writers;
        for (const Access& write : view_->accesses().writes_to(value)) {
            if (writers.size() > kMostWritersFollowed) {
                break;
            }
            if (!is_play_event(scenario_.ticks[write.tick].kind)) {
                writers.push_back(write.tick);
            }
        }
        return writers;
    }

    bool is_alive(TickId tick) const {
        const std::optional<ActorId> actor = scenario_.ticks[tick].actor;
        return !actor || world_->life(*actor) == ActorLife::Alive;
    }

    // Whether it is only waiting for its turn, as a cooling function or a timer is.
    bool is_in_play(TickId writer) const {
        const bool is_paused = view_->frame().paused;
        if (!is_tick_function(scenario_.ticks[writer].kind)) {
            return is_alive(writer) && !is_paused;
        }
        const TickFunction& function = world_->function(writer);
        return function.is_enabled() && (!is_paused || function.when_paused);
    }

    bool has_only_idle_writers(ValueId value) {
        const auto [entry, is_new] = idle_values_.try_emplace(value);
        if (is_new) {
            const std::vector<TickId> writers = tick_writers_of(value);
            entry->second =
                !writers.empty() &&
                (writers.size() <= kMostWritersFollowed || view_->frame().paused) &&
                std::ranges::none_of(writers, [&](TickId writer) { return is_in_play(writer); });
        }
        return entry->second;
    }

    // Before its first write a value is merely not there yet, as while its writer is staggered.
    void judge(const ReadEntry& entry) {
        const Frame& frame = view_->frame();
        const bool has_been_written = is_ever_written_[entry.last_written];
        if (!has_been_written) {
            context_.log.add_frame(unwritten_so_far_[&entry], frame.number);
        }
        const bool is_stopped = has_been_written && entry.values.count == 1;
        if ((frame.paused || is_stopped) && has_only_idle_writers(entry.last_written)) {
            report(entry, FindingCode::WriterStopped,
                   frame.paused ? Unwritten::InPause : Unwritten::NoLonger, frame.number);
        }
    }

    std::string state_of(TickId writer) const {
        const TickDeclaration& declaration = scenario_.ticks[writer];
        if (!is_alive(writer)) {
            return world_->life(*declaration.actor) == ActorLife::Unspawned ? "is not spawned"
                                                                            : "is destroyed";
        }
        if (!is_tick_function(declaration.kind)) {
            return "never runs";
        }
        if (!declaration.settings.can_ever_tick) {
            return "can never tick";
        }
        if (!world_->function(writer).is_registered()) {
            return "does not tick on a dedicated server";
        }
        if (!world_->is_in_viewports(writer)) {
            return "does not tick under 'viewports_only'";
        }
        return world_->function(writer).is_enabled() ? "never ticks" : "is disabled";
    }

    // A misspelt name is the likeliest cause.
    std::string hint_for_name(ValueId unwritten) {
        SpellingSuggester nearest(scenario_.values[unwritten]);
        for (std::size_t i = 0; i < scenario_.accesses.size() && spellings_left_ > 0;
             ++i, --spellings_left_) {
            if (scenario_.accesses[i].writes) {
                nearest.consider(scenario_.values[scenario_.accesses[i].value]);
            }
        }
        return nearest.hint_or("name it in the 'writes' of the tick that changes it");
    }

    template <class Frames>
    void report(const ReadEntry& entry, FindingCode code, Unwritten why, const Frames& frames) {
        const std::vector<TickId> writers = tick_writers_of(entry.last_written);
        context_.log.report({code,
                             entry.place,
                             {entry.tick, writers.empty() ? entry.tick : writers.front()},
                             entry.last_written,
                             static_cast<std::size_t>(why)},
                            frames,
                            [&](Finding& finding) { describe(entry, writers, why, finding); });
    }

    void describe(const ReadEntry& entry, const std::vector<TickId>& writers, Unwritten why,
                  Finding& finding) {
        const ValueId value = entry.last_written;
        const std::string& reader = scenario_.names[entry.tick];
        const std::string name = in_quotes(scenario_.values[value]);
        finding.names = {reader, scenario_.values[value]};
        if (writers.empty()) {
            finding.message = fmt::format("nothing writes {}, which {} reads", name, reader);
            finding.help = hint_for_name(value);
            return;
        }
        const std::string& writer = scenario_.names[writers.front()];
        finding.names.insert(finding.names.begin() + 1, writer);
        finding.message = fmt::format(
            "{} reads {} while nothing writes it: {} {}", reader, name, writer,
            why == Unwritten::InPause ? "does not tick in a pause" : state_of(writers.front()));
        if (writers.size() > 1) {
            finding.notes = {"its other writers do not run either"};
        }
        const bool can_tick_in_pause = why == Unwritten::InPause &&
                                       scenario_.ticks[writers.front()].kind != TickKind::Timer &&
                                       scenario_.ticks[writers.front()].kind != TickKind::Delay;
        finding.help = fmt::format(
            "have {} run whenever {} does{}, or allow this if the value may stand still", writer,
            reader, can_tick_in_pause ? ", with 'when_paused: true'" : "");
    }

    void judge_begin_plays(const Reasons& reasons) {
        auto turn = reasons.turns.begin();
        std::uint32_t ticks_before = 0;
        for (std::size_t number = 0; !begin_plays_.empty() && number < reasons.changes.size();
             ++number) {
            for (; turn != reasons.turns.end() && turn->changes_before <= number; ++turn) {
                ticks_before += turn->ticked ? 1U : 0U;
            }
            if (const WorldChange& change = reasons.changes[number];
                change.kind == ChangeKind::BeganPlay) {
                if (const auto found = begin_plays_.find(*scenario_.ticks[*change.tick].actor);
                    found != begin_plays_.end()) {
                    judge_begin_play(found->second, ticks_before);
                }
            }
        }
    }

    void judge_begin_play(TickId begin_play, std::uint32_t ticks_before) {
        for (const Access& read : view_->accesses().reads_of(begin_play)) {
            const bool is_written_earlier_in_frame =
                context_.uses.is_written(read.value) &&
                std::ranges::find_if(context_.uses.uses_of(read.value), [](const ValueUse& use) {
                    return use.write != nullptr;
                })->position < ticks_before;
            if (!is_ever_written_[read.value] && !is_set_at_begin_play_[read.value] &&
                !is_written_earlier_in_frame) {
                report_begin_play(read);
            }
        }
        for (const Access& write : view_->accesses().writes_of(begin_play)) {
            is_set_at_begin_play_[write.value] = true;
        }
    }

    void report_begin_play(const Access& read) {
        const std::span<const Access> writes = view_->accesses().writes_to(read.value);
        const TickId writer = writes.empty() ? read.tick : writes.front().tick;
        Finding* found = context_.log.add(
            {FindingCode::BeginPlayRead, read.place, {read.tick, writer}, read.value});
        if (found == nullptr) {
            return;
        }
        Finding& finding = *found;
        finding.frames.add(view_->frame().number);  // It does not repeat with the frame.
        if (!finding.message.empty()) {
            return;
        }
        const std::string& reader = scenario_.names[read.tick];
        const std::string name = in_quotes(scenario_.values[read.value]);
        finding.names = {reader, scenario_.names[writer], scenario_.values[read.value]};
        if (writes.empty()) {
            finding.message = fmt::format("nothing writes {}, which {} reads", name, reader);
            finding.help = hint_for_name(read.value);
            return;
        }
        finding.message = fmt::format("{} reads {} before {} has first written it", reader, name,
                                      scenario_.names[writer]);
        finding.notes = {"no dependency can mend this, since dependencies order only ticks"};
        finding.help = fmt::format(
            "read it in a tick that follows {}, or have it set before this actor begins play",
            scenario_.names[writer]);
    }

    LintContext& context_;
    const Scenario& scenario_;
    std::vector<ReadEntry> entries_;
    IdVector<TickId, Slice<ReadEntry>> entries_of_;
    Pool<ValueId> values_;
    std::map<ActorId, TickId> begin_plays_;  // Those that read or write.

    IdVector<ValueId, bool> is_ever_written_;  // By a tick.
    IdVector<ValueId, bool> is_set_at_begin_play_;
    std::map<const ReadEntry*, FrameSet> unwritten_so_far_;  // In the order of entries_.
    std::size_t spellings_left_ = 100'000;

    FrameView* view_ = nullptr;
    const WorldState* world_ = nullptr;
    std::map<ValueId, bool> idle_values_;  // Of this frame.
};

}  // namespace

std::unique_ptr<Observer> make_unwritten_check(LintContext& context) {
    return std::make_unique<UnwrittenCheck>(context);
}

}  // namespace ticksim
