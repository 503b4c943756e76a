#include "sim/engine/instances/breaking_play.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <mutex>
#include <tuple>

#include "sim/engine/instances/mesh.hpp"
#include "sim/model/phrases.hpp"

namespace ticksim {
namespace {

constexpr std::uint32_t kMostInstances = 6;
constexpr std::size_t kMostHits = 3;

// Each play that is this one with a further hit, in its last batch or in a new one. Hits that are
// read with no batch between them find the same array, so their order is no further choice.
void add_longer_plays(const Play& play, std::vector<Play>& longer) {
    const Play::Hit last = play.hits.empty() ? Play::Hit{} : play.hits.back();
    for (std::uint32_t due = last.due; due <= last.due + (play.hits.empty() ? 0U : 1U); ++due) {
        for (std::uint32_t frame = due == last.due ? last.frame : 0; frame <= due; ++frame) {
            for (std::uint32_t number = 0; number < play.instances; ++number) {
                const Play::Hit hit{id_at<InstanceId>(number), frame, due};
                // What has gone cannot be hit.
                if (std::ranges::none_of(play.hits, [&](const Play::Hit& earlier) {
                        return earlier.id == hit.id && earlier.due < hit.frame;
                    })) {
                    longer.emplace_back(play).hits.push_back(hit);
                }
            }
        }
    }
}

// The least that a game must do for this to happen. Different instances that are hit in one frame
// need only one request, such as a blast.
PlayKinds kinds_of(const Play& play) {
    PlayKinds kinds;
    kinds.add_if(true, PlayKind::OneHit);
    for (const Play::Hit& hit : play.hits) {
        kinds.add_if(hit.frame < hit.due, PlayKind::KeptForLater);
        for (const Play::Hit& other : play.hits) {
            if (&other != &hit && other.due == hit.due) {
                kinds.add_if(true, PlayKind::SeveralAtOnce);
                kinds.add_if(other.id == hit.id || other.frame != hit.frame,
                             PlayKind::SameOneTwice);
            }
        }
    }
    return kinds;
}

bool is_smaller(const Play& play, const Play& other) {
    return std::pair(play.hits.size(), play.instances) <
           std::pair(other.hits.size(), other.instances);
}

// All the plays by their kinds, the smallest first.
std::map<std::uint8_t, std::vector<Play>> list_plays() {
    std::map<std::uint8_t, std::vector<Play>> all;
    std::vector<Play> plays;
    for (std::uint32_t instances = 1; instances <= kMostInstances; ++instances) {
        plays.push_back({instances});
    }
    for (std::size_t hits = 1; hits <= kMostHits; ++hits) {
        for (const Play& shorter : std::exchange(plays, {})) {
            add_longer_plays(shorter, plays);
        }
        for (const Play& play : plays) {
            all[kinds_of(play).bits].push_back(play);
        }
    }
    return all;
}

// All that can make a difference to how a play ends.
auto settings_of(const MeshDeclaration& mesh, EngineVersion engine) {
    const Strategy& strategy = strategy_of(mesh.removal);
    return std::tuple(
        mesh.removal, strategy.take_out == TakeOut::RemoveInstance && mesh.swaps_on_remove(),
        strategy.find_by != FindBy::Id && mesh.dedupe, mesh.custom_data, mesh.sync_transform,
        strategy.take_out == TakeOut::Hide ? std::nullopt : mesh.game_table,
        is_fatal({.reached_engine = true}, mesh, rules_of(engine)));
}

}  // namespace

MeshState outcome_of(const Play& play, MeshDeclaration mesh, EngineVersion engine,
                     std::uint32_t first) {
    mesh.placement = Row{first + play.instances};
    Mesh played(mesh);
    std::array<Request, kMostHits> batches;
    Selector one_id = std::vector<InstanceId>(1);
    for (std::uint32_t frame = 0; frame <= play.hits.back().due; ++frame) {
        for (const Play::Hit& hit : play.hits) {
            if (hit.frame == frame) {
                std::get<std::vector<InstanceId>>(one_id).front() =
                    id_at<InstanceId>(first + index_of(hit.id));
                batches.at(hit.due).append(played.read(one_id));
            }
        }
        played.remove(std::move(batches.at(frame)));
    }
    MeshState state = played.state();
    state.out_of_range.is_fatal = is_fatal(state.out_of_range, mesh, rules_of(engine));
    return state;
}

// The answers are kept, since each mesh of each scenario of a suite may ask the same.
std::optional<Play> find_breaking_play(const MeshDeclaration& mesh, EngineVersion engine,
                                       PlayKinds kinds) {
    static const std::map<std::uint8_t, std::vector<Play>> kPlays = list_plays();
    static std::mutex mutex;
    static std::map<std::pair<decltype(settings_of(mesh, engine)), std::uint8_t>, const Play*>
        answers;

    const std::scoped_lock lock(mutex);
    const Play* smallest = nullptr;
    for (const auto& [bits, plays] : kPlays) {
        if (!kinds.has_all({bits})) {
            continue;
        }
        const auto [answer, is_new] = answers.try_emplace({settings_of(mesh, engine), bits});
        if (is_new) {
            const auto found = std::ranges::find_if(
                plays, [&](const Play& play) { return !is_right(outcome_of(play, mesh, engine)); });
            answer->second = found == plays.end() ? nullptr : &*found;
        }
        if (const Play* play = answer->second;
            play != nullptr && (smallest == nullptr || is_smaller(*play, *smallest))) {
            smallest = play;
        }
    }
    return smallest == nullptr ? std::nullopt : std::optional(*smallest);
}

}  // namespace ticksim
