// `stale-read` and `order-by-luck`. Ten thousand users of one value make fifty million pairs, so
// this looks at no more pairs than it takes to find one writer that each user should follow.
#include <algorithm>
#include <array>
#include <utility>

#include "sim/judge/lint/copies.hpp"
#include "sim/judge/lint/lag_notes.hpp"
#include "sim/judge/lint/lint.hpp"

namespace ticksim {
namespace {

constexpr std::size_t kMostPairsKept = 200;
constexpr std::size_t kMostEdgesSearched = 500;

// The writers of one value that a pass over its users has met so far. Writers that `allow` or
// `expect` tell apart are in different sets, so that an accepted one hides no other.
struct WriterSet {
    FindingLog::MatchSet match_set{};

    // Going backwards, for stale reads: the nearest that does not also read, and the nearest of
    // all.
    const ReadOrWrite* nearest_plain = nullptr;
    const ReadOrWrite* nearest = nullptr;

    // Going forwards, for luck: the writers so far, without those that a later one is known to
    // follow, and the first user that has not been held against them yet.
    std::vector<ObjectId> unfollowed;
    std::size_t first_unjudged = 0;
};

// The tables below have one entry for `stale-read` and then one for `order-by-luck`.
template <class T>
using ByCode = std::array<T, 2>;

std::size_t slot_of(FindingCode code) { return code == FindingCode::StaleRead ? 0 : 1; }

// What has been found for one entry of `reads` or `writes` in the file, which many copies of an
// actor and many values may share. It has the latest frame of each set, to add that only once.
struct DeclaredAccess {
    struct Found {
        AccessConflict* conflict = nullptr;
        Finding* finding = nullptr;
        FrameNumber latest_frame = 0;
    };

    ByCode<Found> found;
    FrameSet frames_with_a_writer;  // A read that is stale in fewer frames is intermittent.
    FrameNumber latest_with_a_writer = 0;
};

// What is remembered of one tick's read or write of one value. A thousand actors that all read
// each other make a million of these, which each frame goes through, so it is kept small.
struct AccessMemo {
    DeclaredAccess* entry = nullptr;
    ByCode<std::uint32_t> last_writer{};  // Its serial number, or 0 if there has been no case.
    ByCode<bool> is_pair_kept{};          // Whether the finding lists it with that writer.
};

class AccessCheck final : public Observer {
public:
    explicit AccessCheck(LintContext& context) : context_(context), scenario_(context.scenario) {}

    bool before_frame(FrameNumber /*frame*/) override { return !scenario_.accesses.empty(); }

    void on_frame(Run& run) override {
        view_ = &run.view();
        if (scenario_.accesses.empty()) {
            return;
        }
        follow_spawns(run.frame());
        note_late_spawns(run.frame());
        new_stale_reads_.clear();
        accepted_stale_reads_.clear();
        frame_ = run.frame().number;
        context_.uses.list(*view_, [this](const Access& read, std::uint32_t position) {
            return !settle_at_once(read, position);
        });
        for (const ValueId value : context_.uses.written()) {
            if (context_.uses[value].users > 1) {
                users_ = context_.uses.uses_of(value);
                for (const ReadOrWrite& use : users_) {
                    if (use.read != nullptr) {
                        count_frame_with_a_writer(*use.read);
                    }
                }
                find_stale_reads();
                find_luck();
            }
        }
        if (!new_stale_reads_.empty()) {
            explain_new_stale_reads();
        }
    }

    void on_end(Run& /*run*/) override {
        for (auto& [key, conflict] : context_.conflicts) {
            conflict.frames_with_a_writer = entries_[key.place].frames_with_a_writer;
            describe_conflict(scenario_, conflict, context_.log.all().at(key));
        }
    }

private:
    // A spawned actor may take over the ids and the access numbers of a destroyed one.
    void follow_spawns(const Frame& frame) {
        const AccessIndex& accesses = view_->accesses();
        memos_.resize(accesses.access_count());
        for (const std::size_t number : accesses.changes().new_accesses) {
            memos_[number] = {};
        }
        pairs_left_ += 4 * accesses.changes().new_accesses.size();
        while (serials_.size() < scenario_.ticks.size()) {
            serials_.add(++last_serial_);
        }
        for (const ObjectId id : frame.spawned_ids) {
            serials_[id] = ++last_serial_;
        }
    }

    // Most values have one writer, and most reads of them are either sound or a case that an
    // earlier frame has shown. Those need no comparing with the value's other users. Says whether
    // this is one, and if so counts the frame for it.
    bool settle_at_once(const Access& read, std::uint32_t position) {
        const FrameUses::Written& value = context_.uses[read.value];
        if (value.writers > 1 || !late_spawns_.empty()) {
            return false;
        }
        count_frame_with_a_writer(read);
        const std::size_t slot = slot_of(
            position < value.first_position ? FindingCode::StaleRead : FindingCode::OrderByLuck);
        if (view_->guarantees().is_guaranteed(value.first_writer, read.tick)) {
            return true;
        }
        if (memos_[read.number].last_writer[slot] != serials_[value.first_writer]) {
            return false;
        }
        count_frame_with_a_case(slot, read, value.first_writer);
        return true;
    }

    DeclaredAccess& entry_of(const Access& access) {
        DeclaredAccess*& entry = memos_[access.number].entry;
        if (entry == nullptr) {
            entry = &entries_[access.place];
        }
        return *entry;
    }

    void count_frame_with_a_writer(const Access& read) {
        if (DeclaredAccess& entry = entry_of(read); entry.latest_with_a_writer != frame_) {
            entry.latest_with_a_writer = frame_;
            context_.log.add_frame(entry.frames_with_a_writer, frame_);
        }
    }

    void count_frame_with_a_case(std::size_t slot, const Access& access, ObjectId writer) {
        const AccessMemo& memo = memos_[access.number];
        DeclaredAccess::Found& found = memo.entry->found[slot];
        if (found.latest_frame != frame_) {
            found.latest_frame = frame_;
            context_.log.add_frame(found.finding->frames, frame_);
        }
        if (memo.is_pair_kept[slot]) {
            count_frame_of_pair(*found.conflict, access, writer);
        }
    }

    void count_frame_of_pair(AccessConflict& conflict, const Access& access, ObjectId writer) {
        context_.log.add_frame(conflict.pair_frames[pair_of(access, writer)], frame_);
    }

    std::tuple<ObjectId, ObjectId, ValueName> pair_of(const Access& access, ObjectId writer) const {
        return {writer, access.tick, view_->accesses().lasting_name_of(access.value)};
    }

    // A loop or a chain of lags can run through any read, so this lists them all.
    void explain_new_stale_reads() {
        context_.uses.list(*view_, [](const Access&, std::uint32_t) { return true; });
        std::vector<const ReadOrWrite*> reads(new_stale_reads_.size());
        std::ranges::transform(new_stale_reads_, reads.begin(),
                               [](const ReadOrWrite& read) { return &read; });
        note_loops_and_chains(scenario_, *view_, context_.uses, std::move(reads),
                              accepted_stale_reads_, context_.conflicts);
        for (const ReadOrWrite& use : new_stale_reads_) {
            context_.log.keep(
                context_.conflicts.at({use.read->place, FindingCode::StaleRead}).writer);
        }
    }

    void add_case(AccessConflict& conflict, const Access& access, ObjectId writer) {
        if (conflict.add_case(scenario_, access.tick, writer,
                              view_->accesses().lasting_name_of(access.value))) {
            context_.log.keep(writer);
        }
    }

    void note_late_spawns(const Frame& frame) {
        late_spawns_.clear();
        for (const EventRecord& event : frame.events) {
            if (event.action == Action::Spawn && !event.ignored && event.ticks_before > 0) {
                late_spawns_.insert(*scenario_.ticks[*event.target].actor);
            }
        }
    }

    // An actor that is spawned in mid-frame first ticks wherever there is still room (T6). A tick
    // that ran before then has missed no write of it, since it was not there.
    bool counts_as_writer(const ReadOrWrite& use) const {
        if (use.write == nullptr || late_spawns_.empty()) {
            return use.write != nullptr;
        }
        const std::optional<ActorId> actor = scenario_.ticks[use.tick].actor;
        const Visit* visit = actor && late_spawns_.contains(*actor)
                                 ? view_->dependencies().visit_of(use.tick)
                                 : nullptr;
        return visit == nullptr || visit->earliest_open <= visit->own_group;
    }

    // The sets are reused from value to value, which saves their lists being made again.
    std::span<WriterSet> sets() { return std::span(sets_).first(set_count_); }
    WriterSet& set_of(ObjectId writer, std::size_t next_user) {
        const FindingLog::MatchSet match_set = context_.log.match_set_of(writer);
        if (const auto found = std::ranges::find(sets(), match_set, &WriterSet::match_set);
            found != sets().end()) {
            return *found;
        }
        sets_.resize(std::max(sets_.size(), ++set_count_));
        WriterSet& set = sets().back();
        set.match_set = match_set;
        set.nearest_plain = nullptr;
        set.unfollowed.clear();
        set.first_unjudged = next_user;
        return set;
    }

    void find_stale_reads() {
        set_count_ = 0;
        stale_.clear();
        for (auto use = users_.rbegin(); use != users_.rend(); ++use) {
            for (const WriterSet& set : use->read != nullptr ? sets() : std::span<WriterSet>{}) {
                // Of two that both read and write, one must go first, and that is no lag.
                if (const ReadOrWrite* writer =
                        use->write != nullptr ? set.nearest_plain : set.nearest) {
                    stale_.emplace_back(&*use, writer->tick);
                }
            }
            if (counts_as_writer(*use)) {
                WriterSet& set = set_of(use->tick, 0);
                set.nearest = &*use;
                set.nearest_plain = use->read == nullptr ? &*use : set.nearest_plain;
            }
        }
        for (auto each = stale_.rbegin(); each != stale_.rend(); ++each) {
            report(FindingCode::StaleRead, *each->first, each->second);
        }
    }

    // Holds the users before `end` against the set's writers, all at once.
    void judge_users(WriterSet& set, std::size_t end) {
        const std::size_t first = std::exchange(set.first_unjudged, end);
        if (first >= end) {
            return;
        }
        later_.clear();
        for (const ReadOrWrite& use : users_.subspan(first, end - first)) {
            later_.push_back(use.tick);
        }
        std::size_t user = first;
        for (const TickPair pair : view_->guarantees().find_luck(set.unfollowed, later_)) {
            while (users_[user].tick != pair.later) {
                ++user;
            }
            report(FindingCode::OrderByLuck, users_[user], pair.earlier);
        }
    }

    void find_luck() {
        set_count_ = 0;
        for (std::size_t user = 0; user < users_.size(); ++user) {
            const ReadOrWrite& use = users_[user];
            if (!counts_as_writer(use)) {
                continue;
            }
            WriterSet& set = set_of(use.tick, user);
            judge_users(set, user);
            // Whatever follows this writer also follows all that it follows.
            while (!set.unfollowed.empty() &&
                   view_->guarantees().is_guaranteed(set.unfollowed.back(), use.tick)) {
                set.unfollowed.pop_back();
            }
            if (!set.unfollowed.empty()) {
                report(FindingCode::OrderByLuck, use, set.unfollowed.back());
            }
            set.unfollowed.push_back(use.tick);
            set.first_unjudged = user + 1;
        }
        for (WriterSet& set : sets()) {
            judge_users(set, users_.size());
        }
    }

    bool is_accepted(FindingCode code, const ReadOrWrite& use, ObjectId writer) const {
        return context_.log.is_allowed(code, std::array{use.tick, writer}, use.value());
    }

    bool conflicts_with(FindingCode code, const ReadOrWrite& use, const ReadOrWrite& other) const {
        if (!counts_as_writer(other)) {
            return false;
        }
        return code == FindingCode::StaleRead
                   ? other.position > use.position &&
                         (use.write == nullptr || other.read == nullptr)
                   : other.position < use.position &&
                         !view_->guarantees().is_guaranteed(other.tick, use.tick);
    }

    void report(FindingCode code, const ReadOrWrite& use, ObjectId writer) {
        if (is_accepted(code, use, writer)) {
            if (code == FindingCode::StaleRead) {
                accepted_stale_reads_.push_back(use.read);
            }
            return;
        }
        const Access& access =
            code == FindingCode::OrderByLuck && use.write != nullptr ? *use.write : *use.read;
        const std::size_t slot = slot_of(code);
        DeclaredAccess::Found& found = entry_of(access).found[slot];
        AccessMemo& memo = memos_[access.number];
        const std::uint32_t last_writer = std::exchange(memo.last_writer[slot], serials_[writer]);
        if (last_writer == 0) {
            found.conflict = &conflict_for(code, use, access, writer);
        }
        if (last_writer != serials_[writer]) {
            if (last_writer == 0 || context_.log.has_patterns(code)) {
                found.finding =
                    context_.log.add({code, access.place, {use.tick, writer}, access.value});
            }
            add_case(*found.conflict, access, writer);
            const auto& pairs = found.conflict->pair_frames;
            memo.is_pair_kept[slot] =
                pairs.size() < kMostPairsKept || pairs.contains(pair_of(access, writer));
            if (memo.is_pair_kept[slot]) {
                context_.log.keep(writer);
                context_.log.keep(use.tick);
            }
        }
        count_frame_with_a_case(slot, access, writer);
    }

    AccessConflict& conflict_for(FindingCode code, const ReadOrWrite& use, const Access& access,
                                 ObjectId writer) {
        const auto [entry, is_new] = context_.conflicts.try_emplace({access.place, code});
        AccessConflict& conflict = entry->second;
        const Frame& frame = view_->frame();
        if (is_new) {
            conflict = {use.tick,
                        writer,
                        view_->accesses().lasting_name_of(access.value),
                        access.writes,
                        frame.number,
                        frame.ticks[use.position].step,
                        frame.ticks[view_->first_tick_of(writer)].step,
                        advise_on_order(scenario_, view_->dependencies(), *view_,
                                        {writer, use.tick}, kMostEdgesSearched)};
            if (code == FindingCode::StaleRead) {
                new_stale_reads_.push_back(use);
            }
        }
        // A mend must name all the writers. One copy of each declaration is enough to learn them.
        if (use.tick == conflict.subject ||
            !conflict.writers.contains(first_copy(scenario_, use.tick))) {
            const std::size_t searched = std::min(users_.size(), pairs_left_);
            pairs_left_ -= searched;
            for (const ReadOrWrite& other : users_.first(searched)) {
                if (conflicts_with(code, use, other) && !is_accepted(code, use, other.tick)) {
                    add_case(conflict, access, other.tick);
                }
            }
        }
        return conflict;
    }

    LintContext& context_;
    const Scenario& scenario_;
    std::map<SourceOffset, DeclaredAccess> entries_;
    std::vector<AccessMemo> memos_;  // By Access::number.

    // A number from 1 for each tick, which unlike its id is never given to another.
    IdVector<ObjectId, std::uint32_t> serials_;
    std::uint32_t last_serial_ = 0;

    // Bounds the search for all of a subject's writers. A mend that lacks one fails its trial.
    std::size_t pairs_left_ = 200'000 + 4 * scenario_.accesses.size();

    FrameView* view_ = nullptr;
    FrameNumber frame_ = 0;
    std::set<ActorId> late_spawns_;
    std::vector<ReadOrWrite> new_stale_reads_;
    std::vector<const Access*> accepted_stale_reads_;

    std::span<const ReadOrWrite> users_;  // Of the value in hand.
    std::vector<WriterSet> sets_;
    std::size_t set_count_ = 0;
    std::vector<std::pair<const ReadOrWrite*, ObjectId>> stale_;
    std::vector<ObjectId> later_;
};

}  // namespace

std::unique_ptr<Observer> make_access_check(LintContext& context) {
    return std::make_unique<AccessCheck>(context);
}

}  // namespace ticksim
