#include "sim/load/read/actors.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <optional>

#include "sim/base/spelling.hpp"
#include "sim/base/text.hpp"
#include "sim/load/classes/builtin_classes.hpp"
#include "sim/load/keys/key_table.hpp"
#include "sim/load/read/accesses.hpp"
#include "sim/load/read/instances.hpp"
#include "sim/load/read/references.hpp"
#include "sim/load/values/time.hpp"
#include "sim/load/values/value.hpp"
#include "sim/model/declarations.hpp"
#include "sim/model/engine_version.hpp"
#include "sim/model/groups.hpp"
#include "sim/model/limits.hpp"
#include "sim/model/phrases.hpp"

namespace ticksim {
namespace key_table {

constexpr KeySpec kExtraTicks =
    list(of(Section::ExtraTick,
            {"extra_ticks", ValueShape::Mapping, "Further tick functions, each with a name."}));
constexpr KeySpec kTick =
    of(Section::Tick, {"tick", ValueShape::Boolean,
                       "true, false or tick settings. Nothing ticks unless it asks to.",
                       "PrimaryActorTick,PrimaryComponentTick,Actor Tick,Component Tick"});
constexpr KeySpec kClass = not_for_classes(merging(
    KeyMerge::UsedUp, {"class", ValueShape::Class, "A class, whose settings it starts from."}));
constexpr KeySpec kTimers =
    list(of(Section::Timer, {"timers", ValueShape::Mapping, "Its timers."}));

constexpr auto kDelayKeys = std::to_array<KeySpec>({
    kName,
    required({"duration", ValueShape::Time, "How long it waits; 0 is Delay Until Next Tick."}),
    {"retriggerable", ValueShape::Boolean,
     "Whether starting it while it waits makes it begin again."},
    kReads,
    kWrites,
});
constexpr Section kDelaySection{"delay", kDelayKeys};
constexpr KeySpec kDelays =
    list(of(kDelaySection, {"delays", ValueShape::Mapping, "The Delay nodes of its Blueprint."}));

constexpr auto kTimelineKeys = std::to_array<KeySpec>({
    required({"length", ValueShape::Time, "How long it plays.", "TimelineLength"}),
    {"loop", ValueShape::Boolean, "Whether it starts again at its end, and so never finishes.",
     "bLoop,bLooping,Looping"},
    {"autoplay", ValueShape::Boolean, "Whether it plays from the start of play.", "bAutoPlay"},
    {"ignore_time_dilation", ValueShape::Boolean, "Whether it moves by the raw delta.",
     "bIgnoreTimeDilation"},
});
constexpr Section kTimelineSection{"timeline", kTimelineKeys};

constexpr auto kBeginPlayKeys = std::to_array<KeySpec>({kReads, kWrites});
constexpr Section kBeginPlaySection{"begin_play", kBeginPlayKeys};

constexpr auto kActorKeys = std::to_array<KeySpec>({
    kName,
    kClass,
    not_for_classes({"count", ValueShape::Whole, "Makes so many actors, Name_0 and up."}),
    kTick,
    kExtraTicks,
    list(of(Section::Component, {"components", ValueShape::Mapping, "The actor's components."})),
    kTimers,
    kDelays,
    of(kBeginPlaySection,
       {"begin_play", ValueShape::Mapping, "For lint: what its BeginPlay reads and writes."}),
    {"time_dilation", ValueShape::Number, "Scales the dt of the actor's ticks and its components'.",
     "CustomTimeDilation"},
    {"life_span", ValueShape::Time, "Destroys the actor after so long; 0 is never.",
     "InitialLifeSpan"},
    {"controller", ValueShape::Text, "The actor that possesses this one, and so ticks before it."},
    {"base", ValueShape::Text,
     "Of a character: the component that it stands on, and so moves after.", "MovementBase"},
    not_for_classes(
        {"placed", ValueShape::Boolean, "If false, it exists only once an event spawns it."}),
});

constexpr auto kKindAliases = std::to_array<WordAlias>({
    {"MovementComponent", "movement"},
    {"UMovementComponent", "movement"},
    {"CharacterMovementComponent", "character_movement"},
    {"UCharacterMovementComponent", "character_movement"},
    {"SkeletalMeshComponent", "skeletal_mesh"},
    {"USkeletalMeshComponent", "skeletal_mesh"},
    {"PrimitiveComponent", "primitive"},
    {"UPrimitiveComponent", "primitive"},
});

constexpr auto kComponentKeys = std::to_array<KeySpec>({
    kName,
    not_for_classes({"object_name", ValueShape::Text,
                     "Its name in logs and levels, as given to CreateDefaultSubobject."}),
    kClass,
    kTick,
    kExtraTicks,
    kTimers,
    kDelays,
    of(Section::Instances,
       {"instances", ValueShape::Mapping, "Makes the component an instanced mesh."}),
    of(kTimelineSection, only({Form::WithoutKind}, {"timeline", ValueShape::Mapping,
                                                    "Makes the component a Timeline."})),
    choice(
        kWords<ComponentKind>,
        {"kind", ValueShape::Word, "An engine class, which brings its own ticks and dependencies."},
        kKindAliases),
    merging(KeyMerge::Sibling,
            {"attach_to", ValueShape::Text,
             "The component that this one is attached to, and so waits for.", "AttachParent"}),
    {"auto_activate", ValueShape::Boolean,
     "Whether it starts active. If true, its tick starts enabled too.", "bAutoActivate"},
    merging(KeyMerge::Sibling,
            only({Form::Movement},
                 {"moves", ValueShape::Text,
                  "Of a movement component: the sibling that it moves, which waits for it.",
                  "UpdatedComponent"})),
    only({Form::Movement},
         {"tick_before_owner", ValueShape::Boolean,
          "Of a movement component: whether its actor waits for it.", "bTickBeforeOwner"}),
    only({Form::SkeletalMesh},
         {"simulate_physics", ValueShape::Boolean,
          "Of a skeletal mesh: adds the tick :EndPhysics. Needs physics.", "bSimulatePhysics"}),
    only({Form::SkeletalMesh},
         {"cloth", ValueShape::Boolean, "Of a skeletal mesh: adds the tick :Cloth."}),
    only({Form::Primitive}, {"post_physics_tick", ValueShape::Boolean,
                             "Of a primitive: adds the tick :PostPhysics, as in early UE4."}),
    not_for_classes(merging(
        KeyMerge::UsedUp, only({}, {"remove", ValueShape::Boolean,
                                    "Takes away the component of this name that a class gives."}))),
});

// Only the engine puts a tick in NewlySpawned.
constexpr auto kGroupWords =
    std::span(kWords<TickGroup>).first(static_cast<std::size_t>(TickGroup::NewlySpawned));

// An extra tick has all of these, and any other tick all but the first.
constexpr auto kExtraTickKeys = std::to_array<KeySpec>({
    kName,
    {"can_ever_tick", ValueShape::Boolean, "If false, it never ticks and cannot be enabled.",
     "bCanEverTick"},
    {"start_enabled", ValueShape::Boolean, "If false, it waits for enable_tick.",
     "bStartWithTickEnabled"},
    {"disabled_by_begin_play", ValueShape::Boolean,
     "Whether BeginPlay disables it, whatever start_enabled and auto_activate say."},
    choice(kGroupWords,
           {"group", ValueShape::Word, "The earliest tick group it runs in.", "TickGroup"}),
    choice(kGroupWords, {"end_group", ValueShape::Word,
                         "The tick group by which it must have ended.", "EndTickGroup"}),
    {"interval", ValueShape::Time, "The time between ticks; 0 or less is every frame.",
     "TickInterval,Tick Interval (secs)"},
    kWhenPaused,
    {"high_priority", ValueShape::Boolean, "Whether it goes ahead of others in its group.",
     "bHighPriority"},
    {"on_dedicated_server", ValueShape::Boolean, "If false, it never ticks on a dedicated server.",
     "bAllowTickOnDedicatedServer"},
    {"in_viewports", ValueShape::Boolean, "Whether it ticks under viewports_only.",
     "ShouldTickIfViewportsOnly"},
    list(merging(KeyMerge::AddsUp, {"depends_on", ValueShape::Text,
                                    "The tick functions that it waits for.", "Prerequisites"})),
    merging(KeyMerge::UsedUp, {"inherit_depends_on", ValueShape::Boolean,
                               "If false, the depends_on of its classes are left out."}),
    {"stagger_frames", ValueShape::FrameOrTime,
     "Spreads the first ticks of a counted actor over so many frames."},
    kReads,
    kWrites,
});

constexpr auto kTimerKeys = std::to_array<KeySpec>({
    kName,
    merging(KeyMerge::Alternative, only({Form::WithRate}, {"rate", ValueShape::Time,
                                                           "The time between calls.", "InRate"})),
    merging(KeyMerge::Alternative,
            {"next_tick", ValueShape::Boolean,
             "In place of rate: each start_timer is a SetTimerForNextTick."}),
    only({Form::WithRate}, {"loop", ValueShape::Boolean, "Whether it fires more than once.",
                            "bLoop,InbLoop,Looping"}),
    only({Form::WithRate},
         {"first_delay", ValueShape::Time,
          "The time to the first call; the rate unless given, or if negative.", "InFirstDelay"}),
    only({Form::WithRate},
         {"max_once_per_frame", ValueShape::Boolean,
          "A looping timer then never fires twice in a frame to catch up.", "bMaxOncePerFrame"}),
    {"start", ValueShape::Boolean, "If false, it waits for start_timer."},
    kReads,
    kWrites,
});

constexpr auto kScanNoteKeys = std::to_array<KeySpec>({
    required({"at", ValueShape::Text, "The file and line, or the asset."}),
    required({"what", ValueShape::Text, "What is there."}),
});

constexpr auto kOwnClassKeys = std::to_array<KeySpec>({
    kUnresolved,
    kAssumed,
    {"extends", ValueShape::Class, "The base class, whose settings it starts from."},
    list(of(Section::Event,
            {"events", ValueShape::Mapping,
             "Events that each actor of the class gets, with self standing for it."})),
});

// A class may have most keys of an actor or of a component. Which of the two it is shows only
// where it is used.
template <class Use>
constexpr void for_each_class_key(Use use) {
    std::ranges::for_each(kOwnClassKeys, use);
    const auto all = joined(kActorKeys, kComponentKeys);
    for (const KeySpec& key : all) {
        const bool is_first_of_its_name =
            &*std::ranges::find(all, key.name, &KeySpec::name) == &key;
        if (is_first_of_its_name && key.is_for_classes) {
            use(key);
        }
    }
}

constexpr auto kClassKeys = [] {
    constexpr std::size_t kCount = [] {
        std::size_t count = 0;
        for_each_class_key([&](const KeySpec& /*key*/) { ++count; });
        return count;
    }();
    std::array<KeySpec, kCount> keys{};
    std::size_t count = 0;
    for_each_class_key([&](const KeySpec& key) { keys.at(count++) = key; });
    return keys;
}();

}  // namespace key_table

constinit const Section Section::Actor{"actor", key_table::kActorKeys};
constinit const Section Section::Component{"component", key_table::kComponentKeys};
constinit const Section Section::Class{"class", key_table::kClassKeys};
constinit const Section Section::Tick{"tick", std::span(key_table::kExtraTickKeys).subspan(1)};
constinit const Section Section::ExtraTick{"extra tick", key_table::kExtraTickKeys};
constinit const Section Section::Timer{"timer", key_table::kTimerKeys};
constinit const Section Section::ScanNote{"note by scan", key_table::kScanNoteKeys};

namespace {

void add_if_named(WrittenPart part, std::vector<WrittenPart>& parts) {
    if (!part.suffix.empty()) {
        parts.push_back(std::move(part));
    }
}

// The actor or component that has timers or delays.
struct TimerOwner {
    std::string suffix;
    ObjectId part{};
};

TimerSettings read_next_tick_timer(const Fields& fields) {
    fields.allow_only(key_table::Form::NextTick, "a 'next_tick' timer");
    if (fields["start"].boolean() == true) {
        fields["start"].error("a 'next_tick' timer does not start by itself",
                              "give it a start_timer event, as in '{by: \"Hero:BeginPlay\", do: "
                              "start_timer, target: ...}'");
    }
    return {.start = false, .next_tick = true};
}

Seconds read_timer_rate(const Value& value) {
    const std::optional<Seconds> rate = value.seconds();
    if (rate && *rate <= Seconds{0}) {
        value.refuse("above 0",
                     "the engine clears a timer that is set with a rate of 0 or less. For "
                     "SetTimerForNextTick, write 'next_tick: true' in place of 'rate'");
    }
    return rate.value_or(Seconds{});
}

TimerSettings read_timer_settings(const Fields& fields, EngineVersion engine) {
    if (fields["next_tick"].boolean().value_or(false)) {
        return read_next_tick_timer(fields);
    }
    TimerSettings timer{
        .rate = read_timer_rate(fields.require("rate")),
        .loop = fields["loop"].boolean().value_or(false),
        .start = fields["start"].boolean().value_or(true),
        .max_once_per_frame = fields["max_once_per_frame"].boolean().value_or(false)};
    // The engine's own default is -1, which stands for the rate.
    const Seconds first_delay = fields["first_delay"].seconds().value_or(Seconds{-1});
    timer.first_delay = first_delay < Seconds{0} ? timer.rate : first_delay;
    if (timer.max_once_per_frame && !rules_of(engine).has_max_once_per_frame) {
        fields["max_once_per_frame"].error(fmt::format("engine {}.{} has no 'max_once_per_frame'",
                                                       engine.major_number, engine.minor_number),
                                           "it came with 5.0. Before that, a one-shot timer that "
                                           "starts itself again fires at most once a frame");
    }
    return timer;
}

// A part whose suffix is `prefix` and its `name`, or is empty if it has no usable name.
WrittenPart named_part(const Fields& fields, std::string_view prefix, ObjectKind kind) {
    const std::optional<std::string_view> name = read_name(fields["name"]);
    return {.suffix = name ? fmt::format("{}{}", prefix, *name) : "",
            .declaration = {.kind = kind, .place = fields["name"].place()}};
}

// Adds a part for each item of the mapping's `timers` and `delays`.
void read_timers_and_delays(const Fields& fields, const TimerOwner& owner, EngineVersion engine,
                            std::vector<WrittenPart>& parts) {
    const std::string prefix = owner.suffix + ":";
    for (const Value& item : fields["timers"].items()) {
        const Fields timer(item, Section::Timer);
        WrittenPart part = named_part(timer, prefix, ObjectKind::Timer);
        part.declaration.timer = read_timer_settings(timer, engine);
        part.accesses = read_accesses(timer);
        add_if_named(std::move(part), parts);
    }
    for (const Value& item : fields["delays"].items()) {
        const Fields delay(item, key_table::kDelaySection);
        WrittenPart part = named_part(delay, prefix, ObjectKind::Delay);
        part.declaration.delay = {
            .duration = delay["duration"].seconds(Sign::NotNegative).value_or(Seconds{}),
            .owner = owner.part,
            .retriggerable = delay["retriggerable"].boolean().value_or(false)};
        part.accesses = read_accesses(delay);
        add_if_named(std::move(part), parts);
    }
}

constexpr std::string_view kWorldEndPhysics = "World:EndPhysics";

WrittenPart hidden_tick(std::string suffix, TickGroup group, SourceOffset place,
                        std::initializer_list<std::string_view> prerequisites) {
    WrittenPart part{.suffix = std::move(suffix),
                     .declaration = {.kind = ObjectKind::Extra,
                                     .place = place,
                                     .settings = {.group = group, .can_ever_tick = true}}};
    for (const std::string_view prerequisite : prerequisites) {
        part.edges.push_back({{std::string(prerequisite), place}, EdgeCause::EngineTick});
    }
    return part;
}

bool is_on(const Value& value) { return value.boolean().value_or(false); }

// The nearest of the engine's classes that an actor or a component extends, or null.
const BuiltinClass* engine_class_of(const Fields& fields) {
    return fields["class"] ? find_builtin_class(fields["class"].node().text()) : nullptr;
}

bool extends(const Fields& fields, std::string_view engine_class) {
    const BuiltinClass* nearest = engine_class_of(fields);
    return nearest != nullptr && nearest->is_a(engine_class);
}

void refuse_without_physics(const Value& value) {
    value.error(fmt::format("'{}' needs the engine's physics ticks", value.key()),
                "add 'physics: true' at the top level of the scenario");
}

std::vector<WrittenPart> apply_skeletal_mesh(const Fields& fields, bool has_physics,
                                             WrittenPart& mesh) {
    std::vector<WrittenPart> extras;
    if (const Value simulate = fields["simulate_physics"]; is_on(simulate)) {
        if (has_physics) {
            mesh.declaration.simulates_physics = true;
            extras.push_back(hidden_tick(mesh.suffix + ":EndPhysics", TickGroup::EndPhysics,
                                         simulate.key_place(), {kWorldEndPhysics}));
        } else {
            refuse_without_physics(simulate);
        }
    }
    if (const Value cloth = fields["cloth"]; is_on(cloth)) {
        WrittenPart tick = hidden_tick(mesh.suffix + ":Cloth", TickGroup::PrePhysics,
                                       cloth.key_place(), {"self" + mesh.suffix});
        for (const WrittenPart& end_physics : extras) {
            tick.edges.push_back(
                {{"self" + end_physics.suffix, cloth.key_place()}, EdgeCause::EngineTick});
        }
        tick.declaration.settings.end_group = TickGroup::PostPhysics;
        tick.declaration.settings.on_dedicated_server = false;
        extras.push_back(std::move(tick));
        mesh.declaration.has_cloth = true;
    }
    mesh.declaration.settings.end_group = end_group_of_mesh(mesh.declaration);
    std::uint8_t distance = 0;
    for (WrittenPart& extra : extras) {
        extra.declaration.distance_from_mesh = ++distance;
    }
    return extras;
}

key_table::Form form_of(std::optional<ComponentKind> kind) {
    if (is_movement(kind)) {
        return key_table::Form::Movement;
    }
    if (kind == ComponentKind::SkeletalMesh) {
        return key_table::Form::SkeletalMesh;
    }
    return kind == ComponentKind::Primitive ? key_table::Form::Primitive
                                            : key_table::Form::WithoutKind;
}

// The component that a movement component `moves` waits for it.
void add_edges_of_moved(WrittenActor& written_actor, const Document& document) {
    std::map<std::string, WrittenPart*> components;
    for (WrittenPart& part : written_actor.parts) {
        if (part.declaration.kind == ObjectKind::Component) {
            components.emplace(ascii_lower(part.suffix.substr(1)), &part);
        }
    }
    for (const WrittenPart& movement : written_actor.parts) {
        if (!movement.moves) {
            continue;
        }
        const std::string name = ascii_lower(movement.moves->text);
        const std::size_t dot = name.find('.');
        const std::string owner = name.substr(0, dot);
        const bool has_owner =
            dot != npos && (owner == "self" || owner == ascii_lower(written_actor.name));
        const auto moved = components.find(has_owner ? name.substr(dot + 1) : name);
        if (moved != components.end() && moved->second != &movement) {
            moved->second->edges.push_back(
                {{"self" + movement.suffix, movement.moves->place}, EdgeCause::Moved});
            continue;
        }
        SpellingSuggester nearest(movement.moves->text);
        for (const auto& [lower_name, component] : components) {
            if (component != &movement) {
                nearest.consider(std::string_view(component->suffix).substr(1));
            }
        }
        document.error(movement.moves->place,
                       fmt::format("'moves' must name another component of {}, and {} is none",
                                   written_actor.name, in_quotes(movement.moves->text)),
                       nearest.hint_or(""));
    }
}

// A `kind` brings the engine's hidden ticks and edges (T10). They become plain tick functions and
// edges here, so the scheduler knows nothing of kinds.
// This reads `kind` and its switches into the component's defaults. Returns its hidden extra ticks.
std::vector<WrittenPart> apply_kind(const Fields& fields, bool has_physics,
                                    WrittenPart& component) {
    const Value written = fields["kind"];
    const std::optional<ComponentKind> kind =
        written.choice<ComponentKind>(key_table::kKindAliases);
    if (kind || !written) {
        fields.allow_only(form_of(kind), kind ? fmt::format("'kind: {}'", word_for(*kind))
                                              : "a component without a 'kind'");
    }
    if (!kind) {
        return {};
    }
    component.declaration.component_kind = kind;
    component.kind_place = written.key_place();
    const auto post_physics_tick = [&](SourceOffset place) {
        return hidden_tick(component.suffix + ":PostPhysics", TickGroup::PostPhysics, place,
                           {"self" + component.suffix});
    };
    if (kind == ComponentKind::Primitive) {
        const Value wanted = fields["post_physics_tick"];
        return is_on(wanted) ? std::vector{post_physics_tick(wanted.key_place())}
                             : std::vector<WrittenPart>{};
    }
    component.declaration.starts_active = true;
    component.declaration.settings.can_ever_tick = true;
    component.declaration.settings.group = TickGroup::PrePhysics;
    if (kind == ComponentKind::SkeletalMesh) {
        return apply_skeletal_mesh(fields, has_physics, component);
    }
    component.moves = read_single_reference(fields["moves"]);
    component.ticks_before_owner = fields["tick_before_owner"].boolean().value_or(true);
    component.is_bare_kind = !extends(fields, "MovementComponent");
    component.can_move_pawn = component.is_bare_kind || extends(fields, "PawnMovementComponent");
    if (kind == ComponentKind::Movement) {
        return {};
    }
    WrittenPart extra = post_physics_tick(written.key_place());
    extra.declaration.settings.start_enabled = false;
    return {extra};
}

// Whether a skeletal mesh may be the one that waits for a character movement. Only a Character adds
// that edge, and only for its own Mesh. Without the engine's classes, the actor is taken to be one.
bool can_follow(const WrittenPart& mesh, const WrittenPart& movement, const Fields& actor) {
    if (mesh.declaration.component_kind != ComponentKind::SkeletalMesh) {
        return false;
    }
    return extends(actor, "Character") ? ascii_lower(mesh.suffix) == ".mesh"
                                       : movement.is_bare_kind || !actor["class"];
}

// Once all of an actor's parts are read.
void add_hidden_edges(WrittenActor& written_actor, const Fields& fields) {
    std::vector<WrittenPart>& parts = written_actor.parts;
    const auto first_of = [&](ComponentKind kind) {
        return std::ranges::find_if(parts, [&](const WrittenPart& part) {
            return part.declaration.component_kind == kind && part.can_move_pawn;
        });
    };
    const auto reference_to = [](const WrittenPart& part, SourceOffset place) {
        return Reference{"self" + part.suffix, place};
    };
    WrittenPart& actor = parts.front();
    for (const WrittenPart& part : parts) {
        if (is_movement(part.declaration.component_kind) && part.ticks_before_owner) {
            actor.edges.push_back({reference_to(part, part.kind_place), EdgeCause::Movement});
        }
    }
    add_edges_of_moved(written_actor, fields["name"].document());
    for (const WrittenPart& part : parts) {
        if (part.declaration.component_kind != ComponentKind::CharacterMovement) {
            continue;
        }
        const auto mesh = std::ranges::find_if(
            parts, [&](const WrittenPart& other) { return can_follow(other, part, fields); });
        if (mesh != parts.end()) {
            mesh->edges.push_back(
                {reference_to(part, part.kind_place), EdgeCause::CharacterMovement});
        }
    }
    auto pawn_movement = first_of(ComponentKind::CharacterMovement);
    if (pawn_movement == parts.end()) {
        pawn_movement = first_of(ComponentKind::Movement);
    }
    if (pawn_movement != parts.end()) {
        written_actor.actor.pawn_movement =
            id_at<ObjectId>(static_cast<std::size_t>(pawn_movement - parts.begin()));
    }
    if (written_actor.controller) {
        const WrittenEdge edge{*written_actor.controller, EdgeCause::Controller};
        if (pawn_movement != parts.end()) {
            pawn_movement->edges.push_back(edge);
        }
        // The linker passes this one over if the actor turns out to wait for its pawn movement.
        actor.edges.push_back(edge);
    }
    if (const std::optional<Reference> base = read_single_reference(fields["base"])) {
        if (first_of(ComponentKind::CharacterMovement) != parts.end()) {
            pawn_movement->edges.push_back({*base, EdgeCause::Base});
        } else {
            fields["base"].error(
                "only an actor with a character movement can have a 'base'",
                "give it 'class: Character'; anything else follows a platform with 'attach_to'");
        }
    }
}

using Kind = YamlNode::Kind;

template <class T>
void set_if_given(T& setting, const std::optional<T>& given) {
    setting = given.value_or(setting);
}

void read_tick_settings(const Fields& fields, WrittenPart& part) {
    TickSettings& settings = part.declaration.settings;
    settings.can_ever_tick = fields["can_ever_tick"].boolean().value_or(true);
    set_if_given(settings.start_enabled, fields["start_enabled"].boolean());
    part.is_disabled_by_begin_play = is_on(fields["disabled_by_begin_play"]);
    settings.start_enabled = settings.start_enabled && !part.is_disabled_by_begin_play;
    fields["inherit_depends_on"].boolean();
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

void read_main_tick(const Value& tick, WrittenPart& part) {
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
                      WrittenActor& written_actor) {
    for (const Value& item : list.items()) {
        const Fields fields(item, Section::ExtraTick);
        WrittenPart part = named_part(fields, fmt::format("{}:", owner_suffix), ObjectKind::Extra);
        read_tick_settings(fields, part);
        add_if_named(std::move(part), written_actor.parts);
    }
}

// C8. This sets the defaults of the component's tick.
void read_timeline(const Fields& fields, ObjectDeclaration& component) {
    if (fields["timeline"]) {
        const Fields timeline(fields["timeline"], key_table::kTimelineSection);
        component.timeline = {timeline["length"].seconds(Sign::Positive).value_or(Seconds{}),
                              is_on(timeline["loop"]), is_on(timeline["autoplay"]),
                              is_on(timeline["ignore_time_dilation"])};
    }
    component.is_timeline = component.timeline || extends(fields, "TimelineComponent");
    if (component.is_timeline) {
        component.starts_active = component.timeline && component.timeline->autoplay;
        component.settings.can_ever_tick = true;
        component.settings.group = TickGroup::PrePhysics;
        component.settings.start_enabled = component.starts_active;
    }
}

// C3. Call it once the component's kind and its tick are read.
void read_activation(const Fields& fields, WrittenPart& part) {
    ObjectDeclaration& component = part.declaration;
    if (component.is_timeline) {  // Only playing makes one active (C8).
        component.settings.start_enabled =
            component.settings.start_enabled || is_on(fields["auto_activate"]);
        return;
    }
    const BuiltinClass* engine_class = engine_class_of(fields);
    const bool activates_itself =
        component.starts_active || (engine_class != nullptr && engine_class->activates_itself);
    component.auto_activate = fields["auto_activate"].boolean();
    component.auto_activate_place = fields["auto_activate"].place();
    set_if_given(component.starts_active, component.auto_activate);
    if (part.is_disabled_by_begin_play) {
        return;
    }
    if (activates_itself && component.starts_active && !component.settings.start_enabled &&
        component.settings.can_ever_tick) {
        fields["tick"].document().findings.add(
            {FindingCode::SettingWithoutEffect,
             Fields(fields["tick"], Section::Tick)["start_enabled"].key_place(),
             "'start_enabled: false' has no effect: this component activates itself, which "
             "enables its tick",
             "to keep it from ticking, also give it 'auto_activate: false'"});
    }
    if (component.starts_active || is_movement(component.component_kind)) {
        component.settings.start_enabled = component.starts_active;
    }
}

void read_mesh(const Value& instances, EngineVersion engine, WrittenPart& component) {
    component.mesh = read_instances(instances);
    if (const std::optional<std::string_view> setting = setting_not_in(engine, *component.mesh)) {
        instances.document().findings.add(
            {FindingCode::NotInEngine, instances.key_place(),
             fmt::format("a plain instanced mesh of engine {}.{} has no call for '{}'",
                         engine.major_number, engine.minor_number, *setting),
             "write what the game's code does, or 'hierarchical: true' if the mesh is foliage"});
    }
}

// Its timers and delays go to `later_parts`, since they follow all of the actor's tick functions.
void read_component(const Value& value, const ActorContext& context, WrittenActor& written_actor,
                    std::vector<WrittenPart>& later_parts) {
    const Fields fields(value, Section::Component);
    WrittenPart part = named_part(fields, ".", ObjectKind::Component);
    part.declaration.settings.group = TickGroup::DuringPhysics;
    std::vector<WrittenPart> hidden_ticks = apply_kind(fields, context.has_physics, part);
    read_timeline(fields, part.declaration);
    read_main_tick(fields["tick"], part);
    read_activation(fields, part);
    if (fields["instances"]) {
        read_mesh(fields["instances"], context.engine, part);
    }
    if (const std::optional<Reference> parent = read_single_reference(fields["attach_to"])) {
        const bool is_sibling = parent->text.find('.') == npos;
        part.edges.push_back({{is_sibling ? "self." + parent->text : parent->text, parent->place},
                              EdgeCause::Attachment});
    }
    if (const std::string suffix = part.suffix; !suffix.empty()) {
        std::vector<WrittenPart>& parts = written_actor.parts;
        read_timers_and_delays(fields, {suffix, id_at<ObjectId>(parts.size())}, context.engine,
                               later_parts);
        if (part.declaration.timeline) {
            hidden_ticks = {{.suffix = suffix + ":Finished",
                             .declaration = {.kind = ObjectKind::Finished,
                                             .place = fields["timeline"].key_place(),
                                             .delay = {.owner = id_at<ObjectId>(parts.size())}}}};
        }
        const std::size_t first = parts.size();
        parts.push_back(std::move(part));
        parts.insert(parts.end(), hidden_ticks.begin(), hidden_ticks.end());
        read_extra_ticks(fields["extra_ticks"], suffix, written_actor);
        for (WrittenPart& own : std::span(parts).subspan(first)) {
            own.object_name = fields["object_name"].text().value_or("");
        }
    }
}

void read_begin_play(const Value& begin_play, WrittenActor& written_actor) {
    if (!begin_play) {
        return;
    }
    for (WrittenAccess& access : read_accesses(Fields(begin_play, key_table::kBeginPlaySection))) {
        access.at_begin_play = true;
        written_actor.parts.front().accesses.push_back(std::move(access));
    }
}

}  // namespace

std::optional<WrittenActor> read_world_actor(const Fields& scenario) {
    const Value async_scene = scenario["async_scene"];
    if (!is_on(scenario["physics"])) {
        if (is_on(async_scene)) {
            refuse_without_physics(async_scene);
        }
        return std::nullopt;
    }
    const SourceOffset place = scenario["physics"].key_place();
    WrittenActor world{.name = "World", .place = place, .actor = {.has_play_events = false}};
    world.parts = {
        {.declaration = {.place = place}},
        hidden_tick(":StartPhysics", TickGroup::StartPhysics, place, {}),
        hidden_tick(":EndPhysics", TickGroup::EndPhysics, place, {"World:StartPhysics"})};
    if (is_on(async_scene)) {
        world.parts.push_back(hidden_tick(":StartAsyncSimulation", TickGroup::EndPhysics,
                                          async_scene.key_place(), {kWorldEndPhysics}));
    }
    return world;
}

std::optional<WrittenActor> read_actor(const Value& value, const ActorContext& context) {
    const Fields fields(value, Section::Actor);
    const std::optional<std::string_view> name = read_name(fields["name"]);
    WrittenActor written_actor{.name = std::string(name.value_or("")),
                               .place = fields["name"].place(),
                               .count = fields["count"].count(),
                               .controller = read_single_reference(fields["controller"])};
    if (fields["count"]) {
        written_actor.count = written_actor.count.value_or(1);
        enforce(limits::kTickFunctions, *written_actor.count, fields["count"].place());
    }
    ActorDeclaration& actor = written_actor.actor;
    set_if_given(actor.time_dilation, read_dilation(fields["time_dilation"], Sign::NotNegative));
    set_if_given(actor.life_span, fields["life_span"].seconds(Sign::NotNegative));
    set_if_given(actor.placed, fields["placed"].boolean());
    actor.is_ai_controller = extends(fields, "AIController");

    read_main_tick(fields["tick"], written_actor.parts.emplace_back(
                                       WrittenPart{.declaration = {.place = written_actor.place}}));
    read_extra_ticks(fields["extra_ticks"], "", written_actor);
    std::vector<WrittenPart> later_parts;
    read_timers_and_delays(fields, {}, context.engine, later_parts);
    for (const Value& component : fields["components"].items()) {
        read_component(component, context, written_actor, later_parts);
    }
    std::ranges::move(later_parts, std::back_inserter(written_actor.parts));
    read_begin_play(fields["begin_play"], written_actor);
    add_hidden_edges(written_actor, fields);
    if (extends(fields, "PlayerCameraManager") &&
        !written_actor.parts.front().declaration.settings.can_ever_tick) {
        value.document().findings.add(
            {FindingCode::SettingWithoutEffect, written_actor.place,
             "a PlayerCameraManager never ticks as an actor: the world updates it",
             "to see that update in the frame, declare it under 'camera_managers'"});
    }
    return name ? std::optional(std::move(written_actor)) : std::nullopt;
}

}  // namespace ticksim
