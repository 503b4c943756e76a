#include "sim/tools/verify/name_matcher.hpp"

#include <algorithm>
#include <array>

#include "sim/base/text.hpp"
#include "sim/tools/logs/character_components.hpp"
#include "sim/tools/logs/engine_name.hpp"
#include "sim/tools/verify/name_counters.hpp"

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

NameMatcher::NameMatcher(const Scenario& scenario)
    : scenario_(scenario), index_(make_index(false)) {}

NameMatcher::Index NameMatcher::make_index(bool is_transient) {
    Index index;
    const auto add = [&](std::string_view name, TickId id) {
        NameWithoutCounters split_name = without_counters(name, is_transient);
        const auto [found, is_new] =
            index.try_emplace(std::move(split_name.key), candidate_lists_.next_id());
        if (is_new) {
            candidate_lists_.add({});
        }
        candidate_lists_[found->second].push_back({id, std::move(split_name.numbers)});
    };
    for (const TickId id : scenario_.ticks.ids()) {
        if (!is_tick_function(scenario_.ticks[id].kind)) {
            continue;
        }
        const std::string& name = scenario_.names[id];
        add(name, id);
        if (name.find('.') != npos && (name.ends_with(":EndPhysics") || name.ends_with(":Cloth"))) {
            add(name_for_any_component(name.substr(name.find(':') + 1)), id);
        }
    }
    for (const auto& entry : index) {
        std::ranges::stable_sort(candidate_lists_[entry.second], {}, &Candidate::numbers);
    }
    return index;
}

std::optional<NameMatch> NameMatcher::look_up(std::string_view engine_name) {
    const EngineName name = parse_engine_name(engine_name);
    if (name.is_transient() && !transient_index_) {
        transient_index_ = make_index(true);
    }
    const Index& index = name.is_transient() ? *transient_index_ : index_;
    for (const std::string& possible : possible_names(name)) {
        NameWithoutCounters split_name = without_counters(possible, name.is_transient());
        if (const auto found = index.find(split_name.key); found != index.end()) {
            return NameMatch{found->second, std::move(split_name.numbers), split_name.has_address};
        }
    }
    return std::nullopt;
}

const std::optional<NameMatch>& NameMatcher::find(std::string_view engine_name) {
    if (const auto known = answers_.find(engine_name); known != answers_.end()) {
        return known->second;
    }
    // A game that spawns all the time keeps making new names, so the cache must have a bound.
    if ((answer_bytes_ += engine_name.size() + sizeof(std::string)) > kMostAnswerBytes) {
        answers_.clear();
        answer_bytes_ = 0;
    }
    return answers_.emplace(engine_name, look_up(engine_name)).first->second;
}

std::string short_name(std::string_view engine_name) {
    const EngineName name = parse_engine_name(engine_name);
    return join_name(name.actor, name.component, name.extra);
}

}  // namespace ticksim::enginelog
