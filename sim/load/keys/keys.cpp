#include "sim/load/keys/keys.hpp"

#include <algorithm>
#include <array>

#include "sim/base/spelling.hpp"
#include "sim/base/text.hpp"
#include "sim/load/keys/actor_keys.hpp"
#include "sim/load/keys/event_keys.hpp"
#include "sim/load/keys/expectation_keys.hpp"
#include "sim/load/keys/instance_keys.hpp"
#include "sim/load/keys/lint_keys.hpp"
#include "sim/load/keys/scenario_keys.hpp"

namespace ticksim {
namespace {

// The engine marks a flag with a leading b, which people leave out as often as not.
bool is_engine_name(const KeySpec& key, std::string_view folded) {
    return std::ranges::any_of(split(key.engine_names, ','), [&](std::string_view name) {
        return !name.empty() && (fold_word(name) == folded ||
                                 (name.starts_with('b') && fold_word(name.substr(1)) == folded));
    });
}

constexpr auto kAllComponentKeys =
    key_table::joined(key_table::kComponentKeys, key_table::kInheritedComponentKeys);

}  // namespace

constinit const Section Section::Scenario{"scenario", key_table::kScenarioKeys};
constinit const Section Section::Actor{"actor", key_table::kActorKeys};
constinit const Section Section::Component{"component", kAllComponentKeys};
constinit const Section Section::Tick{"tick", std::span(key_table::kExtraTickKeys).subspan(1)};
constinit const Section Section::ExtraTick{"extra tick", key_table::kExtraTickKeys};
constinit const Section Section::Timer{"timer", key_table::kTimerKeys};
constinit const Section Section::Object{"tickable or camera manager", key_table::kObjectKeys};
constinit const Section Section::Instances{"instances", key_table::kInstancesKeys};
constinit const Section Section::Grid{"grid", key_table::kGridKeys};
constinit const Section Section::Event{"event", key_table::kEventKeys};
constinit const Section Section::Sphere{"sphere", key_table::kSphereKeys};
constinit const Section Section::Box{"box", key_table::kBoxKeys};
constinit const Section Section::Expectation{"expectation", key_table::kExpectationKeys};
constinit const Section Section::Range{"frame range", key_table::kRangeKeys};
constinit const Section Section::Record{"record", key_table::kRecordKeys};
constinit const Section Section::Allowance{"allow entry", key_table::kAllowanceKeys};

std::optional<std::size_t> find_key(const Section& section, std::string_view typed) {
    const std::span<const KeySpec> keys = section.keys;
    auto found = std::ranges::find(keys, typed, &KeySpec::name);
    if (found == keys.end()) {
        const std::string folded = fold_word(typed);
        found = std::ranges::find_if(keys, [&](const KeySpec& key) {
            return fold_word(key.name) == folded || is_engine_name(key, folded);
        });
    }
    return found == keys.end() ? std::nullopt : std::optional<std::size_t>(found - keys.begin());
}

}  // namespace ticksim
