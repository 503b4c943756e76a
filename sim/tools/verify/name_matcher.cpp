#include "sim/tools/verify/name_matcher.hpp"

#include <array>

#include "sim/base/text.hpp"
#include "sim/tools/logs/engine_name.hpp"
#include "sim/tools/logs/scanner.hpp"

namespace ticksim::enginelog {
namespace {

constexpr std::size_t kMostAnswerBytes = 32 << 20;

// The extra ticks that a `kind` supplies (T10), for a scenario that was written by hand.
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

// Letter case does not tell names apart, and a log cannot tell A from A~2.
std::string key_for(std::string_view name) {
    std::string key;
    for (Scanner text{name}; !text.rest.empty();) {
        key += text.take_while([](char c) { return c != kRepeatMark; });
        text.skip_all(kRepeatMark);
        text.take_while(is_digit);
    }
    return ascii_lower(key);
}

std::string key_for_any_component(std::string_view extra) {
    return key_for(join_name("*", "*", extra));
}

}  // namespace

NameMatcher::NameMatcher(const Scenario& scenario) {
    for (const TickId id : scenario.ticks.ids()) {
        if (!is_tick_function(scenario.ticks[id].kind)) {
            continue;
        }
        const std::string& name = scenario.names[id];
        add(key_for(name), id);
        if (name.find('.') != npos && (name.ends_with(":EndPhysics") || name.ends_with(":Cloth"))) {
            add(key_for_any_component(name.substr(name.find(':') + 1)), id);
        }
    }
}

void NameMatcher::add(const std::string& key, TickId id) {
    const auto [found, is_new] = by_key_.try_emplace(key, families_.next_id());
    if (is_new) {
        families_.add({});
    }
    families_[found->second].push_back(id);
}

std::optional<FamilyId> NameMatcher::look_up(std::string_view engine_name) const {
    const EngineName name = parse_engine_name(engine_name);
    std::vector<std::string> keys;
    const auto add_keys = [&](std::string_view extra) {
        keys.push_back(key_for(join_name(name.actor + kMapMark + name.map, name.component, extra)));
        keys.push_back(key_for(join_name(name.actor, name.component, extra)));
    };
    add_keys(name.extra);
    for (const HiddenTick& hidden : kHiddenTicks) {
        if (hidden.engine == name.extra && name.is_free_text()) {
            keys.push_back(key_for_any_component(hidden.ours));
        } else if (hidden.engine == name.extra) {
            add_keys(hidden.ours);
        }
    }
    for (const std::string& key : keys) {
        if (const auto found = by_key_.find(key); found != by_key_.end()) {
            return found->second;
        }
    }
    return std::nullopt;
}

std::optional<FamilyId> NameMatcher::find(std::string_view engine_name) {
    if (const auto known = answers_.find(engine_name); known != answers_.end()) {
        return known->second;
    }
    // A game that spawns all the time never runs out of new names.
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
