#include "sim/engine/instances/strategies.hpp"

#include <algorithm>
#include <numeric>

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

}  // namespace ticksim
