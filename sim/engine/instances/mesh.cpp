#include "sim/engine/instances/mesh.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace ticksim {
namespace {

// Keeps the first hit on each index, and their order.
void drop_repeats(std::vector<Hit>& hits) {
    std::vector<std::uint32_t> by_index(hits.size());
    std::iota(by_index.begin(), by_index.end(), 0U);
    std::ranges::stable_sort(by_index, {}, [&](std::uint32_t hit) { return hits[hit].index; });
    std::vector<bool> is_repeat(hits.size());
    for (std::size_t i = 1; i < by_index.size(); ++i) {
        is_repeat[by_index[i]] = hits[by_index[i]].index == hits[by_index[i - 1]].index;
    }
    std::size_t kept = 0;
    for (std::size_t i = 0; i < hits.size(); ++i) {
        if (!is_repeat[i]) {
            hits[kept++] = hits[i];
        }
    }
    hits.resize(kept);
}

}  // namespace

void BatchRemover::count_out_of_range(InstanceIndex index, bool reaches_engine) const {
    if (out_of_range.count++ == 0 || (reaches_engine && !out_of_range.reached_engine)) {
        out_of_range = {.count = out_of_range.count,
                        .reached_engine = reaches_engine,
                        .index = index,
                        .entries = array.size()};
    }
}

BatchPreparation BatchRemover::prepare(std::vector<Hit>& hits) const {
    BatchPreparation preparation;
    if (mesh.dedupe && strategy.find_by != FindBy::Id) {
        drop_repeats(hits);
        preparation.dropped_repeats = true;
    }
    for (std::size_t i = 0; strategy.is_batch_call && i < hits.size(); ++i) {
        if (!array.in_range(hits[i].index)) {
            count_out_of_range(hits[i].index, false);
            preparation.refused_for = preparation.refused_for.value_or(hits[i].index);
        }
    }
    if (strategy.sorts_descending && !preparation.refused_for) {
        // Requests read at different times can have seen different ids at one index.
        std::ranges::sort(hits, [](const Hit& a, const Hit& b) {
            return a.index != b.index ? a.index > b.index : a.drawn > b.drawn;
        });
        preparation.sorted_descending = true;
    }
    return preparation;
}

// The index that this step acts on, or kNoIndex.
inline std::size_t BatchRemover::find(const Hit& hit) const {
    if (strategy.find_by == FindBy::Id) {
        return array.index_of_drawn(*hit.drawn).value_or(kNoIndex);
    }
    if (strategy.find_by == FindBy::Position) {
        if (!hit.drawn) {
            return kNoIndex;
        }
        const std::size_t index = array.first_drawn_where(*hit.drawn).value_or(kNoIndex);
        cost.compared += index != kNoIndex ? index + 1 : array.size();
        return index;
    }
    if (array.in_range(hit.index)) {
        const auto index = static_cast<std::size_t>(hit.index);
        return strategy.take_out == TakeOut::Hide && array[index].hidden ? kNoIndex : index;
    }
    count_out_of_range(hit.index, strategy.take_out == TakeOut::RemoveInstance);
    // A hand-written swap checks no range, so the last entry goes whatever the index was.
    return strategy.take_out == TakeOut::CopyTransform && array.size() > 0 ? array.size() - 1
                                                                           : kNoIndex;
}

inline InstanceId BatchRemover::take_out(std::size_t index) const {
    using Moving = InstanceArray::Moving;
    const TakeOut how = strategy.take_out;
    if (how == TakeOut::Hide) {
        return array.hide(index, !mesh.sync_transform);
    }
    if (table != nullptr) {
        table->take_out(index);
    }
    const std::size_t later_entries = array.size() - index - 1;
    if (how == TakeOut::RemoveInstance && !mesh.swaps_on_remove()) {
        cost.moved += later_entries;
        return array.erase_and_shift(index);
    }
    cost.moved += std::min<std::size_t>(later_entries, 1);
    if (how != TakeOut::CopyTransform) {
        return array.erase_and_fill(index, Moving::WholeEntry);
    }
    return array.erase_and_fill(index, mesh.sync_transform ? Moving::DrawnAndBody : Moving::Drawn);
}

inline void BatchRemover::step(const Hit& hit, std::vector<InstanceId>& removed) const {
    if (observer != nullptr) {
        observer->before_step(hit);
    }
    const std::size_t index = find(hit);
    if (index != kNoIndex) {
        removed.push_back(take_out(index));
    }
    if (observer != nullptr) {
        observer->after_step(hit, index != kNoIndex ? std::optional(removed.back()) : std::nullopt);
    }
}

std::vector<InstanceId> BatchRemover::carry_out(Request batch) const {
    if (strategy.find_by == FindBy::Id) {
        batch.hits.resize(batch.intended.size());
        for (std::size_t i = 0; i < batch.hits.size(); ++i) {
            batch.hits[i].drawn = batch.intended[i];
        }
    }
    const BatchPreparation preparation = prepare(batch.hits);
    if (observer != nullptr) {
        observer->before_batch(batch, preparation);
    }
    std::vector<InstanceId> removed;
    if (!preparation.refused_for) {
        removed.reserve(batch.hits.size());
        for (const Hit& hit : batch.hits) {
            step(hit, removed);
        }
    }
    return removed;
}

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
    hidden_count_ += remover.strategy.take_out == TakeOut::Hide ? record.removed.size() : 0;
    most_hidden_ = std::max(most_hidden_, hidden_count_);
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
        --hidden_count_;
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
    hidden_count_ = 0;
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
                    .removed_count = removed_count_,
                    .most_hidden = most_hidden_};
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
        // has both marks: an id that was hidden by mistake, shown again, and later meant but
        // missed.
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
