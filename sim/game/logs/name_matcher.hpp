#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "sim/game/logs/capture.hpp"
#include "sim/model/scenario.hpp"

// Which of a scenario's tick functions a logged tick is, even if the log is of another play
// session.
namespace ticksim::enginelog {

// A list of the scenario's tick functions that one logged name can mean: nearly always just one.
enum class CandidatesId : std::uint32_t {};

struct Candidate {
    ObjectId id{};
    std::vector<std::uint64_t> numbers;  // Those of its name that change from play to play.
};

struct NameMatch {
    CandidatesId candidates{};
    std::vector<std::uint64_t> numbers;  // As in Candidate, of the logged name.
    bool has_address = false;
};

// Finds the engine's names in a scenario, spelt as `import` spells them. Letter case and the
// numbers that change from play to play are ignored, so
// "…PersistentLevel.Bot_2147482465[TickActor]" finds both Bot_2147482471 and Bot_2147482480.
// MatchedFrame then decides between them.
class NameMatcher {
public:
    // `scenario` is that of the run, and gains names as actors are spawned.
    explicit NameMatcher(const Scenario& scenario);

    // The result is valid until the next call.
    const std::optional<NameMatch>& find(std::string_view engine_name);

    // For the name of an actor that the run may yet spawn: the tick function of its class's
    // template.
    std::optional<ObjectId> find_template(std::string_view engine_name) const;

    // In ascending order of their numbers.
    std::span<const Candidate> candidates(CandidatesId id) const { return candidate_lists_[id]; }
    std::size_t list_count() const { return candidate_lists_.size(); }

private:
    // Not noexcept, so that libstdc++ keeps each name's hash and does not work it out again.
    struct Hash {
        using is_transparent = void;
        std::size_t operator()(std::string_view name) const {
            return std::hash<std::string_view>()(name);
        }
    };
    struct Index {
        std::map<std::string, CandidatesId> lists;
        std::size_t ids_seen = 0;
    };
    struct Answer {
        std::optional<NameMatch> match;
        std::size_t ids_seen = 0;  // A name that is not found may be once there are more.
    };

    void add_new_names(Index& index, bool is_transient);
    std::optional<NameMatch> look_up(std::string_view engine_name);

    const Scenario& scenario_;
    IdVector<CandidatesId, std::vector<Candidate>> candidate_lists_;
    Index index_;
    Index transient_index_;  // Filled when the log first has a transient object.

    // A cache, since a log has the same few names over and over.
    std::unordered_map<std::string, Answer, Hash, std::equal_to<>> answers_;
    std::size_t answer_bytes_ = 0;
};

// What `import` would call it, if nothing clashed.
std::string short_name(std::string_view engine_name);

// How likely the scenario makes it that a function ticks in a frame, the likeliest first.
enum class Likelihood : std::uint8_t { Certain, Due, Possible, Disabled, Never };

struct Prediction {
    Likelihood likelihood{};
    TickGroup group{};
};

// One logged frame, with each of its ticks matched to a tick function of the scenario. Most names
// mean one function. Names that differ only in a counter are matched by
// rank: the lowest number in the log to the lowest in the scenario. Anything else is a guess.
class MatchedFrame {
public:
    MatchedFrame(const Scenario& scenario, NameMatcher& matcher);

    using Predict = std::function<Prediction(ObjectId)>;

    void match(const LoggedFrame& frame, const Predict& predict);

    // Null if it is not in the frame. Later ticks have later lines.
    const LoggedTick* logged(ObjectId id) const { return logged_[id]; }

    // It shares its name with others, so it may have been given the tick of one of them.
    bool is_guess(ObjectId id) const { return is_guess_[id]; }

    // The first of the functions that the log's names have not told this one from; else itself.
    ObjectId first_namesake(ObjectId id) const { return first_namesake_[id].value_or(id); }

    // The functions that ticked, in the log's order, and the ticks that match no function.
    const std::vector<ObjectId>& order() const { return order_; }
    const std::vector<const LoggedTick*>& unknown() const { return unknown_; }

private:
    using Ticks = std::vector<const LoggedTick*>;
    using Candidates = std::vector<const Candidate*>;

    void match_ambiguous(CandidatesId list, const LoggedFrame& frame, const Predict& predict);
    bool match_by_numbers(const Candidates& candidates, const Ticks& ticks,
                          const LoggedFrame& frame, const Predict& predict);
    void match_by_guess(Candidates candidates, const Ticks& ticks, const Predict& predict);
    void give(ObjectId id, const LoggedTick* tick, bool is_guess);

    const Scenario& scenario_;
    NameMatcher& matcher_;
    IdVector<ObjectId, const LoggedTick*> logged_;
    IdVector<ObjectId, bool> is_guess_;
    IdVector<ObjectId, std::optional<ObjectId>> first_namesake_;
    IdVector<CandidatesId, Ticks> ticks_of_;
    std::vector<ObjectId> order_;
    Ticks unknown_;
};

}  // namespace ticksim::enginelog
