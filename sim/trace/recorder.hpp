#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "sim/model/frame.hpp"
#include "sim/model/scenario.hpp"
#include "sim/model/spawning.hpp"

// What every kind of trace takes from a run: the frames that `record` selects, names that the
// copies of an actor share, and the prerequisites.
namespace ticksim {

// The actor's part of a name: "Hero" of "Hero.Gun:Reload".
inline std::string_view owner_in(std::string_view name) {
    return name.substr(0, name.find_first_of(".:"));
}

// The name that all copies of an actor share: "Enemy_12.Mesh" and "Enemy_#.Mesh" give
// "Enemy_*.Mesh".
std::string name_of_all_copies(std::string name);

// Gives an id to each name that it is shown. These are not the ids of any scenario.
class NameTable {
public:
    ObjectId id_of(const std::string& name);

    const Names& names() const { return names_; }
    std::size_t bytes() const { return bytes_; }

private:
    Names names_;
    std::unordered_map<std::string, ObjectId> ids_;
    std::size_t bytes_ = 0;
};

// Narrows frames to what a scenario's `record` asks for.
class RecordFilter {
public:
    explicit RecordFilter(const Scenario& scenario);

    // Null if the frame is not recorded. Frames must come in order, and the result holds until the
    // next call. It repeats its ticks only if they are, name for name, those of the last result.
    const Frame* narrow(const Frame& frame);

    bool is_recorded(ObjectId tick) const { return !record_.ticks || selected_.contains(tick); }

private:
    bool is_in_range(FrameNumber frame);

    const Recording& record_;
    MatchLookup selected_;
    std::size_t next_range_ = 0;
    FrameNumber last_frame_ = 0;
    Frame narrowed_;
};

// Says what each id of a run is a copy of: Enemy_12.Mesh is number 12 of Enemy_*.Mesh.
class Copies {
public:
    static constexpr std::uint32_t kNoNumber = ~0U;

    struct Copy {
        ObjectId declaration{};            // An id of names().
        std::uint32_t number = kNoNumber;  // None unless its actor is counted or spawned.

        auto operator<=>(const Copy&) const = default;
    };

    explicit Copies(const Scenario& scenario);

    // Show it every frame before asking about it, since a spawned actor can take over ids.
    void on_frame(const Frame& frame);

    Copy operator[](ObjectId id) const { return copies_[id]; }
    const Names& names() const { return declarations_.names(); }

private:
    void add_new_ids();
    Copy look_up(ObjectId id);

    const Scenario& scenario_;
    NameTable declarations_;
    IdVector<ObjectId, Copy> copies_;
};

// A trace's `prerequisites`: for each dependant, all that it depended on at any time.
using PrerequisiteLists = std::map<std::string, std::set<std::string>>;

// The key `prerequisites` with its value, and the brace that closes a trace.
std::string json_ending(const PrerequisiteLists& prerequisites);

// Gathers every edge that stands at any time in a run. An edge that all copies of an actor have is
// listed once, under "Bot_*". There "AI_#" is the copy with the dependant's own number, and in any
// list "Tank_*" is every copy. Actors spawned from a class are not told apart.
class PrerequisiteLog {
public:
    explicit PrerequisiteLog(const Scenario& scenario) : scenario_(scenario), copies_(scenario) {}

    // Show it every frame, recorded or not.
    void on_frame(const Frame& frame);

    PrerequisiteLists finish();

    const Copies& copies() const { return copies_; }

private:
    using Copy = Copies::Copy;
    using CopyEdge = std::pair<Copy, Copy>;  // The dependant, and its prerequisite.

    // In place of a copy's number.
    static constexpr std::uint32_t kEveryCopy = Copies::kNoNumber;
    static constexpr std::uint32_t kOwnNumber = kEveryCopy - 1;

    bool is_declared_by_number(ObjectId tick, ObjectId prerequisite) const;
    void drop_repeats();
    void count_copies_of(ActorId actor);
    void join_whole_families();
    std::string name_of(Copy copy) const;

    const Scenario& scenario_;
    Copies copies_;
    std::vector<CopyEdge> edges_;
    std::size_t distinct_edges_ = 0;  // So many of them, from the first, are sorted.
    std::map<ObjectId, std::size_t> copies_in_play_;  // Of each counted declaration, ever.
};

}  // namespace ticksim
