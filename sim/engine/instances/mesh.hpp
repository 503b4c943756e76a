#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "sim/engine/instances/mesh_observer.hpp"

namespace ticksim {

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
    MeshObserver* observer_ = nullptr;
};

}  // namespace ticksim
