#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "sim/model/frame.hpp"
#include "sim/model/scenario.hpp"

// Runs a scenario under each way of removing instances, and recommends one.
namespace ticksim {

// The settings of a mesh that a comparison varies.
struct RemovalChoice {
    Removal removal{};
    bool dedupe = false;
    bool remove_at_swap = false;
    std::optional<GameTable> game_table;

    bool operator==(const RemovalChoice&) const = default;
};

// How one mesh ends under one choice.
struct ChoiceResult {
    RemovalChoice choice;
    bool is_right = true;      // In this run.
    bool is_safe = true;       // And in each play of the kinds that this run has (I7).
    bool is_in_engine = true;  // The scenario's engine has the calls for it.
    std::array<std::size_t, kWords<MeshList>.size()> counts{};
    RemovalCost cost;
    OutOfRange out_of_range;
    std::string fatal_in;  // The engine versions that its indices out of range would stop.
    bool removed_anything = false;
    std::uint64_t most_hidden = 0;

    std::size_t count(MeshList list) const { return counts.at(static_cast<std::size_t>(list)); }
    std::size_t submitted() const { return count(MeshList::Survivors) + count(MeshList::Hidden); }

    // In entries: those moved and compared, and the most that were hidden at once.
    std::uint64_t price() const { return cost.moved + cost.compared + most_hidden; }
};

// What a strategy comes to under one kind of play.
enum class Safety : std::uint8_t { Safe, SafeWithDedupe, Breaks };

constexpr Words<3> words_of(Safety /*tag*/) { return {"safe", "safe with dedupe", "breaks"}; }

struct MeshComparison {
    std::string mesh;  // Its name.
    RemovalChoice written;
    PlayKinds kinds_of_play;                                // That its run has.
    std::map<std::pair<Removal, PlayKind>, Safety> safety;  // With the other settings as written.
    std::vector<ChoiceResult> strategies;    // One for each, with the other settings as written.
    std::vector<ChoiceResult> alternatives;  // With dedupe, remove_at_swap or the table changed.

    // The cheapest choice that is safe. None if no choice removed anything.
    std::optional<ChoiceResult> recommended;
};

// One comparison for each mesh that began play. Throws ScenarioError past a limit.
std::vector<MeshComparison> compare_strategies(Scenario scenario);

// The lines of YAML that turn `written` into `choice`. The first always gives `removal`.
std::vector<std::string> lines_to_paste(const RemovalChoice& choice, const RemovalChoice& written);

}  // namespace ticksim
