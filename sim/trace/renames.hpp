#pragma once

#include <array>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "sim/trace/rows.hpp"

namespace ticksim {

enum class TraceSide : std::uint8_t { Old, New };

// Tells a rename from one thing going and another coming. A name that only the old trace has was
// renamed if a name that only the new trace has did exactly the same. The old trace is then
// compared under the new names, so a rename hides no other change.
class Renames {
public:
    void note_name(TraceSide side, const std::string& name);

    // Notes the row's name, and if it is a tick or a mesh, what it did in that frame.
    void note_row(TraceSide side, const TraceRow& row, FrameNumber frame);

    // Finds the renames among what has been noted.
    void settle();

    std::string new_name(const std::string& name) const;

    // The new name, and "Hero is now Knight": once for an actor with all its parts and copies.
    std::vector<std::pair<std::string, std::string>> describe() const;

private:
    using Histories = std::map<std::string, std::uint64_t>;  // A hash of all that each name did.
    using Candidates = std::vector<std::pair<std::string, std::uint64_t>>;

    Candidates only_in(TraceSide side) const;
    bool has_actor(TraceSide side, std::string_view actor) const;
    void add(const std::string& before, const std::string& after);

    std::array<Histories, 2> histories_;
    std::map<std::string, std::string> parts_;
    std::map<std::string, std::string, std::less<>> actors_;  // Renamed with all their parts.
    std::map<std::string, std::string> families_;             // The same, as "Enemy_*".
};

}  // namespace ticksim
