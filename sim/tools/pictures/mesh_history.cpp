#include "sim/tools/pictures/mesh_history.hpp"

#include <algorithm>
#include <functional>

#include "sim/base/text.hpp"
#include "sim/engine/instances/positions.hpp"
#include "sim/engine/tick/luck.hpp"
#include "sim/model/phrases.hpp"

namespace ticksim {
namespace {

bool is_mishap(Fate fate) { return fate == Fate::WronglyRemoved || fate == Fate::Missed; }

// Thins a mesh evenly. Faults, other removals and the rest are thinned apart, the rarest first, so
// that one wrong tree in a million is still drawn.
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
        if (std::ranges::any_of(changes, is_mishap, &FateChange::fate)) {
            return 0;
        }
        return changes.back().fate == Fate::Removed ? 1 : 2;
    }

    std::array<Kind, 3> kinds_{};
    Luck dice_{1};
};

std::vector<std::string> final_faults_of(const MeshState& state) {
    std::vector<std::string> faults;
    for (const MeshList list : all_of_enum<MeshList>()) {
        if (is_fault(list) && !state[list].empty()) {
            faults.push_back(
                fmt::format("{} {}", noun_and_list("instance", state[list]), describe(list)));
        }
    }
    return faults;
}

}  // namespace

Fate MeshHistory::Blows::fate_in(FrameNumber frame) const {
    if (removed <= frame) {
        return intended <= frame ? Fate::Removed : Fate::WronglyRemoved;
    }
    return intended <= frame ? Fate::Missed : Fate::Survivor;
}

MeshHistory::MeshHistory(const Scenario& scenario)
    : scenario_(scenario), lifetimes_(scenario.actors.size()) {
    for (const MeshDeclaration& mesh : scenario.meshes) {
        stories_.add({.additions = {{0, &mesh.placement}}});
    }
}

void MeshHistory::note(const Frame& frame) {
    for (const EventRecord& event : frame.events) {
        if (event.target && !event.ignored) {
            note(event, frame.number);
        }
    }
    for (const RemovalRecord& removal : frame.removals) {
        note(removal, frame.number);
    }
    for (const RemovalRecord& removal : frame.removals) {
        if (went_wrong(removal, frame.number)) {
            mishaps_[frame.number].push_back(removal.mesh);
        }
    }
}

void MeshHistory::note(const EventRecord& event, FrameNumber frame) {
    const TickDeclaration& target = scenario_.ticks[*event.target];
    if (event.action == Action::Spawn) {
        lifetimes_[*target.actor].began = frame;
    } else if (event.action == Action::Destroy) {
        lifetimes_[*target.actor].ended = frame;
    } else if (event.action == Action::AddInstances) {
        stories_[*target.mesh].additions.push_back(
            {frame, &scenario_.events[*event.event].instances.placement});
    }
}

void MeshHistory::note(const RemovalRecord& removal, FrameNumber frame) {
    std::vector<Blows>& blows = stories_[mesh_of(removal.mesh)].blows;
    const auto strike = [&](const std::vector<InstanceId>& ids, FrameNumber Blows::*when) {
        for (const InstanceId id : ids) {
            blows.resize(std::max<std::size_t>(blows.size(), index_of(id) + 1));
            FrameNumber& first = blows[index_of(id)].*when;
            first = std::min(first, frame);
        }
    };
    strike(removal.intended, &Blows::intended);
    strike(removal.removed, &Blows::removed);
}

bool MeshHistory::went_wrong(const RemovalRecord& removal, FrameNumber frame) const {
    const std::vector<Blows>& blows = stories_[mesh_of(removal.mesh)].blows;
    const auto is_new_mishap = [&](InstanceId id) {
        const Blows& blow = blows[index_of(id)];
        return is_mishap(blow.fate_in(frame)) && !is_mishap(blow.fate_in(frame - 1));
    };
    return std::ranges::any_of(removal.intended, is_new_mishap) ||
           std::ranges::any_of(removal.removed, is_new_mishap);
}

std::vector<TickId> MeshHistory::mishaps_in(FrameNumber frame) const {
    const auto entry = mishaps_.find(frame);
    std::vector<TickId> meshes = entry != mishaps_.end() ? entry->second : std::vector<TickId>{};
    std::ranges::sort(meshes);
    meshes.erase(std::unique(meshes.begin(), meshes.end()), meshes.end());
    return meshes;
}

// Passes over an instance that is Absent throughout the window.
template <class Act>
void MeshHistory::for_each_instance(TickId component, FrameRange window, Act act) const {
    const Story& story = stories_[mesh_of(component)];
    const Lifetime life = lifetimes_[*scenario_.ticks[component].actor];
    std::vector<FateChange> changes;
    std::size_t id = 0;
    for (const Addition& addition : story.additions) {
        const FrameNumber added = std::max({addition.frame, life.began, window.from});
        for (const std::size_t end = id + instance_count(*addition.placement); id < end; ++id) {
            const Blows blows = id < story.blows.size() ? story.blows[id] : Blows{};
            std::array moments{added, blows.intended, blows.removed, life.ended};
            std::ranges::sort(moments);
            changes.clear();
            for (const FrameNumber frame : moments) {
                Fate fate = blows.fate_in(frame);
                // An actor takes its instances along, and that is no removal.
                fate = frame >= life.ended && frame < blows.removed ? Fate::Absent : fate;
                if (added <= frame && frame <= window.to &&
                    fate != (changes.empty() ? Fate::Absent : changes.back().fate)) {
                    changes.push_back({frame, fate});
                }
            }
            if (!changes.empty()) {
                act(id_at<InstanceId>(id), changes);
            }
        }
    }
}

MeshPicture MeshHistory::picture(const MeshState& final_state, FrameRange window,
                                 std::size_t most_instances) const {
    const TickId component = final_state.mesh;
    MeshPicture picture{.name = scenario_.names[component],
                        .removal = scenario_.meshes[mesh_of(component)].removal,
                        .tallies = {{window.from, {}}},
                        .final_faults = final_faults_of(final_state)};
    InstanceSample sample;
    for_each_instance(component, window, [&](InstanceId, const std::vector<FateChange>& changes) {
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

    Positions positions;
    for (const Addition& addition : stories_[mesh_of(component)].additions) {
        positions.add(*addition.placement);
    }
    sample.share_out(most_instances);
    for_each_instance(component, window,
                      [&](InstanceId id, const std::vector<FateChange>& changes) {
                          if (sample.takes(changes)) {
                              picture.instances.push_back({id, positions[id], changes});
                          }
                      });
    return picture;
}

}  // namespace ticksim
