#include "sim/engine/instances/mesh.hpp"

#include <algorithm>
#include <utility>

#include "sim/engine/instances/strategies.hpp"

namespace ticksim {

Mesh::Mesh(const MeshDeclaration& declaration)
    : declaration_(declaration),
      array_(declaration),
      table_(declaration.game_table ? std::make_unique<GameArray>(*declaration.game_table)
                                    : nullptr),
      reader_(array_, table_.get()) {
    add(declaration.placement);
}

void Mesh::observe(MeshObserver& observer) {
    observer_ = &observer;
    observer.on_begin_play(*this);
}

// The new ids are the last entries of the array.
void Mesh::note_added() {
    for (std::size_t id = was_meant_.size(); table_ && id < array_.ids_given(); ++id) {
        table_->write(array_.size() - (array_.ids_given() - id), id_at<InstanceId>(id));
    }
    for (std::vector<bool>* flags : {&was_meant_, &was_removed_, &was_replaced_}) {
        flags->resize(array_.ids_given());
    }
}

void Mesh::add(const Placement& placement) {
    const auto first = id_at<InstanceId>(array_.ids_given());
    array_.add(placement);
    note_added();
    if (observer_ != nullptr && index_of(first) < array_.ids_given()) {
        observer_->on_added(first);
    }
}

RemovalRecord Mesh::remove(Request batch, FrameNumber frame, SourceOffset event) {
    RemovalRecord record{.mesh = declaration_.component, .intended = batch.intended};
    record.indices.resize(batch.hits.size());
    std::ranges::transform(batch.hits, record.indices.begin(), &Hit::index);
    for (const InstanceId id : record.intended) {
        was_meant_[index_of(id)] = true;
    }

    const std::uint64_t out_of_range_before = out_of_range_.count;
    const BatchRemover remover{
        declaration_, strategy_of(declaration_.removal), array_, table_.get(), observer_, cost_,
        out_of_range_};
    record.removed = remover.carry_out(std::move(batch));
    record.out_of_range = static_cast<std::uint32_t>(out_of_range_.count - out_of_range_before);
    if (record.out_of_range > 0 && out_of_range_.frame == 0) {
        out_of_range_.frame = frame;
        out_of_range_.place = event;
    }

    removed_count_ += record.removed.size();
    for (const InstanceId id : record.removed) {
        was_removed_[index_of(id)] = true;
        reader_.note_change(id);
    }
    const auto is_wrong = [this](InstanceId id) { return fate_of(id) >= Fate::WronglyRemoved; };
    record.went_wrong =
        record.removed != record.intended && (std::ranges::any_of(record.removed, is_wrong) ||
                                              std::ranges::any_of(record.intended, is_wrong));
    if (observer_ != nullptr) {
        observer_->after_batch(record);
    }
    return record;
}

bool Mesh::can_bring_back(InstanceId id) const {
    return index_of(id) < array_.ids_given() && !array_.survives(id) &&
           !was_replaced_[index_of(id)];
}

bool Mesh::bring_back(InstanceId id) {
    InstanceId new_id = id;
    if (strategy_of(declaration_.removal).take_out != TakeOut::Hide || !array_.is_drawn(id)) {
        // The game does not know of a miss, so it adds one even beside an instance that stands.
        new_id = id_at<InstanceId>(array_.ids_given());
        array_.add_at(id);
        note_added();
        was_replaced_[index_of(id)] = true;
    } else if (array_.survives(id)) {
        return false;
    } else {
        array_.show(id);
        reader_.note_change(id);
        if (was_meant_[index_of(id)]) {
            was_meant_[index_of(id)] = was_removed_[index_of(id)] = false;
        } else {
            has_restored_bystander_ = true;
        }
    }
    if (observer_ != nullptr) {
        observer_->on_brought_back(id, new_id);
    }
    return true;
}

void Mesh::clear() {
    std::vector<InstanceId> ids;
    ids.reserve(array_.size());
    array_.for_each([&](const InstanceArray::Entry& entry) { ids.push_back(entry.drawn); });
    array_.clear();
    for (const InstanceId id : ids) {
        reader_.note_change(id);
    }
    if (table_) {
        table_->clear();
    }
}

Fate Mesh::fate_of(InstanceId id) const {
    if (index_of(id) >= was_meant_.size()) {
        return Fate::Absent;
    }
    if (was_removed_[index_of(id)] && !was_meant_[index_of(id)]) {
        return Fate::WronglyRemoved;
    }
    if (array_.survives(id)) {
        return was_meant_[index_of(id)] ? Fate::Missed : Fate::Survivor;
    }
    return was_removed_[index_of(id)] && !was_replaced_[index_of(id)] ? Fate::Removed
                                                                      : Fate::Absent;
}

MeshState Mesh::state() const {
    MeshState state{.mesh = declaration_.component,
                    .cost = cost_,
                    .out_of_range = out_of_range_,
                    .removed_count = removed_count_};
    const auto list_if = [&](bool condition, MeshList list, InstanceId id) {
        if (condition) {
            state[list].push_back(id);
        }
    };
    state[MeshList::Survivors].reserve(array_.size());
    std::size_t index = 0;
    array_.for_each([&](const InstanceArray::Entry& entry) {
        const InstanceId id = entry.drawn;
        state[entry.hidden ? MeshList::Hidden : MeshList::Survivors].push_back(id);
        if (entry.hidden || entry.body != id) {
            list_if(entry.solid && !array_.survives(entry.body), MeshList::SolidNotDrawn,
                    entry.body);
        }
        if (!entry.hidden) {
            list_if(entry.body != id && !array_.has_body(id), MeshList::DrawnNotSolid, id);
            list_if(declaration_.custom_data && entry.custom_data != id, MeshList::WrongCustomData,
                    id);
            list_if(table_ && (*table_)[index] != id, MeshList::WrongGameData, id);
        }
        ++index;
    });
    for (const MeshList list : {MeshList::SolidNotDrawn, MeshList::DrawnNotSolid,
                                MeshList::WrongCustomData, MeshList::WrongGameData}) {
        std::ranges::sort(state[list]);
    }
    for (std::size_t number = 0; number < was_meant_.size(); ++number) {
        // A fault is an id that was removed but not meant, or meant but not removed. One more kind
        // has both marks: an id that was hidden by mistake, shown again, and later meant but missed.
        if (was_meant_[number] != was_removed_[number] ||
            (has_restored_bystander_ && was_meant_[number])) {
            const auto id = id_at<InstanceId>(number);
            const Fate fate = fate_of(id);
            list_if(fate == Fate::WronglyRemoved, MeshList::WronglyRemoved, id);
            list_if(fate == Fate::Missed, MeshList::Missed, id);
        }
    }
    return state;
}

}  // namespace ticksim
