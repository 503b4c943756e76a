#include "sim/game/logs/name_matcher.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "sim/base/pattern.hpp"
#include "sim/base/text.hpp"
#include "sim/game/logs/character_components.hpp"
#include "sim/game/logs/engine_name.hpp"
#include "sim/game/logs/name_counters.hpp"
#include "sim/model/spawning.hpp"

namespace ticksim::enginelog {
namespace {

constexpr std::size_t kMostAnswerBytes = 32 << 20;

// The engine's names for the extra ticks that a `kind` supplies (T10).
struct HiddenTick {
    std::string_view engine;
    std::string_view ours;
};

constexpr auto kHiddenTicks = std::to_array<HiddenTick>({
    {"PreClothTick", "PostPhysics"},
    {"PostPhysicsTick", "PostPhysics"},
    {"EndPhysicsTick", "EndPhysics"},
    {"ClothTick", "Cloth"},
    {"FSkeletalMeshComponentEndPhysicsTickFunction", "EndPhysics"},
    {"FSkeletalMeshComponentClothTickFunction", "Cloth"},
});

// Stands for that extra tick of any component, where the engine's name does not say whose it is.
std::string name_for_any_component(std::string_view extra) { return join_name("*", "*", extra); }

// What a scenario may call this tick function, the best match first.
std::vector<std::string> possible_names(const EngineName& name) {
    std::vector<std::string_view> components{name.component};
    for (const CharacterComponent& component : kCharacterComponents) {
        if (component.object_name == name.component) {
            components.push_back(component.name);
        }
    }
    std::vector<std::string> names;
    const auto add_names = [&](std::string_view extra) {
        for (const std::string_view component : components) {
            names.push_back(join_name(name.actor + kMapMark + name.map, component, extra));
            names.push_back(join_name(name.actor, component, extra));
        }
    };
    add_names(name.extra);
    for (const HiddenTick& hidden : kHiddenTicks) {
        if (hidden.engine == name.extra && name.is_free_text()) {
            names.push_back(name_for_any_component(hidden.ours));
        } else if (hidden.engine == name.extra) {
            add_names(hidden.ours);
        }
    }
    return names;
}

}  // namespace

NameMatcher::NameMatcher(const Scenario& scenario) : scenario_(scenario) {}

void NameMatcher::add_new_names(Index& index, bool is_transient) {
    std::set<CandidatesId> unsorted;
    const auto add = [&](std::string_view name, ObjectId id) {
        NameWithoutCounters split_name = without_counters(name, is_transient);
        const auto [found, is_new] =
            index.lists.try_emplace(std::move(split_name.key), candidate_lists_.next_id());
        if (is_new) {
            candidate_lists_.add({});
        }
        std::vector<Candidate>& list = candidate_lists_[found->second];
        if (!list.empty() && split_name.numbers < list.back().numbers) {
            unsorted.insert(found->second);
        }
        list.push_back({id, std::move(split_name.numbers)});
    };
    while (index.ids_seen < scenario_.ticks.size()) {
        const auto id = id_at<ObjectId>(index.ids_seen++);
        if (!is_tick_function(scenario_.ticks[id].kind) || is_part_of_template(scenario_, id)) {
            continue;
        }
        const std::string& name = scenario_.names[id];
        add(name, id);
        if (name.find('.') != npos && (name.ends_with(":EndPhysics") || name.ends_with(":Cloth"))) {
            add(name_for_any_component(name.substr(name.find(':') + 1)), id);
        }
    }
    for (const CandidatesId list : unsorted) {
        std::ranges::stable_sort(candidate_lists_[list], {}, &Candidate::numbers);
    }
}

std::optional<NameMatch> NameMatcher::look_up(std::string_view engine_name) {
    const EngineName name = parse_engine_name(engine_name);
    Index& index = name.is_transient() ? transient_index_ : index_;
    add_new_names(index, name.is_transient());
    for (const std::string& possible : possible_names(name)) {
        NameWithoutCounters split_name = without_counters(possible, name.is_transient());
        if (const auto found = index.lists.find(split_name.key); found != index.lists.end()) {
            return NameMatch{found->second, std::move(split_name.numbers), split_name.has_address};
        }
    }
    return std::nullopt;
}

const std::optional<NameMatch>& NameMatcher::find(std::string_view engine_name) {
    add_new_names(index_, false);
    if (transient_index_.ids_seen > 0) {
        add_new_names(transient_index_, true);
    }
    if (const auto known = answers_.find(engine_name); known != answers_.end()) {
        Answer& answer = known->second;
        if (!answer.match && answer.ids_seen < scenario_.ticks.size()) {
            answer = {look_up(engine_name), scenario_.ticks.size()};
        }
        return answer.match;
    }
    // A game that spawns all the time keeps making new names, so the cache must have a bound.
    if ((answer_bytes_ += engine_name.size() + sizeof(std::string)) > kMostAnswerBytes) {
        answers_.clear();
        answer_bytes_ = 0;
    }
    return answers_.emplace(engine_name, Answer{look_up(engine_name), scenario_.ticks.size()})
        .first->second.match;
}

std::optional<ObjectId> NameMatcher::find_template(std::string_view engine_name) const {
    for (const SpawnedClass& spawned : scenario_.spawned_classes) {
        const EngineName name = parse_engine_name(engine_name);
        // A packaged game's numbers say nothing of the order of its spawns.
        if (!number_in_spawned_name(name.actor, spawned.stem) ||
            !without_counters(name.actor, false).numbers.empty()) {
            continue;
        }
        for (const std::string& possible : possible_names(name)) {
            for (const ObjectId id : scenario_.actors[spawned.template_actor].ticks) {
                if (is_tick_function(scenario_.ticks[id].kind) &&
                    matches_pattern(scenario_.names[id], possible)) {
                    return id;
                }
            }
        }
    }
    return std::nullopt;
}

std::string short_name(std::string_view engine_name) {
    const EngineName name = parse_engine_name(engine_name);
    return join_name(name.actor, name.component, name.extra);
}

}  // namespace ticksim::enginelog
