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

}  // namespace

std::span<const KeySpec> keys_of(Section section) {
    using namespace key_table;
    static constexpr std::array<std::span<const KeySpec>, kWords<Section>.size()> kSections{
        kScenarioKeys,    kActorKeys, kComponentKeys, std::span(kExtraTickKeys).subspan(1),
        kExtraTickKeys,   kTimerKeys, kObjectKeys,    kInstancesKeys,
        kGridKeys,        kEventKeys, kSphereKeys,    kBoxKeys,
        kExpectationKeys, kRangeKeys, kRecordKeys,    kAllowanceKeys};
    return kSections.at(static_cast<std::size_t>(section));
}

std::optional<std::size_t> find_key(Section section, std::string_view typed) {
    const std::span<const KeySpec> keys = keys_of(section);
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
