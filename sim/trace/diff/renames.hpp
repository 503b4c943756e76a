#pragma once

#include <map>
#include <vector>

#include "sim/model/scenario.hpp"
#include "sim/trace/diff/differences.hpp"
#include "sim/trace/recorded.hpp"

namespace ticksim {

enum class TraceSide : std::uint8_t { Old, New };

// Tells a rename from one thing going and another coming. It keeps, for each name in each of two
// traces, a hash of all that the name did. A name that only the old trace has was renamed if a name
// that only the new trace has did exactly the same.
class RenameFinder {
public:
    explicit RenameFinder(const Names& names) : names_(names) {}

    // Notes that the name appears, and adds `deed` to its hash. The order of calls does not matter.
    // `is_own` is false where an event only names it: a new target is no evidence of a rename.
    void note(TraceSide side, TickId name, std::uint64_t deed, bool is_own = true);

    // `is_shared` says that both traces have this frame. Only those are compared, so that a rename
    // is still found in a run that has grown longer.
    void note_frame(TraceSide side, const Frame& frame, bool is_shared);
    void note_mesh(TraceSide side, const RecordedMesh& mesh);

    // The new name of each thing that was renamed.
    // With the new `scenario`, a name that it still declares was not renamed, though it fell
    // silent.
    std::map<TickId, TickId> find(const Scenario* scenario = nullptr) const;

    // "Hero is now Knight": one line for an actor with all its parts and copies.
    std::vector<Difference> describe(const std::map<TickId, TickId>& renames) const;

private:
    struct History {
        bool appears = false;
        bool has_own_deed = false;
        std::uint64_t hash = 0;
    };

    bool appears(TraceSide side, TickId name) const;
    std::vector<std::pair<TickId, std::uint64_t>> only_in(TraceSide side) const;

    void drop_unlikely(std::map<TickId, TickId>& renames, const Scenario* scenario) const;

    const Names& names_;
    std::array<IdVector<TickId, History>, 2> histories_;
};

}  // namespace ticksim
