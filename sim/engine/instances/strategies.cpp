#include "sim/engine/instances/strategies.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

namespace ticksim {
namespace {

using Moving = InstanceArray::Moving;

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

// What the game's code can do about one hit.
struct Remover {
    const MeshDeclaration& mesh;
    InstanceArray& array;
    RemovalCost& cost;
    std::vector<InstanceId> removed;

    void fill_from_last(std::size_t index, Moving moving) {
        cost.moved += index + 1 < array.size() ? 1U : 0U;
        removed.push_back(array.erase_and_fill(index, moving));
    }

    // The engine's RemoveInstance (I1).
    void remove_instance(const Hit& hit) {
        if (!array.in_range(hit.index)) {
            return;
        }
        const auto index = static_cast<std::size_t>(hit.index);
        if (mesh.swaps_on_remove) {
            fill_from_last(index, Moving::WholeEntry);
        } else {
            cost.moved += array.size() - index - 1;
            removed.push_back(array.erase_and_shift(index));
        }
    }

    void search(const Hit& hit) {
        if (!hit.drawn) {
            return;
        }
        const std::optional<std::size_t> index = array.first_drawn_where(*hit.drawn);
        cost.compared += index ? *index + 1 : array.size();
        if (index) {
            remove_instance({static_cast<InstanceIndex>(*index), hit.drawn});
        }
    }

    void scale_to_zero(const Hit& hit) {
        const auto index = static_cast<std::size_t>(hit.index);
        if (array.in_range(hit.index) && !array[index].hidden) {
            removed.push_back(array.hide(index));
        }
    }

    // The hand-written swap checks no range, so the last entry goes whatever the index was.
    void swap(const Hit& hit) {
        if (array.size() > 0) {
            fill_from_last(
                array.in_range(hit.index) ? static_cast<std::size_t>(hit.index) : array.size() - 1,
                mesh.sync_transform ? Moving::DrawnAndBody : Moving::Drawn);
        }
    }

    void remove_by_id(const Hit& hit) {
        if (const std::optional<std::size_t> index = array.index_of_drawn(*hit.drawn)) {
            fill_from_last(*index, Moving::WholeEntry);
        }
    }

    void step(void (Remover::*act)(const Hit&), const Hit& hit, StepWatcher* watcher) {
        if (watcher == nullptr) {
            (this->*act)(hit);
            return;
        }
        const std::size_t before = removed.size();
        watcher->before_step(hit);
        (this->*act)(hit);
        watcher->after_step(hit,
                            removed.size() > before ? std::optional(removed.back()) : std::nullopt);
    }
};

}  // namespace

std::vector<InstanceId> carry_out(Request batch, const MeshDeclaration& mesh, InstanceArray& array,
                                  RemovalCost& cost, StepWatcher* watcher) {
    Remover remover{mesh, array, cost, {}};
    const auto for_each_hit = [&](void (Remover::*act)(const Hit&)) {
        for (const Hit& hit : batch.hits) {
            remover.step(act, hit, watcher);
        }
    };
    const auto sort_descending = [&] {
        std::ranges::sort(batch.hits, std::greater{}, &Hit::index);
    };

    if (mesh.dedupe) {
        drop_repeats(batch.hits);
    }
    switch (mesh.removal) {
        case Removal::Naive:
            for_each_hit(&Remover::remove_instance);
            break;
        case Removal::Search:
            for_each_hit(&Remover::search);
            break;
        case Removal::ScaleToZero:
            for_each_hit(&Remover::scale_to_zero);
            break;
        case Removal::Swap:
            for_each_hit(&Remover::swap);
            break;
        case Removal::SwapDescending:
            sort_descending();
            for_each_hit(&Remover::swap);
            break;
        case Removal::RemoveInstances:
            if (std::ranges::all_of(batch.hits,
                                    [&](const Hit& hit) { return array.in_range(hit.index); })) {
                sort_descending();
                for_each_hit(&Remover::remove_instance);
            }
            break;
        case Removal::ById:
            for (const InstanceId id : batch.intended) {
                remover.step(&Remover::remove_by_id, {.drawn = id}, watcher);
            }
            break;
    }
    return std::move(remover.removed);
}

}  // namespace ticksim
