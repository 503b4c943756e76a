#include "sim/load/read/read_actor.hpp"

#include "sim/base/text.hpp"
#include "sim/load/keys/words.hpp"
#include "sim/load/read/kinds.hpp"
#include "sim/load/read/read_instances.hpp"
#include "sim/load/read/read_lint_annotations.hpp"
#include "sim/load/read/read_values.hpp"
#include "sim/load/resolve/references.hpp"
#include "sim/model/limits.hpp"

namespace ticksim {
namespace {

using Kind = YamlNode::Kind;

template <class T>
void set_if_given(T& setting, const std::optional<T>& given) {
    setting = given.value_or(setting);
}

void read_tick_settings(const Fields& fields, Part& part) {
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
    part.stagger_frames = fields["stagger_frames"].frame();
    for (Reference& reference : read_references(fields["depends_on"])) {
        part.edges.push_back({std::move(reference), EdgeCause::Declared});
    }
}

void read_main_tick(const Value& tick, Part& part) {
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

// Without a usable name it has no suffix, and is left out.
Part named_part(const Fields& fields, std::string_view prefix, TickKind kind) {
    const std::optional<std::string_view> name = read_name(fields["name"]);
    return {.suffix = name ? fmt::format("{}{}", prefix, *name) : "",
            .declaration = {.kind = kind, .place = fields["name"].place()}};
}

void add_if_named(Part part, ActorTemplate& actor_template) {
    if (!part.suffix.empty()) {
        actor_template.parts.push_back(std::move(part));
    }
}

void read_extra_ticks(const Value& list, std::string_view owner_suffix,
                      ActorTemplate& actor_template) {
    for (const Value& item : list.items()) {
        const Fields fields(item, Section::ExtraTick);
        Part part = named_part(fields, fmt::format("{}:", owner_suffix), TickKind::Extra);
        read_tick_settings(fields, part);
        add_if_named(std::move(part), actor_template);
    }
}

void read_component(const Value& value, bool has_physics, ActorTemplate& actor_template) {
    const Fields fields(value, Section::Component);
    Part part = named_part(fields, ".", TickKind::Component);
    part.declaration.settings.group = TickGroup::DuringPhysics;
    const std::vector<Part> hidden_ticks = apply_kind(fields, has_physics, part);
    read_main_tick(fields["tick"], part);
    if (fields["instances"]) {
        part.mesh = read_instances(fields["instances"]);
    }
    if (std::optional<Reference> parent = read_single_reference(fields["attach_to"])) {
        if (parent->text.find('.') == std::string::npos) {
            parent->text.insert(0, "self.");
        }
        part.edges.push_back({*parent, EdgeCause::Attachment});
    }
    if (const std::string suffix = part.suffix; !suffix.empty()) {
        actor_template.parts.push_back(std::move(part));
        actor_template.parts.insert(actor_template.parts.end(), hidden_ticks.begin(),
                                    hidden_ticks.end());
        read_extra_ticks(fields["extra_ticks"], suffix, actor_template);
    }
}

void read_timer(const Value& value, ActorTemplate& actor_template) {
    const Fields fields(value, Section::Timer);
    Part part = named_part(fields, ":", TickKind::Timer);
    TimerSettings& timer = part.declaration.timer;
    set_if_given(timer.rate, fields["rate"].seconds(Sign::Positive));
    timer.first_delay = fields["first_delay"].seconds(Sign::NotNegative).value_or(timer.rate);
    set_if_given(timer.loop, fields["loop"].boolean());
    set_if_given(timer.start, fields["start"].boolean());
    part.accesses = read_accesses(fields);
    add_if_named(std::move(part), actor_template);
}

}  // namespace

std::optional<ActorTemplate> read_actor(const Value& value, bool has_physics) {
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

    read_main_tick(fields["tick"], actor_template.parts.emplace_back(
                                       Part{.declaration = {.place = actor_template.place}}));
    read_extra_ticks(fields["extra_ticks"], "", actor_template);
    for (const Value& component : fields["components"].items()) {
        read_component(component, has_physics, actor_template);
    }
    for (const Value& timer : fields["timers"].items()) {
        read_timer(timer, actor_template);
    }
    add_hidden_edges(actor_template);
    return name ? std::optional(std::move(actor_template)) : std::nullopt;
}

}  // namespace ticksim
