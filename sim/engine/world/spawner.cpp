#include "sim/engine/world/spawner.hpp"

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/model/spawning.hpp"

namespace ticksim {
namespace {

std::uint32_t part_count(const ActorDeclaration& actor) {
    return index_of(actor.ticks.last) - index_of(actor.ticks.first);
}

}  // namespace

Spawner::Spawner(const Effects& effects, Scenario* growing, PlainFindings& findings)
    : effects_(effects),
      scenario_(effects.scenario),
      growing_(growing),
      findings_(findings),
      classes_(scenario_.spawned_classes.size()) {
    std::uint64_t declared = scenario_.ticks.size();
    for (const SpawnedClass& spawned : scenario_.spawned_classes) {
        declared -=
            (1 + spawned.named.size()) * part_count(scenario_.actors[spawned.template_actor]);
        for (const auto& [number, actor] : spawned.named) {
            keep(actor);
        }
    }
    functions_.spend(std::min(declared, limits::kTickFunctions.most), {});
}

void Spawner::keep(ActorId actor) {
    is_kept_.grow_to(scenario_.actors.size());
    is_kept_[actor] = true;
}

void Spawner::begin_frame() {
    spawns_.reset();
    // A destroyed owner of delays keeps its slot among the listed until a Latent step has run.
    const auto is_listed = [this](ActorId actor) {
        bool listed = false;
        for (const ObjectId part : effects_.delays.has_any_listed() ? scenario_.actors[actor].ticks
                                                                    : IdRange<ObjectId>{}) {
            listed = listed || effects_.delays.is_listed(part);
        }
        return listed;
    };
    const auto first_free = std::stable_partition(destroyed_.begin(), destroyed_.end(), is_listed);
    if (first_free != destroyed_.end()) {
        free_ids({first_free, destroyed_.end()});
        destroyed_.erase(first_free, destroyed_.end());
    }
}

void Spawner::free_ids(std::span<const ActorId> actors) {
    is_gone_.grow_to(scenario_.ticks.size());
    is_kept_.grow_to(scenario_.actors.size());
    for (const ActorId actor : actors) {
        for (const ObjectId part : scenario_.actors[actor].ticks) {
            is_gone_[part] = true;
            effects_.components.reset(part);
            effects_.timelines.reset(part);
            effects_.scheduler.all_prerequisites().clear(part);
        }
    }
    effects_.components.forget_parents(is_gone_);
    effects_.scheduler.all_prerequisites().drop(is_gone_);
    for (const ActorId actor : actors) {
        for (const ObjectId part : scenario_.actors[actor].ticks) {
            is_gone_[part] = false;
        }
        if (!is_kept_[actor]) {
            classes_[*scenario_.actors[actor].spawned_class].free.push_back(actor);
        }
    }
}

std::uint64_t Spawner::name_bytes_of(ActorId actor) const {
    std::uint64_t bytes = 0;
    for (const ObjectId part : scenario_.actors[actor].ticks) {
        bytes += scenario_.names[part].size();
    }
    return bytes;
}

ActorId Spawner::take(SpawnedClassId id, SourceOffset event, Frame& frame) {
    const SpawnedClass& spawned = scenario_.spawned_classes[id];
    spawns_.spend(1, event);
    functions_.spend(part_count(scenario_.actors[spawned.template_actor]), event);
    ClassState& state = classes_[id];
    const std::uint32_t number = state.spawned++;
    ActorId actor{};
    if (const auto named = spawned.named.find(number); named != spawned.named.end()) {
        actor = named->second;
    } else if (state.free.empty() || keeps_all_) {
        actor = add_copy(*growing_, id, number);
    } else {
        actor = state.free.back();
        state.free.pop_back();
        renumber(*growing_, actor, number);
    }
    name_bytes_.spend(name_bytes_of(actor), event);
    state.living.emplace_hint(state.living.end(), number, actor);
    effects_.actors.reset(actor);
    for (const ObjectId part : scenario_.actors[actor].ticks) {
        frame.spawned_ids.push_back(part);
        if (scenario_.ticks[part].mesh) {
            keep(actor);  // A trace ends with each mesh that ever was.
        }
    }
    check_numbered_edges(spawned, actor, frame.number);
    return actor;
}

// With `depends_on: AI_#` and three AI actors, the fourth copy finds none.
void Spawner::check_numbered_edges(const SpawnedClass& spawned, ActorId actor, FrameNumber frame) {
    for (const auto& [place, filter] : spawned.numbered_edges) {
        const auto is_from_there = [&place = place](const Edge& edge) {
            return edge.place == place;
        };
        bool is_wanted = false;
        bool is_met = false;
        for (const ObjectId part : scenario_.actors[actor].ticks) {
            is_wanted =
                is_wanted ||
                std::ranges::any_of(effects_.scheduler.prerequisites(template_of(scenario_, part)),
                                    is_from_there);
            is_met = is_met ||
                     std::ranges::any_of(effects_.scheduler.prerequisites(part), is_from_there);
        }
        if (is_wanted && !is_met && !findings_.has(FindingCode::NeverMatched, place)) {
            const ObjectId tick = scenario_.actors[actor].ticks.first;
            keep(actor);
            findings_.add({FindingCode::NeverMatched,
                           place,
                           fmt::format("{} matches nothing for {}",
                                       in_quotes(scenario_.copy_filters[filter].pattern),
                                       scenario_.names[tick]),
                           "declare as many of those as are spawned of this class",
                           {tick},
                           frame});
        }
    }
}

void Spawner::note_destroyed(ActorId actor) {
    const ActorDeclaration& declared = scenario_.actors[actor];
    if (declared.spawned_class) {
        classes_[*declared.spawned_class].living.erase(*declared.number);
        destroyed_.push_back(actor);
        name_bytes_.refund(name_bytes_of(actor));
    }
    functions_.refund(part_count(declared));
}

std::optional<ActorId> Spawner::next_living(SpawnedClassId id, std::uint32_t number) const {
    const auto next = classes_[id].living.lower_bound(number);
    return next == classes_[id].living.end() ? std::nullopt : std::optional(next->second);
}

std::vector<ActorId> Spawner::living_copies(SpawnedClassId id) const {
    std::vector<ActorId> copies;
    copies.reserve(classes_[id].living.size());
    for (const auto& [number, actor] : classes_[id].living) {
        copies.push_back(actor);
    }
    return copies;
}

void Spawner::find_living(Slice<Match> list, std::optional<ActorId> self,
                          std::vector<Living>& living) const {
    living.clear();
    const std::span<const Match> matches = scenario_.matches[list];
    for (std::uint32_t position = 0; position < list.count;) {
        const Match& match = matches[position];
        if (match.is_template && !match.is_own_part) {
            position = find_living_copies(matches, position, self, living);
            continue;
        }
        const ObjectId id = match.is_own_part ? same_part_of(scenario_, *self, match.id) : match.id;
        if (effects_.actors.is_alive(id) && stands_for(scenario_, match, id, self)) {
            living.push_back({id, position});
        }
        ++position;
    }
}

// A pattern reaches all its parts of one copy before the next copy's. Returns the position after
// the matches of this pattern in this template.
std::uint32_t Spawner::find_living_copies(std::span<const Match> matches, std::uint32_t first,
                                          std::optional<ActorId> self,
                                          std::vector<Living>& living) const {
    const ActorId original = *scenario_.ticks[matches[first].id].actor;
    std::uint32_t end = first + 1;
    while (end < matches.size() && matches[end].reference_goes_on &&
           scenario_.ticks[matches[end].id].actor == original) {
        ++end;
    }
    for (const auto& [number, actor] : classes_[*scenario_.actors[original].spawned_class].living) {
        for (std::uint32_t position = first; position < end; ++position) {
            const ObjectId id = same_part_of(scenario_, actor, matches[position].id);
            if (stands_for(scenario_, matches[position], id, self)) {
                living.push_back({id, position});
            }
        }
    }
    return end;
}

}  // namespace ticksim
