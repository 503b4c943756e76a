#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "sim/model/scenario.hpp"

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
    struct Hash : std::hash<std::string_view> {
        using is_transparent = void;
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

}  // namespace ticksim::enginelog
