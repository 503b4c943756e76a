#include "sim/engine/instances/mesh.hpp"

#include <algorithm>

namespace ticksim {

Mesh::Mesh(const MeshDeclaration& declaration)
    : declaration_(declaration), array_(declaration.removal == Removal::Search) {
    add(declaration.placement);
}

void Mesh::add(const Placement& placement) {
    array_.add(placement);
    intended_.resize(array_.ids_given());
    removed_.resize(array_.ids_given());
}

RemovalRecord Mesh::remove(Request batch, StepWatcher* watcher) {
    RemovalRecord record{declaration_.component, {}, batch.intended, {}};
    record.indices.reserve(batch.hits.size());
    for (const Hit& hit : batch.hits) {
        record.indices.push_back(hit.index);
    }
    record.removed = carry_out(std::move(batch), declaration_, array_, cost_, watcher);
    for (const InstanceId id : record.intended) {
        intended_[index_of(id)] = true;
    }
    for (const InstanceId id : record.removed) {
        removed_[index_of(id)] = true;
    }
    return record;
}

bool Mesh::went_wrong(const RemovalRecord& latest) const {
    return std::ranges::any_of(latest.removed,
                               [this](auto id) { return !intended_[index_of(id)]; }) ||
           std::ranges::any_of(latest.intended,
                               [this](auto id) { return !removed_[index_of(id)]; });
}

MeshState Mesh::state() const {
    MeshState state{declaration_.component, {}, cost_};
    state[MeshList::Survivors].reserve(array_.size());
    array_.for_each([&](const InstanceArray::Entry& entry) {
        state[entry.hidden ? MeshList::Hidden : MeshList::Survivors].push_back(entry.drawn);
        if (declaration_.custom_data && !entry.hidden && entry.custom_data != entry.drawn) {
            state[MeshList::WrongCustomData].push_back(entry.drawn);
        }
    });
    std::ranges::sort(state[MeshList::WrongCustomData]);

    for (const InstanceId id : IdRange<InstanceId>{.last = id_at<InstanceId>(removed_.size())}) {
        const bool survives = index_of(id) < array_.ids_given() && array_.survives(id);
        const auto list_if = [&](bool condition, MeshList list) {
            if (condition) {
                state[list].push_back(id);
            }
        };
        list_if(removed_[index_of(id)] && !intended_[index_of(id)], MeshList::WronglyRemoved);
        list_if(intended_[index_of(id)] && survives, MeshList::Missed);
        list_if(array_.has_body(id) && !survives, MeshList::SolidNotDrawn);
        list_if(!array_.has_body(id) && survives, MeshList::DrawnNotSolid);
    }
    return state;
}

}  // namespace ticksim
