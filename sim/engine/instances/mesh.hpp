// One instanced mesh: how a strategy removes a batch from it, and who is told of each step.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "sim/engine/instances/request.hpp"
#include "sim/model/event.hpp"

namespace ticksim {

class Mesh;

// What a strategy did with a batch before its first step.
struct BatchPreparation {
    bool dropped_repeats = false;
    bool sorted_descending = false;
    std::optional<InstanceIndex> refused_for;  // The index for which RemoveInstances did nothing.
};

// Is told all that happens to one mesh, by the code that decides it. `explain` and the pictures
// are observers, and so need no rule of their own. See Meshes::observe().
class MeshObserver {
public:
    virtual ~MeshObserver() = default;

    // The mesh lives as long as its Meshes does, even after its actor is destroyed.
    virtual void on_begin_play(const Mesh& /*mesh*/) {}

    // An event on the mesh starts. The calls up to the next one, or to on_frame_ending(), are its.
    virtual void on_event(const Event& /*event*/) {}
    virtual void on_frame_ending() {}

    // `due` is the frame at whose end it will be carried out, or nothing if that is at once.
    virtual void on_request(const Request& /*request*/, std::optional<FrameNumber> /*due*/) {}

    // Under `by_id`, a step's hit is an intended id and its index means nothing.
    virtual void before_batch(const Request& /*batch*/, const BatchPreparation& /*preparation*/) {}
    virtual void before_step(const Hit& /*hit*/) {}
    virtual void after_step(const Hit& /*hit*/, std::optional<InstanceId> /*removed*/) {}
    virtual void after_batch(const RemovalRecord& /*record*/) {}

    // The ids from `first` up to the last that the mesh has given.
    virtual void on_added(InstanceId /*first*/) {}

    // It regrew or was restored. The two ids are the same if it had only been hidden.
    virtual void on_brought_back(InstanceId /*old_id*/, InstanceId /*new_id*/) {}

    virtual void on_cleared() {}
    virtual void on_destroyed() {}
};

// Does with one batch what the game's code would do, under the mesh's strategy (I3).
// A batch of indices [1, 3] on [0, 1, 2, 3, 4, 5] under `naive` removes ids 1 and 4, because the
// first removal shifts the array under the second.
struct BatchRemover {
    const MeshDeclaration& mesh;
    const Strategy& strategy;  // The mesh's.
    InstanceArray& array;
    GameArray* table;        // Null if the game keeps none.
    MeshObserver* observer;  // May be null.

    // It adds to these.
    RemovalCost& cost;
    OutOfRange& out_of_range;

    // Returns the ids removed, in the order they went.
    std::vector<InstanceId> carry_out(Request batch) const;

private:
    // Not a std::optional: returning one stalls the processor, which doubles the cost of a step.
    static constexpr std::size_t kNoIndex = ~std::size_t{0};

    BatchPreparation prepare(std::vector<Hit>& hits) const;
    void step(const Hit& hit, std::vector<InstanceId>& removed) const;
    std::size_t find(const Hit& hit) const;
    InstanceId take_out(std::size_t index) const;
    void count_out_of_range(InstanceIndex index, bool reaches_engine) const;
};

// How one instance stands. It is Absent before it is added, after its mesh is emptied, and once a
// new instance has taken its place.
enum class Fate : std::uint8_t { Absent, Survivor, Removed, WronglyRemoved, Missed };

constexpr Words<5> words_of(Fate /*tag*/) {
    return {"absent", "survivor", "removed", "wrong", "missed"};
}

// One instanced mesh in play: its array, the game's table, and for each id whether a batch meant
// it and whether one removed it. Those two facts are what makes a removal right or wrong.
//
//     Mesh mesh(declaration);
//     const RemovalRecord record = mesh.remove(mesh.read(selector));
//     if (record.went_wrong) ...
class Mesh {
public:
    explicit Mesh(const MeshDeclaration& declaration);
    Mesh(const Mesh&) = delete;
    Mesh& operator=(const Mesh&) = delete;

    void observe(MeshObserver& observer);

    void add(const Placement& placement);

    // `event` is where the request was written; see RequestReader::read().
    Request read(const Selector& selector, SourceOffset event = {}) {
        return reader_.read(selector, event);
    }

    // Carries out one batch. `frame` and `event` are only kept for a message.
    RemovalRecord remove(Request batch, FrameNumber frame = 0, SourceOffset event = {});

    // Whether bring_back() has a gap to fill: it is hidden, or gone with nothing in its place.
    bool can_bring_back(InstanceId id) const;

    // Shows a hidden instance again, or adds a new one at its position (I6). Says whether it did.
    bool bring_back(InstanceId id);

    // Empties the array and the game's table. That is no removal, and past faults stay.
    void clear();

    const InstanceArray& array() const { return array_; }
    const GameArray* table() const { return table_.get(); }
    Fate fate_of(InstanceId id) const;
    MeshState state() const;

private:
    void note_added();

    const MeshDeclaration& declaration_;
    InstanceArray array_;
    std::unique_ptr<GameArray> table_;
    RequestReader reader_;

    // By id.
    std::vector<bool> was_meant_;
    std::vector<bool> was_removed_;
    std::vector<bool> was_replaced_;  // By a new instance at its position.

    bool has_restored_bystander_ = false;
    RemovalCost cost_;
    OutOfRange out_of_range_;
    std::uint64_t removed_count_ = 0;
    std::uint64_t hidden_count_ = 0;
    std::uint64_t most_hidden_ = 0;
    MeshObserver* observer_ = nullptr;
};

}  // namespace ticksim
