#include "sim/load/read/read_actor.hpp"

#include <algorithm>
#include <iterator>

#include "sim/base/text.hpp"
#include "sim/load/keys/actor_keys.hpp"
#include "sim/load/keys/words.hpp"
#include "sim/load/names/references.hpp"
#include "sim/load/read/kinds.hpp"
#include "sim/load/read/read_actor_timers.hpp"
#include "sim/load/read/read_instances.hpp"
#include "sim/load/read/read_lint_annotations.hpp"
#include "sim/load/values/read_time.hpp"
#include "sim/load/values/read_values.hpp"
#include "sim/model/limits.hpp"

namespace ticksim {
namespace {

using Kind = YamlNode::Kind;

template <class T>
void set_if_given(T& setting, const std::optional<T>& given) {
    setting = given.value_or(setting);
}

void read_tick_settings(const Fields& fields, ActorMember& part) {
    TickSettings& settings = part.declaration.settings;
    settings.can_ever_tick = fields["can_ever_tick"].boolean().value_or(true);
    set_if_given(settings.start_enabled, fields["start_enabled"].boolean());
    set_if_given(settings.group, read_group(fields["group"]));
    set_if_given(settings.end_group, read_group(fields["end_group"]));
    set_if_given(settings.interval, fields["interval"].seconds());
    set_if_given(settings.when_paused, fields["when_paused"].boolean());
    set_if_given(settings.high_priority, fields["high_priority"].boolean());
    set_if_given(settings.on_dedicated_server, fields["on_dedicated_server"].boolean());
    set_if_given(settings.in_viewports, fields["in_viewports"].boolean());
    part.declaration.interval_place = fields["interval"].place();
    part.accesses = read_accesses(fields);
    part.declaration.stagger_frames =
        static_cast<std::uint32_t>(read_frame_count(fields["stagger_frames"]).value_or(0));
    for (Reference& reference : read_references(fields["depends_on"])) {
        part.edges.push_back({std::move(reference), EdgeCause::Declared});
    }
}

void read_main_tick(const Value& tick, ActorMember& part) {
    if (tick.is(Kind::Mapping)) {
        read_tick_settings(Fields(tick, Section::Tick), part);
    } else if (tick.is(Kind::Scalar) && find_boolean(*tick.text())) {
        part.declaration.settings.can_ever_tick = *tick.boolean();
    } else if (tick) {
        tick.refuse(
            "true, false or tick settings",
            "settings are indented under it, or stand in braces, as in 'tick: {interval: 0.5}'");
    }
}

void read_extra_ticks(const Value& list, std::string_view owner_suffix,
                      ActorTemplate& actor_template) {
    for (const Value& item : list.items()) {
        const Fields fields(item, Section::ExtraTick);
        ActorMember part = named_part(fields, fmt::format("{}:", owner_suffix), ObjectKind::Extra);
        read_tick_settings(fields, part);
        add_if_named(std::move(part), actor_template.parts);
    }
}

void read_activation(const Value& auto_activate, ObjectDeclaration& component) {
    component.auto_activate = auto_activate.boolean();
    component.auto_activate_place = auto_activate.place();
    set_if_given(component.starts_active, component.auto_activate);
    if (component.auto_activate == true || is_movement(component.component_kind)) {
        set_if_given(component.settings.start_enabled, component.auto_activate);
    }
}

// Its timers and delays go to `later_parts`, since they follow all of the actor's tick functions.
void read_component(const Value& value, const ActorContext& context, ActorTemplate& actor_template,
                    std::vector<ActorMember>& later_parts) {
    const Fields fields(value, Section::Component);
    ActorMember part = named_part(fields, ".", ObjectKind::Component);
    part.declaration.settings.group = TickGroup::DuringPhysics;
    const std::vector<ActorMember> hidden_ticks = apply_kind(fields, context.has_physics, part);
    read_main_tick(fields["tick"], part);
    read_activation(fields["auto_activate"], part.declaration);
    if (fields["instances"]) {
        part.mesh = read_instances(fields["instances"]);
    }
    if (const std::optional<Reference> parent = read_single_reference(fields["attach_to"])) {
        const bool is_sibling = parent->text.find('.') == npos;
        part.edges.push_back({{is_sibling ? "self." + parent->text : parent->text, parent->place},
                              EdgeCause::Attachment});
    }
    if (const std::string suffix = part.suffix; !suffix.empty()) {
        std::vector<ActorMember>& parts = actor_template.parts;
        read_timers_and_delays(fields, {suffix, id_at<ObjectId>(parts.size())}, context.engine,
                               later_parts);
        parts.push_back(std::move(part));
        parts.insert(parts.end(), hidden_ticks.begin(), hidden_ticks.end());
        read_extra_ticks(fields["extra_ticks"], suffix, actor_template);
    }
}

void read_begin_play(const Value& begin_play, ActorTemplate& actor_template) {
    if (!begin_play) {
        return;
    }
    for (WrittenAccess& access : read_accesses(Fields(begin_play, key_table::kBeginPlaySection))) {
        access.at_begin_play = true;
        actor_template.parts.front().accesses.push_back(std::move(access));
    }
}

}  // namespace

ActorMember named_part(const Fields& fields, std::string_view prefix, ObjectKind kind) {
    const std::optional<std::string_view> name = read_name(fields["name"]);
    return {.suffix = name ? fmt::format("{}{}", prefix, *name) : "",
            .declaration = {.kind = kind, .place = fields["name"].place()}};
}

void add_if_named(ActorMember part, std::vector<ActorMember>& parts) {
    if (!part.suffix.empty()) {
        parts.push_back(std::move(part));
    }
}

std::optional<ActorTemplate> read_actor(const Value& value, const ActorContext& context) {
    const Fields fields(value, Section::Actor);
    const std::optional<std::string_view> name = read_name(fields["name"]);
    ActorTemplate actor_template{.name = std::string(name.value_or("")),
                                 .place = fields["name"].place(),
                                 .count = fields["count"].count(),
                                 .controller = read_single_reference(fields["controller"])};
    if (fields["count"]) {
        actor_template.count = actor_template.count.value_or(1);
        enforce(limits::kTickFunctions, *actor_template.count, fields["count"].place());
    }
    ActorDeclaration& actor = actor_template.actor;
    set_if_given(actor.time_dilation, read_dilation(fields["time_dilation"], Sign::NotNegative));
    set_if_given(actor.life_span, fields["life_span"].seconds(Sign::NotNegative));
    set_if_given(actor.placed, fields["placed"].boolean());

    read_main_tick(fields["tick"], actor_template.parts.emplace_back(ActorMember{
                                       .declaration = {.place = actor_template.place}}));
    read_extra_ticks(fields["extra_ticks"], "", actor_template);
    std::vector<ActorMember> later_parts;
    read_timers_and_delays(fields, {}, context.engine, later_parts);
    for (const Value& component : fields["components"].items()) {
        read_component(component, context, actor_template, later_parts);
    }
    std::ranges::move(later_parts, std::back_inserter(actor_template.parts));
    read_begin_play(fields["begin_play"], actor_template);
    add_hidden_edges(actor_template, value.document());
    return name ? std::optional(std::move(actor_template)) : std::nullopt;
}

}  // namespace ticksim
