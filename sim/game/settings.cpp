#include "sim/game/settings.hpp"

#include "sim/base/text.hpp"
#include "sim/model/groups.hpp"

namespace ticksim::scan {

std::string float_text(float value) { return fmt::format("{}", value); }

SettingValues values_of(const Scenario& scenario, ObjectId object) {
    const ObjectDeclaration& declared = scenario.ticks[object];
    const TickSettings& tick = declared.settings;
    SettingValues values{{Setting::Group, std::string(word_for(tick.group))},
                         {Setting::EndGroup, std::string(word_for(tick.end_group))},
                         {Setting::Interval, float_text(tick.interval.value)}};
    for (const auto& [setting, truth] : std::initializer_list<std::pair<Setting, bool>>{
             {Setting::TickBeforeOwner, true},
             {Setting::AutoActivate, declared.starts_active},
             {Setting::CanEverTick, tick.can_ever_tick},
             {Setting::StartEnabled, tick.start_enabled},
             {Setting::DisabledByBeginPlay, false},
             {Setting::WhenPaused, tick.when_paused},
             {Setting::HighPriority, tick.high_priority},
             {Setting::OnDedicatedServer, tick.on_dedicated_server}}) {
        values[setting] = true_or_false(truth);
    }
    const auto name_in_actor = [&](ObjectId component) {
        const std::string& name = scenario.names[component];
        return name.substr(name.find('.') + 1);
    };
    const ActorDeclaration& actor = scenario.actors[*declared.actor];
    values[Setting::LifeSpan] = float_text(actor.life_span.value);
    values[Setting::TimeDilation] = float_text(actor.time_dilation.factor);
    if (declared.attach_parent) {
        values[Setting::AttachTo] = name_in_actor(*declared.attach_parent);
    }
    if (actor.pawn_movement == object && actor.own_ticks_end != object) {
        values[Setting::Moves] =
            name_in_actor(actor.own_ticks_end);  // The first, which is the root.
    }
    return values;
}

std::vector<std::string> as_yaml_entries(const SettingValues& values,
                                         const std::vector<std::string>& depends_on) {
    std::map<std::string_view, std::vector<std::string>> by_parent;
    for (const auto& [setting, text] : values) {
        by_parent[parent_key_of(setting)].push_back(
            fmt::format("{}: {}", word_for(setting),
                        type_of(setting) == ValueType::Name ? yaml_scalar(text) : text));
    }
    if (!depends_on.empty()) {
        std::vector<std::string> names(depends_on.size());
        std::ranges::transform(depends_on, names.begin(), yaml_scalar);
        by_parent["tick"].push_back(fmt::format("depends_on: [{}]", listed(names, npos)));
    }
    std::vector<std::string> entries = by_parent[""];
    for (const std::string_view parent : {"timeline", "tick"}) {
        if (by_parent.contains(parent)) {
            entries.push_back(fmt::format("{}: {{{}}}", parent, listed(by_parent[parent], npos)));
        }
    }
    return entries;
}

}  // namespace ticksim::scan
