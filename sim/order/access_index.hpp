#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "sim/model/frame.hpp"
#include "sim/model/scenario.hpp"
#include "sim/model/spawning.hpp"

namespace ticksim {

// The `reads` and `writes` of a run, looked up by tick or by value.
//
// A spawned actor brings its accesses, and values such as Bullet_7.x. They go in the frame after
// it is destroyed, and later ones take their ids. The template and its value Bullet_*.x are there
// all the time, and stand for the copies that are still to come.
class AccessIndex {
public:
    // What the latest frame changed. An id that is dropped still has its name in that frame.
    struct Changes {
        std::vector<ObjectId> ticks;  // Whose accesses changed.
        std::vector<ValueId> new_values;
        std::vector<ValueId> dropped_values;
        std::vector<std::uint32_t> new_accesses;  // By Access::number.
        std::vector<ActorId> destroyed;           // Their accesses go with the next frame.
    };

    // The spawned ticks that wrote a value and are gone.
    struct PastWriters {
        std::size_t count = 0;
        Access first;  // Its tick is the template's, unless the copy keeps its id.
        std::string first_name;
    };

    explicit AccessIndex(const Scenario& scenario);

    // Show it every frame. Throws ScenarioError past a limit.
    void show(const Frame& frame);

    // In place of showing it frames: adds the actors of a run that has ended and kept all its ids.
    void add_all_copies(const std::vector<ActorId>& actors);

    bool can_grow() const { return !scenario_.open_accesses.empty(); }
    const Changes& changes() const { return changes_; }

    // In ascending order of value.
    std::span<const Access> reads_of(ObjectId tick) const { return list(tick, false); }
    std::span<const Access> writes_of(ObjectId tick) const { return list(tick, true); }
    std::span<const Access> at_begin_play(ObjectId actor, bool writes) const;

    // The declared ticks first, and then the spawned ones as they came. BeginPlay is among them.
    std::span<const Access> reads_from(ValueId value) const { return values_[value].lists[0]; }
    std::span<const Access> writes_to(ValueId value) const { return values_[value].lists[1]; }
    const PastWriters* past_writers_of(ValueId value) const;

    // The highest id and the highest Access::number so far, plus one.
    std::size_t value_count() const { return values_.size(); }
    std::size_t access_count() const { return access_count_; }

    ValueName lasting_name_of(ValueId value) const { return values_[value].name; }
    std::string name_of(ValueId value) const { return spelled(scenario_, values_[value].name); }
    std::optional<ValueId> find(std::string_view name) const;

    bool is_declared(ValueId value) const { return index_of(value) < scenario_.values.size(); }
    bool is_dropped(ValueId value) const { return values_[value].is_dropped; }

    // Bullet_*.x, of Bullet_7.x.
    std::optional<ValueId> form_of(ValueId value) const { return values_[value].form; }

    // Whether it goes with the one spawned actor that names it.
    bool belongs_to_one_copy(ValueId value) const;

    // Whether an entry of a spawned class means something else to each copy, by `self` or `#`.
    bool is_numbered(SourceOffset place) const { return numbered_places_.contains(place); }

private:
    using Lists = std::array<std::vector<Access>, 2>;  // Reads, then writes.

    struct IndexedValue {
        Lists lists;
        ValueName name;
        std::optional<ValueId> form;
        std::uint32_t users = 0;  // The living copies' entries that spell it out.
        bool is_dropped = false;
    };

    std::span<const Access> list(ObjectId tick, bool writes) const {
        return index_of(tick) < ticks_.size() ? ticks_[tick][writes ? 1 : 0]
                                              : std::span<const Access>{};
    }
    std::vector<Access>& list_for(const Access& access);
    void index_open_accesses();
    void add(Access access);
    void add_actor(ActorId actor);
    void note_destroyed(ActorId actor);
    void add_tick(ObjectId tick, std::uint32_t number);
    std::vector<ValueId> matches_of(const std::string& pattern, bool by_form) const;
    ValueId value_for(const OpenAccess& written, std::uint32_t number);
    bool may_be_named_again(ValueId value) const;
    void drop(const std::vector<ActorId>& actors);
    void sweep_lists(const std::vector<bool>& is_gone, const std::set<ValueId>& values_to_sweep);
    void note_past_writer(const Access& write);
    void sort_changed_lists();

    const Scenario& scenario_;
    IdVector<ObjectId, Lists> ticks_;
    std::map<ObjectId, Lists> begin_plays_;
    IdVector<ValueId, IndexedValue> values_;
    std::size_t access_count_ = 0;
    Changes changes_;

    // The rest is only for spawned actors.
    std::multimap<ObjectId, const OpenAccess*> of_templates_;
    std::set<SourceOffset> numbered_places_;
    std::map<std::string, ValueId> by_name_;               // In lower case.
    std::map<std::string, std::vector<Access>> patterns_;  // Each with those that wrote it down.
    std::map<ValueId, std::set<SpawnedClassId>> classes_of_form_;
    IdVector<SpawnedClassId, std::uint32_t> spawned_;
    std::multimap<ObjectId, ValueId> spelled_by_;
    std::map<ValueId, PastWriters> past_writers_;
    std::map<ValueId, PastWriters> leaving_writers_;  // Destroyed in the latest frame.
    std::vector<ValueId> free_values_;
    std::vector<std::uint32_t> free_numbers_;
    LimitCounter living_{limits::kAccesses};
};

// The access to `value` in a list that is in ascending order of value, or null.
inline const Access* find_access(std::span<const Access> accesses, ValueId value) {
    const auto found = std::ranges::lower_bound(accesses, value, {}, &Access::value);
    return found != accesses.end() && found->value == value ? &*found : nullptr;
}

}  // namespace ticksim
