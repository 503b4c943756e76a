#include "sim/explain/pictures/page.hpp"

#include <algorithm>
#include <functional>
#include <span>
#include <utility>

#include "sim/engine/tick/luck.hpp"
#include "sim/model/phrases.hpp"

namespace ticksim {
namespace {

// Picks the instances to draw of a mesh that has too many. Faults, other removals and the rest each
// get a share, the rarest first, so that one wrong tree in a million is still drawn.
class InstanceSample {
public:
    void count(std::span<const FateChange> changes) { ++kinds_.at(kind_of(changes)).count; }

    void share_out(std::size_t room) {
        std::array<Kind*, 3> rarest_first{&kinds_.at(0), &kinds_.at(1), &kinds_.at(2)};
        std::ranges::stable_sort(rarest_first, {}, &Kind::count);
        std::size_t kinds_left = kinds_.size();
        for (Kind* kind : rarest_first) {
            kind->share = std::min(kind->count, room / kinds_left--);
            room -= kind->share;
        }
    }

    // Selection sampling. Taking every nth would draw stripes across a grid.
    bool takes(std::span<const FateChange> changes) {
        Kind& kind = kinds_.at(kind_of(changes));
        const bool is_taken = dice_.pick(kind.count--) < kind.share;
        kind.share -= is_taken ? 1 : 0;
        return is_taken;
    }

private:
    struct Kind {
        std::size_t count = 0;
        std::size_t share = 0;
    };

    static std::size_t kind_of(std::span<const FateChange> changes) {
        const Fate worst = std::ranges::max(changes, {}, &FateChange::fate).fate;
        if (worst >= Fate::WronglyRemoved) {
            return 0;
        }
        return worst == Fate::Removed ? 1 : 2;
    }

    std::array<Kind, 3> kinds_{};
    Luck dice_{1};
};

}  // namespace

// Has end_frame() look at this instance again. It looks at new instances in any case.
void FateRecorder::touch(InstanceId id) {
    if (index_of(id) < fates_.size()) {
        touched_.push_back(id);
    }
}

void FateRecorder::after_batch(const RemovalRecord& record) {
    for (const std::vector<InstanceId>* ids : {&record.intended, &record.removed}) {
        for (const InstanceId id : *ids) {
            touch(id);
        }
    }
}

void FateRecorder::look_at(InstanceId id, FrameNumber frame) {
    const Fate fate = mesh_->fate_of(id);
    if (std::exchange(fates_[index_of(id)], fate) != fate) {
        changes_.push_back({id, {frame, fate}});
    }
}

void FateRecorder::end_frame(FrameNumber frame) {
    if (mesh_ == nullptr) {
        return;
    }
    std::size_t first = fates_.size();
    if (std::exchange(was_emptied_, false)) {
        first = std::exchange(first_id_since_emptied_, fates_.size());
    }
    fates_.resize(mesh_->array().ids_given(), Fate::Absent);
    for (std::size_t id = first; id < fates_.size(); ++id) {
        look_at(id_at<InstanceId>(id), frame);
    }
    for (const InstanceId id : std::exchange(touched_, {})) {
        look_at(id, frame);
    }
}

// Passes over an instance that is Absent throughout. `changes_` must be sorted by id.
template <class Visit>
void FateRecorder::for_each_instance(Visit visit) const {
    std::vector<FateChange> changes;
    for (std::size_t at = 0; at < changes_.size(); ++at) {
        changes.push_back(changes_[at].to);
        if (at + 1 == changes_.size() || changes_[at + 1].id != changes_[at].id) {
            visit(changes_[at].id, changes);
            changes.clear();
        }
    }
}

MeshPicture FateRecorder::picture(const Scenario& scenario, const MeshState& final_state,
                                  std::size_t most_instances) {
    MeshPicture picture{.name = scenario.names[final_state.mesh],
                        .removal = scenario.meshes[*scenario.ticks[final_state.mesh].mesh].removal,
                        .tallies = {{first_frame_, {}}},
                        .final_faults = list_faults(final_state)};
    std::ranges::stable_sort(changes_, {}, &Change::id);

    // First how each count changes in each frame, and then the running totals.
    InstanceSample sample;
    for_each_instance([&](InstanceId /*id*/, const std::vector<FateChange>& changes) {
        ++picture.instance_count;
        sample.count(changes);
        Fate before = Fate::Absent;
        for (const FateChange& change : changes) {
            MeshPicture::Tally& growth = picture.tallies[change.frame];
            --growth.at(static_cast<std::size_t>(std::exchange(before, change.fate)));
            ++growth.at(static_cast<std::size_t>(change.fate));
        }
    });
    MeshPicture::Tally so_far{static_cast<std::int64_t>(picture.instance_count)};
    for (auto& [frame, tally] : picture.tallies) {
        std::ranges::transform(so_far, tally, so_far.begin(), std::plus{});
        tally = so_far;
    }

    sample.share_out(most_instances);
    for_each_instance([&](InstanceId id, const std::vector<FateChange>& changes) {
        if (sample.takes(changes)) {
            picture.instances.push_back({id, mesh_->array().positions()[id], changes});
        }
    });
    return picture;
}

}  // namespace ticksim
