#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "sim/trace/spelling.hpp"

// A trace as it is compared: rows, each with a key and some facts. A tick, an event, a mesh and a
// summary's entry are all rows, so one diff serves them all, in words and on a page.
namespace ticksim {

// One value of a row. Most use only one of the members after the key.
struct Fact {
    std::string key;  // As the trace has it: "dt", "survivors".
    std::string text;
    std::set<std::string> names;
    std::vector<InstanceId> ids;
    std::optional<Digest> digest;

    bool operator==(const Fact&) const = default;
};

enum class RowKind : std::uint8_t {
    // Of a frame.
    Tick,
    Event,
    Cycle,
    Removal,
    Digest,  // In place of one of those four lists.
    Clock,
    // Of the whole run.
    RunTotals,
    TickTotals,
    EventTotals,
    Mesh,
    Prerequisites,
};

struct TraceRow {
    RowKind kind{};
    std::string name;  // The tick, the mesh or the event's target, if there is one.
    std::string rest;  // What else tells it from other rows: an event, or a cycle's other end.
    std::vector<Fact> facts;
    std::optional<EventRecord> event;

    // An empty fact if it has none with this key.
    const Fact& operator[](std::string_view key) const;
};

using TraceRows = std::vector<TraceRow>;

// The lists of a frame, in the order of the first four kinds of row.
inline constexpr Words<4> kFrameLists{"ticks", "events", "cycles", "removals"};

// A frame as a trace has it, with the ids of a NameTable. It is far smaller than its rows, which
// are made only where they are needed.
struct RecordedFrame {
    using Ticks = std::vector<TickRecord>;

    FrameNumber number = 0;
    Instant time;
    Seconds delta;
    bool paused = false;
    std::shared_ptr<const Ticks> ticks = std::make_shared<Ticks>();  // Frames that repeat share it.
    std::vector<EventRecord> events;
    std::vector<CycleRecord> cycles;
    std::vector<RemovalRecord> removals;
    std::array<std::optional<Digest>, kFrameLists.size()> digests;  // Such a list is left empty.

    bool is_same_as(const RecordedFrame& other) const;
};

// The frame's rows of one kind.
TraceRows rows_of(const RecordedFrame& frame, RowKind kind, const Names& names);

TraceRow event_row(RowKind kind, const EventRecord& event, const Names& names);
TraceRow prerequisites_row(std::string dependant, std::set<std::string> prerequisites);

// A list can be compared with a digest only as a digest. Where one of two frames has a digest, the
// first turns the other's list into one. The second does so to the lists of all meshes.
void match_digests(RecordedFrame& one, RecordedFrame& other, TickDigester& digester,
                   const Names& names);
void digest_meshes(TraceRows& rows);

inline constexpr std::uint32_t kUnpaired = ~0U;

// Which items of two lists are the same thing. From [A, B, C] to [C, D, A], `old_place_of` is
// [2, kUnpaired, 0] and `only_old` is [1].
struct Pairing {
    std::vector<std::uint32_t> old_place_of;  // By place in the new list.
    std::vector<std::uint32_t> only_old;

    bool is_complete() const {
        return only_old.empty() && std::ranges::count(old_place_of, kUnpaired) == 0;
    }
};

// Pairs the items that have equal keys. Of several with one key, the k-th pairs with the k-th.
template <class Item, class KeyOf>
Pairing pair_up(const std::vector<Item>& before, const std::vector<Item>& after, KeyOf key_of) {
    const auto sorted_keys = [&](const std::vector<Item>& items) {
        std::vector<std::pair<decltype(key_of(items.front())), std::uint32_t>> keys;
        keys.reserve(items.size());
        for (std::uint32_t place = 0; place < items.size(); ++place) {
            keys.emplace_back(key_of(items[place]), place);
        }
        std::ranges::sort(keys);
        return keys;
    };
    const auto new_keys = sorted_keys(after);
    Pairing pairing{.old_place_of = std::vector<std::uint32_t>(after.size(), kUnpaired)};
    auto candidate = new_keys.begin();
    for (const auto& [key, place] : sorted_keys(before)) {
        while (candidate != new_keys.end() && candidate->first < key) {
            ++candidate;
        }
        if (candidate != new_keys.end() && candidate->first == key) {
            pairing.old_place_of[(candidate++)->second] = place;
        } else {
            pairing.only_old.push_back(place);
        }
    }
    std::ranges::sort(pairing.only_old);
    return pairing;
}

Pairing pair_rows(const TraceRows& before, const TraceRows& after);

// Marks, by place in the new list, the largest set of paired items that kept their order among
// themselves. The rest are the fewest that can be said to have moved.
std::vector<bool> kept_their_order(std::span<const std::uint32_t> old_place_of);

enum class TraceSide : std::uint8_t { Old, New };

// Tells a rename from one thing going and another coming. A name that only the old trace has was
// renamed if a name that only the new trace has did exactly the same. The old trace is then
// compared under the new names, so a rename hides no other change.
class Renames {
public:
    void note_name(TraceSide side, const std::string& name);

    // Notes the row's name, and if it is a tick or a mesh, what it did in that frame.
    void note_row(TraceSide side, const TraceRow& row, FrameNumber frame);

    // Whether rows of both traces have been noted. If not, their names do not matter.
    bool may_find_any() const { return !histories_[0].empty() && !histories_[1].empty(); }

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
