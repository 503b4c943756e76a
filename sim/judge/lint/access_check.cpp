// `stale-read` and `order-by-luck`. Ten thousand users of one value make fifty million pairs, so
// this looks at no more pairs than it takes to find one writer that each user should follow.
#include <algorithm>
#include <array>
#include <utility>

#include "sim/judge/lint/checks.hpp"
#include "sim/judge/lint/copies.hpp"
#include "sim/judge/lint/lag_notes.hpp"

namespace ticksim {
namespace {

constexpr std::size_t kMostPairsKept = 200;
constexpr std::size_t kMostEdgesSearched = 500;

// Those writers of one value that `allow` and `expect` treat alike, as a pass over its users has
// them.
struct WriterSet {
    FindingLog::MatchSet match_set{};

    // Going backwards, for stale reads: the nearest that does not also read, and the nearest of
    // all.
    const ValueUse* nearest_plain = nullptr;
    const ValueUse* nearest = nullptr;

    // Going forwards, for luck: the writers so far, without those that a later one is known to
    // follow, and the first user that has not been held against them yet.
    std::vector<ObjectId> unfollowed;
    std::size_t first_unjudged = 0;
};

// What is remembered of one tick's read or write of one value, for one code.
struct AccessMemo {
    AccessConflicts::value_type* conflict = nullptr;
    Finding* finding = nullptr;
    std::pair<ObjectId, std::optional<std::uint32_t>> last_writer;  // With its actor's number.
    FrameSet* pair_frames = nullptr;  // Of that writer, if the pair is among those kept.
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
        forget_reused_numbers();
        note_late_spawns(run.frame());
        new_stale_reads_.clear();
        accepted_stale_reads_.clear();
        for (const ValueId value : context_.uses.written()) {
            users_ = context_.uses.uses_of(value);
            count_frame_with_a_writer();
            if (users_.size() > 1) {
                find_stale_reads();
                find_luck();
            }
        }
        if (!new_stale_reads_.empty()) {
            note_loops_and_chains(scenario_, *view_, context_.uses, new_stale_reads_,
                                  accepted_stale_reads_, context_.conflicts);
            for (const ValueUse* read : new_stale_reads_) {
                context_.log.keep(
                    context_.conflicts.at({read->read->place, FindingCode::StaleRead}).writer);
            }
        }
    }

    void on_end(Run& /*run*/) override {
        for (auto& [key, conflict] : context_.conflicts) {
            conflict.frames_with_a_writer = frames_by_line_[key.place];
            describe_conflict(scenario_, conflict, context_.log.all().at(key));
        }
    }

private:
    void forget_reused_numbers() {
        const AccessIndex& accesses = view_->accesses();
        memos_.resize(2 * accesses.access_count());
        frames_with_a_writer_.resize(accesses.access_count());
        for (const std::size_t number : accesses.changes().new_accesses) {
            memos_[2 * number] = memos_[2 * number + 1] = {};
            frames_with_a_writer_[number] = nullptr;
        }
        pairs_left_ += 4 * accesses.changes().new_accesses.size();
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
    bool counts_as_writer(const ValueUse& use) const {
        if (use.write == nullptr || late_spawns_.empty()) {
            return use.write != nullptr;
        }
        const std::optional<ActorId> actor = scenario_.ticks[use.tick].actor;
        const Visit* visit = actor && late_spawns_.contains(*actor)
                                 ? view_->dependencies().visit_of(use.tick)
                                 : nullptr;
        return visit == nullptr || visit->earliest_open <= visit->own_group;
    }

    // A read that is stale in fewer frames than these is intermittent.
    void count_frame_with_a_writer() {
        for (const ValueUse& use : users_) {
            if (use.read != nullptr && users_.size() > 1) {
                FrameSet*& frames = frames_with_a_writer_[use.read->number];
                frames = frames == nullptr ? &frames_by_line_[use.read->place] : frames;
                context_.log.add_frame(*frames, view_->frame().number);
            }
        }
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
                if (const ValueUse* writer =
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
        for (const ValueUse& use : users_.subspan(first, end - first)) {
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
            const ValueUse& use = users_[user];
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

    bool is_accepted(FindingCode code, const ValueUse& use, ObjectId writer) const {
        return context_.log.is_allowed(code, std::array{use.tick, writer}, use.value());
    }

    bool conflicts_with(FindingCode code, const ValueUse& use, const ValueUse& other) const {
        if (!counts_as_writer(other)) {
            return false;
        }
        return code == FindingCode::StaleRead
                   ? other.position > use.position &&
                         (use.write == nullptr || other.read == nullptr)
                   : other.position < use.position &&
                         !view_->guarantees().is_guaranteed(other.tick, use.tick);
    }

    void report(FindingCode code, const ValueUse& use, ObjectId writer) {
        if (is_accepted(code, use, writer)) {
            if (code == FindingCode::StaleRead) {
                accepted_stale_reads_.push_back(use.read);
            }
            return;
        }
        const Access& access =
            code == FindingCode::OrderByLuck && use.write != nullptr ? *use.write : *use.read;
        AccessMemo& memo =
            memos_[std::size_t{2} * access.number + (code == FindingCode::StaleRead ? 0 : 1)];
        const bool is_first = memo.conflict == nullptr;
        if (is_first) {
            memo.conflict = &conflict_for(code, use, access, writer);
        }
        const std::pair this_writer{writer, copy_number(scenario_, writer)};
        if (std::exchange(memo.last_writer, this_writer) != this_writer || is_first) {
            if (is_first || context_.log.has_patterns(code)) {
                memo.finding =
                    context_.log.add({code, access.place, {use.tick, writer}, access.value});
            }
            AccessConflict& conflict = memo.conflict->second;
            add_case(conflict, access, writer);
            const std::tuple pair{writer, use.tick,
                                  view_->accesses().lasting_name_of(access.value)};
            const bool is_kept =
                conflict.pair_frames.size() < kMostPairsKept || conflict.pair_frames.contains(pair);
            memo.pair_frames = is_kept ? &conflict.pair_frames[pair] : nullptr;
            if (is_kept) {
                context_.log.keep(writer);
                context_.log.keep(use.tick);
            }
        }
        context_.log.add_frame(memo.finding->frames, view_->frame().number);
        if (memo.pair_frames != nullptr) {
            context_.log.add_frame(*memo.pair_frames, view_->frame().number);
        }
    }

    AccessConflicts::value_type& conflict_for(FindingCode code, const ValueUse& use,
                                              const Access& access, ObjectId writer) {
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
                new_stale_reads_.push_back(&use);
            }
        }
        // A mend must name all the writers. One copy of each declaration is enough to learn them.
        if (use.tick == conflict.subject ||
            !conflict.writers.contains(first_copy(scenario_, use.tick))) {
            const std::size_t searched = std::min(users_.size(), pairs_left_);
            pairs_left_ -= searched;
            for (const ValueUse& other : users_.first(searched)) {
                if (conflicts_with(code, use, other) && !is_accepted(code, use, other.tick)) {
                    add_case(conflict, access, other.tick);
                }
            }
        }
        return *entry;
    }

    LintContext& context_;
    const Scenario& scenario_;
    std::vector<AccessMemo> memos_;  // Two for each access.
    std::map<SourceOffset, FrameSet> frames_by_line_;
    std::vector<FrameSet*> frames_with_a_writer_;  // For each read, its line's entry.

    // Bounds the search for all of a subject's writers. A mend that lacks one fails its trial.
    std::size_t pairs_left_ = 200'000 + 4 * scenario_.accesses.size();

    FrameView* view_ = nullptr;
    std::set<ActorId> late_spawns_;
    std::vector<const ValueUse*> new_stale_reads_;
    std::vector<const Access*> accepted_stale_reads_;

    std::span<const ValueUse> users_;  // Of the value in hand.
    std::vector<WriterSet> sets_;
    std::size_t set_count_ = 0;
    std::vector<std::pair<const ValueUse*, ObjectId>> stale_;
    std::vector<ObjectId> later_;
};

}  // namespace

std::unique_ptr<Observer> make_access_check(LintContext& context) {
    return std::make_unique<AccessCheck>(context);
}

}  // namespace ticksim
