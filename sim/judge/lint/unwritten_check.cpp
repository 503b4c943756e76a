// `unwritten-read`, `writer-stopped` and `begin-play-read`: reads that no order can make fresh,
// since nothing writes.
#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "sim/base/pattern.hpp"
#include "sim/base/spelling.hpp"
#include "sim/judge/lint/copies.hpp"
#include "sim/judge/lint/lint.hpp"

namespace ticksim {
namespace {

// A value with more writers than this is a crowd's, whose members come and go as a matter of
// course.
constexpr std::size_t kMostWritersFollowed = 64;

// Why nothing writes. One line of `reads` can have a finding for each.
enum class Unwritten : std::uint8_t { Never, InPause, NoLonger };

// One entry of one tick's `reads`. A pattern gives it several values, and any of them will do.
struct ReadEntry {
    ObjectId tick{};
    SourceOffset place{};
    std::vector<ValueId> values;  // Ascending.
    ValueId last_written{};       // Or the first, until one has been written.
    FrameSet unwritten;           // The frames in which it was read before any write.

    // Of its values that went with their spawned actors.
    bool was_written = false;
    bool was_set_at_begin_play = false;

    std::size_t alike = 0;  // The other destroyed copies that it stands for.
};

// A tick that writes a value, or did until it was destroyed.
struct Writer {
    ObjectId tick{};
    const std::string* name_if_gone = nullptr;
};

class UnwrittenCheck final : public Observer {
public:
    explicit UnwrittenCheck(LintContext& context)
        : context_(context),
          scenario_(context.scenario),
          has_begin_plays_(std::ranges::any_of(scenario_.accesses, &Access::at_begin_play)) {}

    bool before_frame(FrameNumber /*frame*/) override {
        return !context_.options.is_quick && has_begin_plays_;
    }

    void on_frame(Run& run) override {
        view_ = &run.view();
        world_ = &run.world();
        if (scenario_.accesses.empty() || context_.options.is_quick) {
            return;
        }
        follow_spawns();
        judge_begin_plays(run.reasons());
        for (const ValueId value : context_.uses.written()) {
            is_ever_written_[value] = true;
        }
        idle_values_.clear();
        for (const TickRecord& record : run.frame().ticks) {
            for (ReadEntry& entry : entries_of_[record.tick]) {
                if (!is_written_in_this_frame(entry)) {
                    judge(entry);
                }
            }
        }
        for (const ActorId actor : accesses_->changes().destroyed) {
            for (const ObjectId part : scenario_.actors[actor].ticks) {
                for (ReadEntry& entry : std::exchange(entries_of_[part], {})) {
                    retire(entry);
                }
            }
        }
    }

    void on_end(Run& run) override {
        if (context_.options.is_quick && !scenario_.accesses.empty()) {
            list_declared_reads(run.loaded());
        }
        std::vector<const ReadEntry*> entries;
        for (auto& [key, entry] : retired_) {
            if (const ReadEntry* original = entry_of_template(entry)) {
                entry.values = original->values;
                entry.was_written = original->was_written;
                entry.was_set_at_begin_play = original->was_set_at_begin_play;
            }
            entries.push_back(&entry);
        }
        for (const ReadEntry& entry : waiting_) {
            entries.push_back(&entry);
        }
        // A template speaks only for a class that is never spawned.
        for (const ObjectId tick : entries_of_.ids()) {
            for (const ReadEntry& entry : entries_of_[tick]) {
                if (!templates_in_use_.contains(tick)) {
                    entries.push_back(&entry);
                }
            }
        }
        std::ranges::stable_sort(entries, {}, [&](const ReadEntry* entry) {
            return declaration_order(scenario_, entry->tick);
        });
        for (const ReadEntry* entry : entries) {
            conclude(*entry);
        }
        for (const SourceOffset place : never_written_) {
            erase_stopped(place, Unwritten::InPause);
        }
        // Only now is it known whether spawned writers were a crowd.
        for (const auto& [place, values] : stopped_) {
            if (std::ranges::all_of(values, [&](ValueId value) {
                    return accesses_->is_declared(value) && is_of_crowd(value);
                })) {
                erase_stopped(place, Unwritten::NoLonger);
            }
        }
    }

private:
    void erase_stopped(SourceOffset place, Unwritten why) {
        context_.log.all().erase(
            {place, FindingCode::WriterStopped, static_cast<std::size_t>(why)});
    }

    // A quick check follows no frames, and finds only the names that nothing could write.
    void list_declared_reads(const Scenario& loaded) {
        accesses_ = &declared_.emplace(loaded);
        context_.log.begin_frame({}, accesses_);
        entries_of_.grow_to(loaded.ticks.size());
        is_ever_written_.grow_to(loaded.values.size());
        is_set_at_begin_play_.grow_to(loaded.values.size());
        for (const ObjectId tick : loaded.ticks.ids()) {
            list_reads_of(tick);
        }
    }

    void follow_spawns() {
        const bool is_first = std::exchange(accesses_, &view_->accesses()) == nullptr;
        const AccessIndex::Changes& changes = accesses_->changes();
        entries_of_.grow_to(scenario_.ticks.size());
        is_ever_written_.grow_to(accesses_->value_count());
        is_set_at_begin_play_.grow_to(accesses_->value_count());
        // What a pattern wrote before the actor was there, it wrote to the template's value.
        for (const ValueId value : changes.new_values) {
            const ValueId form = *accesses_->form_of(value);
            is_ever_written_[value] = static_cast<bool>(is_ever_written_[form]);
            is_set_at_begin_play_[value] = static_cast<bool>(is_set_at_begin_play_[form]);
        }
        for (const ObjectId tick : view_->frame().spawned_ids) {
            templates_in_use_.insert(template_of(scenario_, tick));
        }
        for (const ObjectId tick : is_first ? scenario_.ticks.ids() : IdRange<ObjectId>{}) {
            list_reads_of(tick);
        }
        for (const ObjectId tick : changes.ticks) {
            list_reads_of(tick);
        }
        if (!changes.dropped_values.empty()) {
            std::erase_if(waiting_, [&](const ReadEntry& entry) {
                const bool is_over = std::ranges::any_of(
                    entry.values, [&](ValueId value) { return accesses_->is_dropped(value); });
                if (is_over) {
                    conclude(entry);
                }
                return is_over;
            });
        }
    }

    void list_reads_of(ObjectId tick) {
        std::vector<ReadEntry>& entries = entries_of_[tick];
        for (ReadEntry& entry : entries) {
            for (const ValueId value : entry.values) {
                entry.was_written = entry.was_written || is_kept_fresh(value);
                entry.was_set_at_begin_play =
                    entry.was_set_at_begin_play || is_set_at_begin_play_[value];
            }
            entry.values.clear();
            if (accesses_->is_dropped(entry.last_written)) {
                entry.last_written = *accesses_->form_of(entry.last_written);
            }
        }
        std::map<SourceOffset, ReadEntry> by_place;
        for (ReadEntry& entry : entries) {
            by_place.emplace(entry.place, std::move(entry));
        }
        for (const Access& read : accesses_->reads_of(tick)) {
            by_place.try_emplace(read.place, ReadEntry{tick, read.place, {}, read.value})
                .first->second.values.push_back(read.value);
        }
        entries.clear();
        for (auto& [place, entry] : by_place) {
            entries.push_back(std::move(entry));
        }
    }

    const ReadEntry* entry_of_template(const ReadEntry& entry) const {
        const std::vector<ReadEntry>& all = entries_of_[template_of(scenario_, entry.tick)];
        const auto found = std::ranges::find(all, entry.place, &ReadEntry::place);
        return found == all.end() ? nullptr : &*found;
    }

    // The entry of a destroyed copy waits for the verdict if its values may yet be written.
    void retire(ReadEntry& entry) {
        if (is_served(entry) || std::ranges::all_of(entry.values, [&](ValueId value) {
                return accesses_->is_numbered(entry.place) && accesses_->belongs_to_one_copy(value);
            })) {
            conclude(entry);
        } else if (accesses_->is_numbered(entry.place)) {
            context_.log.keep(entry.tick);
            waiting_.push_back(std::move(entry));
        } else {
            entry.last_written = accesses_->lasting_name_of(entry.last_written).declared;
            entry.values = {entry.last_written};
            const auto [first, is_new] = retired_.try_emplace(
                {entry.place, template_of(scenario_, entry.tick),
                 context_.log.match_set_of(entry.tick), entry.unwritten.count() > 0},
                entry);
            if (is_new) {
                context_.log.keep(entry.tick);
            } else {
                ++first->second.alike;
            }
        }
    }

    // Written by a tick, or set at BeginPlay with no tick that should follow it up.
    bool is_kept_fresh(ValueId value) const {
        return is_ever_written_[value] ||
               (is_set_at_begin_play_[value] && tick_writers_of(value).empty());
    }

    bool is_served(const ReadEntry& entry) const {
        const ReadEntry* original =
            is_from_class(scenario_, entry.tick) && !accesses_->is_numbered(entry.place)
                ? entry_of_template(entry)
                : nullptr;
        return entry.was_written || (original != nullptr && original->was_written) ||
               std::ranges::any_of(entry.values,
                                   [&](ValueId value) { return is_kept_fresh(value); });
    }

    // Its writes or, failing those, the ones that copies which are not there would bring.
    std::span<const Access> writes_to(ValueId value) const {
        const std::span<const Access> own = accesses_->writes_to(value);
        return own.empty() ? accesses_->writes_to(accesses_->form_of(value).value_or(value)) : own;
    }

    void conclude(const ReadEntry& entry) {
        const auto any_value = [&](auto test) { return std::ranges::any_of(entry.values, test); };
        const bool served = is_served(entry);
        if (!served && !any_value([&](ValueId value) {
                return !writes_to(value).empty() || may_be_written_by_number(value);
            })) {
            report_never(entry, FindingCode::UnwrittenRead);
        } else if (served || scenario_.is_cut_short) {
            context_.note_use(entry.place);
        } else if (entry.unwritten.count() > 0) {
            const bool has_value =
                entry.was_set_at_begin_play ||
                any_value([&](ValueId value) { return is_set_at_begin_play_[value]; }) ||
                context_.is_used_elsewhere(entry.place);
            report_never(entry,
                         has_value ? FindingCode::WriterStopped : FindingCode::UnwrittenRead);
        }
    }

    // A write such as "Bullet_1*.x" or "Bullet_1.x" is not among those of the form "Bullet_*.x".
    bool may_be_written_by_number(ValueId value) const {
        const auto is_by_pattern = [&](const OpenAccess& open) {
            return open.access.writes &&
                   can_match_with_a_number(open.text, scenario_.values[value]);
        };
        const auto is_outright = [&](const Access& access) {
            return access.writes && accesses_->form_of(access.value) == value;
        };
        return std::ranges::binary_search(scenario_.value_forms, value) &&
               (std::ranges::any_of(scenario_.open_accesses, is_by_pattern) ||
                std::ranges::any_of(scenario_.accesses, is_outright));
    }

    void report_never(const ReadEntry& entry, FindingCode code) {
        const auto count = [&]() -> std::size_t* {
            const auto found = context_.log.all().find({entry.place, code});
            return found == context_.log.all().end() ? nullptr : &found->second.subject_count;
        };
        const std::size_t before = count() == nullptr ? 0 : *count();
        report(entry, code, Unwritten::Never, entry.unwritten);
        if (count() != nullptr && *count() > before) {
            *count() += entry.alike;
        }
        never_written_.insert(entry.place);
    }

    bool is_written_in_this_frame(ReadEntry& entry) const {
        const FrameUses& uses = context_.uses;
        const std::span<const ValueId> values = entry.values;
        if (uses.is_written(entry.last_written) ||
            (values.size() == 1 && values.front() == entry.last_written)) {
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

    // The first few, without BeginPlay. A template is among them only for want of any other.
    std::vector<Writer> tick_writers_of(ValueId value) const {
        std::vector<Writer> writers;
        std::optional<ObjectId> original;
        for (const Access& write : writes_to(value)) {
            if (writers.size() > kMostWritersFollowed) {
                break;
            }
            if (write.at_begin_play) {
                continue;
            }
            if (is_from_class(scenario_, write.tick) &&
                template_of(scenario_, write.tick) == write.tick) {
                original = original.value_or(write.tick);
            } else {
                writers.push_back({write.tick});
            }
        }
        if (const AccessIndex::PastWriters* past = accesses_->past_writers_of(value)) {
            const auto spawned = std::ranges::find_if(
                writers, [&](const Writer& each) { return is_from_class(scenario_, each.tick); });
            writers.insert(spawned, std::min(past->count, kMostWritersFollowed + 1),
                           {past->first.tick, &past->first_name});
        }
        if (writers.empty() && original) {
            writers.push_back({*original});
        }
        return writers;
    }

    bool is_of_crowd(ValueId value) const {
        return tick_writers_of(value).size() > kMostWritersFollowed;
    }

    bool is_alive(ObjectId tick) const {
        const std::optional<ActorId> actor = scenario_.ticks[tick].actor;
        return !actor || world_->life(*actor) == ActorLife::Alive;
    }

    // Whether it is only waiting for its turn, as a cooling function or a timer is.
    bool is_in_play(ObjectId writer) const {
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
            const std::vector<Writer> writers = tick_writers_of(value);
            entry->second = !writers.empty() &&
                            (writers.size() <= kMostWritersFollowed || view_->frame().paused) &&
                            std::ranges::none_of(writers, [&](const Writer& writer) {
                                return is_in_play(writer.tick);
                            });
        }
        return entry->second;
    }

    // A pattern over spawned actors stands for many, however few of them are alive.
    bool names_one_value(const ReadEntry& entry) const {
        if (entry.values.size() != 1) {
            return false;
        }
        const ValueId value = entry.values.front();
        return accesses_->is_declared(value)
                   ? !std::ranges::binary_search(scenario_.value_forms, value)
                   : accesses_->is_numbered(entry.place);
    }

    // Before its first write a value is merely not there yet, as while its writer is staggered.
    void judge(ReadEntry& entry) {
        const Frame& frame = view_->frame();
        const bool has_been_written = is_ever_written_[entry.last_written];
        if (!has_been_written) {
            context_.log.add_frame(entry.unwritten, frame.number);
        }
        const bool is_stopped = has_been_written && names_one_value(entry);
        if ((frame.paused || is_stopped) && has_only_idle_writers(entry.last_written)) {
            report(entry, FindingCode::WriterStopped,
                   frame.paused ? Unwritten::InPause : Unwritten::NoLonger, frame.number);
            if (!frame.paused) {
                stopped_[entry.place].insert(entry.last_written);
            }
        }
    }

    std::string state_of(const Writer& known) const {
        if (known.name_if_gone != nullptr) {
            return "is destroyed";
        }
        const ObjectId writer = known.tick;
        const ObjectDeclaration& declaration = scenario_.ticks[writer];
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
        SpellingSuggester nearest(accesses_->name_of(unwritten));
        for (std::size_t i = 0; i < scenario_.accesses.size() && spellings_left_ > 0;
             ++i, --spellings_left_) {
            if (scenario_.accesses[i].writes && scenario_.accesses[i].value != unwritten &&
                scenario_.accesses[i].value != accesses_->form_of(unwritten)) {
                nearest.consider(scenario_.values[scenario_.accesses[i].value]);
            }
        }
        return nearest.hint_or("name it in the 'writes' of the tick that changes it");
    }

    template <class Frames>
    void report(const ReadEntry& entry, FindingCode code, Unwritten why, const Frames& frames) {
        const std::vector<Writer> writers = tick_writers_of(entry.last_written);
        context_.log.report({code,
                             entry.place,
                             {entry.tick, writers.empty() ? entry.tick : writers.front().tick},
                             entry.last_written,
                             static_cast<std::size_t>(why)},
                            frames,
                            [&](Finding& finding) { describe(entry, writers, why, finding); });
    }

    void describe(const ReadEntry& entry, const std::vector<Writer>& writers, Unwritten why,
                  Finding& finding) {
        const ValueId value = entry.last_written;
        const std::string& reader = scenario_.names[entry.tick];
        const std::string name = in_quotes(accesses_->name_of(value));
        finding.names = {reader, accesses_->name_of(value)};
        if (writers.empty() && !writes_to(value).empty()) {
            const Access& write = writes_to(value).front();
            finding.message = fmt::format("nothing writes {}, which {} reads", name, reader);
            finding.help = fmt::format("only {} would, and {} never begins play",
                                       user_of(scenario_, write), scenario_.names[write.tick]);
            return;
        }
        if (writers.empty()) {
            finding.message = fmt::format("nothing writes {}, which {} reads", name, reader);
            finding.help = hint_for_name(value);
            return;
        }
        const std::string& writer = writers.front().name_if_gone != nullptr
                                        ? *writers.front().name_if_gone
                                        : scenario_.names[writers.front().tick];
        finding.names.insert(finding.names.begin() + 1, writer);
        finding.message = fmt::format(
            "{} reads {} while nothing writes it: {} {}", reader, name, writer,
            why == Unwritten::InPause ? "does not tick in a pause" : state_of(writers.front()));
        if (writers.size() > 1) {
            finding.notes = {"its other writers do not run either"};
        }
        const bool can_tick_in_pause =
            why == Unwritten::InPause &&
            scenario_.ticks[writers.front().tick].kind != ObjectKind::Timer &&
            scenario_.ticks[writers.front().tick].kind != ObjectKind::Delay;
        finding.help = fmt::format(
            "have {} run whenever {} does{}, or allow this if the value may stand still", writer,
            reader, can_tick_in_pause ? ", with 'when_paused: true'" : "");
    }

    void judge_begin_plays(const Reasons& reasons) {
        auto turn = reasons.turns.begin();
        std::uint32_t ticks_before = 0;
        for (std::size_t number = 0; has_begin_plays_ && number < reasons.changes.size();
             ++number) {
            for (; turn != reasons.turns.end() && turn->changes_before <= number; ++turn) {
                ticks_before += turn->ticked ? 1U : 0U;
            }
            if (const WorldChange& change = reasons.changes[number];
                change.kind == ChangeKind::BeganPlay) {
                judge_begin_play(scenario_.actors[*scenario_.ticks[*change.tick].actor].ticks.first,
                                 ticks_before);
            }
        }
    }

    void judge_begin_play(ObjectId actor, std::uint32_t ticks_before) {
        for (const Access& read : accesses_->at_begin_play(actor, false)) {
            const bool is_written_earlier_in_frame =
                context_.uses.is_written(read.value) &&
                context_.uses[read.value].first_position < ticks_before;
            if (!is_ever_written_[read.value] && !is_set_at_begin_play_[read.value] &&
                !is_written_earlier_in_frame) {
                report_begin_play(read);
            }
        }
        for (const Access& write : accesses_->at_begin_play(actor, true)) {
            is_set_at_begin_play_[write.value] = true;
        }
    }

    void report_begin_play(const Access& read) {
        const std::span<const Access> writes = writes_to(read.value);
        const Access& write = writes.empty() ? read : writes.front();
        const std::string writer = user_of(scenario_, write);
        Finding* found = context_.log.add(
            {FindingCode::BeginPlayRead, read.place, {read.tick, write.tick}, read.value});
        if (found == nullptr) {
            return;
        }
        Finding& finding = *found;
        finding.frames.add(view_->frame().number);  // It does not repeat with the frame.
        if (!finding.message.empty()) {
            return;
        }
        const std::string reader = user_of(scenario_, read);
        const std::string name = in_quotes(accesses_->name_of(read.value));
        finding.names = {reader, writer, accesses_->name_of(read.value)};
        if (writes.empty()) {
            finding.message = fmt::format("nothing writes {}, which {} reads", name, reader);
            finding.help = hint_for_name(read.value);
            return;
        }
        finding.message =
            fmt::format("{} reads {} before {} has first written it", reader, name, writer);
        finding.notes = {"no dependency can mend this, since dependencies order only ticks"};
        finding.help = fmt::format(
            "read it in a tick that follows {}, or have it set before this actor begins play",
            writer);
    }

    LintContext& context_;
    const Scenario& scenario_;
    bool has_begin_plays_;  // That read or write.
    const AccessIndex* accesses_ = nullptr;
    std::optional<AccessIndex> declared_;  // Only for a quick check.
    IdVector<ObjectId, std::vector<ReadEntry>> entries_of_;
    std::set<ObjectId> templates_in_use_;

    // The entries of destroyed copies that nothing has served yet. Those with `self` or `#` wait
    // one by one. Of the rest, one stands for all that `allow` treats alike and that were read.
    std::vector<ReadEntry> waiting_;
    std::map<std::tuple<SourceOffset, ObjectId, FindingLog::MatchSet, bool>, ReadEntry> retired_;

    std::set<SourceOffset> never_written_;
    std::map<SourceOffset, std::set<ValueId>> stopped_;

    IdVector<ValueId, bool> is_ever_written_;  // By a tick.
    IdVector<ValueId, bool> is_set_at_begin_play_;
    std::size_t spellings_left_ = 100'000;

    FrameView* view_ = nullptr;
    const World* world_ = nullptr;
    std::map<ValueId, bool> idle_values_;  // Of this frame.
};

}  // namespace

std::unique_ptr<Observer> make_unwritten_check(LintContext& context) {
    return std::make_unique<UnwrittenCheck>(context);
}

}  // namespace ticksim
