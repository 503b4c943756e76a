// `stale-read` and `order-by-luck`. Ten thousand users of one thing make fifty million pairs, so
// writers are taken 64 at a time, as the bits of a word, and a line has one finding of each code.
#include <algorithm>
#include <bit>

#include "sim/tools/lint/check.hpp"
#include "sim/tools/lint/race.hpp"

namespace ticksim {
namespace {

using Bits = std::uint64_t;
constexpr std::size_t kBatch = 64;
constexpr std::size_t kMostWritersNamed = 128;
constexpr std::size_t kMostEdgesSearched = 500;
constexpr int kMostTriedPlainly = 4;

// The frames in which a line of `reads` ticked along with a writer.
struct SharedFrames {
    FrameNumber count = 0;
    FrameNumber last = 0;
};

// One tick's use of one thing.
struct Use {
    TickId tick{};
    ValueId thing{};
    std::optional<SourceOffset> read;
    std::optional<SourceOffset> write;
    SharedFrames* shared = nullptr;
};

struct TickedUse {
    const Use* use = nullptr;
    std::uint32_t position = 0;
    std::size_t writers_before = 0;  // In the frame's list of the writers of all things.
    std::array<Race*, 2> races{};    // Those noted in this frame, by code.
};

// Writers of one batch whose verdict under the `allow` list is known, for one kind of subject.
struct Verdicts {
    Bits known = 0;
    Bits accepted = 0;
};

std::size_t first_set(Bits bits) { return static_cast<std::size_t>(std::countr_zero(bits)); }

class AccessCheck final : public LintCheck {
public:
    explicit AccessCheck(const LintContext& context) : context_(context) {
        for (const Access& access : context.scenario.accesses) {
            if (uses_.empty() || uses_.back().thing != access.value ||
                uses_.back().tick != access.tick) {
                uses_.push_back({access.tick, access.value});
            }
            (access.writes ? uses_.back().write : uses_.back().read) = access.place;
            if (!access.writes) {
                uses_.back().shared = &shared_[access.place];
            }
        }
    }

    void on_frame(FrameView& view, const WorldState& /*world*/) override {
        view_ = &view;
        gather();
        followers_batch_.reset();
        std::size_t first = 0;
        for (const std::size_t end : thing_ends_) {
            judge_thing(std::span(ticked_).subspan(first, end - first));
            first = end;
        }
    }

    void on_end(const RunEnd& /*end*/) override {
        for (const auto& [key, race] : races_) {
            put_into_words(context_.scenario, race, shared_[key.second].count,
                           context_.findings.at(key.first, key.second));
        }
    }

private:
    // Lists the uses that ticked, by thing and then in the order they ran.
    void gather() {
        ticked_.clear();
        writers_.clear();
        thing_ends_.clear();
        for (std::size_t next = 0; next < uses_.size();) {
            const std::size_t first = ticked_.size();
            for (const ValueId thing = uses_[next].thing;
                 next < uses_.size() && uses_[next].thing == thing; ++next) {
                if (const auto position = view_->first_tick_of(uses_[next].tick);
                    position != kNoIndex) {
                    ticked_.push_back({&uses_[next], position});
                }
            }
            if (ticked_.size() < first + 2) {
                ticked_.resize(first);
                continue;
            }
            const std::span<TickedUse> users = std::span(ticked_).subspan(first);
            std::ranges::sort(users, {}, &TickedUse::position);
            for (TickedUse& user : users) {
                user.writers_before = writers_.size();
                if (user.use->write) {
                    writers_.push_back(user.use->tick);
                }
            }
            thing_ends_.push_back(ticked_.size());
        }
    }

    static std::size_t writers_through(const TickedUse& user) {
        return user.writers_before + (user.use->write ? 1 : 0);
    }

    // Those of the writers [from, to) that are in the present batch.
    Bits bits_between(std::size_t from, std::size_t to) const {
        const auto below = [this](std::size_t writer) {
            const std::size_t count = std::max(writer, batch_) - batch_;
            return count >= kBatch ? ~Bits{0} : (Bits{1} << count) - 1;
        };
        return below(to) & ~below(from);
    }

    void judge_thing(std::span<TickedUse> users) {
        const std::size_t first = users.front().writers_before;
        const std::size_t end = writers_through(users.back());
        const FrameNumber frame = view_->frame().number;
        for (const TickedUse& user : users) {
            if (SharedFrames* shared = user.use->shared;
                shared != nullptr && end > first && std::exchange(shared->last, frame) != frame) {
                ++shared->count;
            }
        }
        for (batch_ = first - first % kBatch; batch_ < end; batch_ += kBatch) {
            verdicts_.clear();
            const Bits updaters = updaters_among(users);
            for (TickedUse& user : users) {
                if (user.use->read && is_open(LintCode::StaleRead, user)) {
                    // Of two that both read and write, one must go first, and that is no lag.
                    report(LintCode::StaleRead, user,
                           bits_between(writers_through(user), end) &
                               ~(user.use->write ? updaters : 0));
                }
                if (is_open(LintCode::OrderByLuck, user)) {
                    report(LintCode::OrderByLuck, user,
                           by_luck(bits_between(first, user.writers_before), user.use->tick));
                }
            }
        }
    }

    // The writers of the batch that also read.
    Bits updaters_among(std::span<const TickedUse> users) const {
        Bits bits = 0;
        for (auto user = std::ranges::lower_bound(users, batch_, {}, &TickedUse::writers_before);
             user != users.end() && user->writers_before < batch_ + kBatch; ++user) {
            bits |=
                user->use->read ? bits_between(user->writers_before, writers_through(*user)) : 0;
        }
        return bits;
    }

    static bool takes_more_writers(const Race& race, const Use& use) {
        return race.subject == use.tick && race.writers.size() < kMostWritersNamed;
    }

    // Whether a further batch could add anything to what is known of this use.
    bool is_open(LintCode code, const TickedUse& user) const {
        const Race* race = user.races.at(static_cast<std::size_t>(code));
        return race == nullptr || takes_more_writers(*race, *user.use) ||
               context_.allowances.has_any(code);
    }

    Bits by_luck(Bits earlier, TickId later) {
        if (earlier == 0) {
            return 0;
        }
        const Guarantees& guarantees = view_->guarantees();
        for (Bits rest = std::popcount(earlier) <= kMostTriedPlainly ? earlier : 0; rest != 0;
             rest &= rest - 1) {
            if (guarantees.is_plainly_guaranteed(writers_[batch_ + first_set(rest)], later)) {
                earlier &= ~(Bits{1} << first_set(rest));
            }
        }
        if (earlier == 0) {
            return 0;
        }
        if (std::exchange(followers_batch_, batch_) != batch_) {
            followers_ = guarantees.followers_of(
                std::span(writers_).subspan(batch_, std::min(kBatch, writers_.size() - batch_)));
        }
        return earlier & ~followers_[guarantees.turn_of(later)];
    }

    Bits not_allowed(LintCode code, const Use& use, Bits writers) {
        Allowances& allowances = context_.allowances;
        if (writers == 0 || !allowances.has_any(code)) {
            return writers;
        }
        Verdicts& verdicts = verdicts_[{code, allowances.match_set_of(use.tick)}];
        for (Bits rest = writers & ~verdicts.known; rest != 0; rest &= rest - 1) {
            const std::size_t bit = first_set(rest);
            if (allowances.accept(code, std::array{use.tick, writers_[batch_ + bit]}, use.thing)) {
                verdicts.accepted |= Bits{1} << bit;
            }
        }
        verdicts.known |= writers;
        return writers & ~verdicts.accepted;
    }

    void report(LintCode code, TickedUse& user, Bits writers) {
        const Use& use = *user.use;
        writers = not_allowed(code, use, writers);
        if (writers == 0) {
            return;
        }
        Race*& race = user.races.at(static_cast<std::size_t>(code));
        if (race == nullptr) {
            race = &note_race(code, use, writers_[batch_ + first_set(writers)]);
        }
        // After the example's own frame one writer a batch will do, which keeps a long run cheap.
        const bool takes_all = race->frame == view_->frame().number;
        for (; writers != 0 && takes_more_writers(*race, use);
             writers = takes_all ? writers & (writers - 1) : 0) {
            race->writers.insert(writers_[batch_ + first_set(writers)]);
        }
    }

    Race& note_race(LintCode code, const Use& use, TickId writer) {
        const Frame& frame = view_->frame();
        const bool as_writer = code == LintCode::OrderByLuck && use.write;
        const SourceOffset place = as_writer ? *use.write : *use.read;
        context_.findings.note(code, place, use.tick, frame.number);
        const auto [entry, is_new] = races_.try_emplace({code, place});
        if (is_new) {
            entry->second = {use.tick,
                             writer,
                             use.thing,
                             as_writer,
                             {writer},
                             frame.number,
                             advise_on_order(context_.scenario, context_.dependencies, frame,
                                             {writer, use.tick}, kMostEdgesSearched)};
        }
        return entry->second;
    }

    LintContext context_;
    std::vector<Use> uses_;  // By thing.
    std::map<SourceOffset, SharedFrames> shared_;
    std::map<std::pair<LintCode, SourceOffset>, Race> races_;

    FrameView* view_ = nullptr;
    std::vector<TickedUse> ticked_;
    std::vector<std::size_t> thing_ends_;
    std::vector<TickId> writers_;

    std::size_t batch_ = 0;  // The first of its writers.
    std::optional<std::size_t> followers_batch_;
    std::vector<Bits> followers_;
    std::map<std::pair<LintCode, Allowances::MatchSet>, Verdicts> verdicts_;
};

}  // namespace

std::unique_ptr<LintCheck> make_access_check(const LintContext& context) {
    return std::make_unique<AccessCheck>(context);
}

}  // namespace ticksim
