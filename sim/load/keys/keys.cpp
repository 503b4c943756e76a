#include "sim/load/keys/keys.hpp"

#include <algorithm>
#include <array>

#include "sim/base/spelling.hpp"
#include "sim/base/text.hpp"

namespace ticksim {
namespace {

constexpr KeySpec required(KeySpec key) {
    key.is_required = true;
    return key;
}

constexpr KeySpec list(KeySpec key) {
    key.is_list = true;
    return key;
}

constexpr KeySpec of(Section section, KeySpec key) {
    key.section = section;
    return key;
}

constexpr KeySpec kName =
    required({"name", Shape::Text, "Any text without . : * or #, but not 'self'."});
constexpr KeySpec kExtraTicks =
    list(of(Section::ExtraTick,
            {"extra_ticks", Shape::Mapping, "Further tick functions, each with a name."}));
constexpr KeySpec kTick =
    of(Section::Tick, {"tick", Shape::MappingOrBoolean,
                       "true, false or tick settings. Nothing ticks unless it asks to.",
                       "PrimaryActorTick,PrimaryComponentTick,Actor Tick,Component Tick"});
constexpr KeySpec kWhenPaused{"when_paused", Shape::Boolean,
                              "Whether it also ticks in paused frames.",
                              "bTickEvenWhenPaused,IsTickableWhenPaused"};
constexpr KeySpec kReads =
    list({"reads", Shape::Text, "For lint: free names of what it reads, such as Player.location."});
constexpr KeySpec kWrites =
    list({"writes", Shape::Text, "For lint: free names of what it writes, such as self.location."});
constexpr KeySpec kAt = list({"at", Shape::Point, "One instance at each of these points."});

constexpr auto kScenarioKeys = std::to_array<KeySpec>({
    required({"frames", Shape::Whole, "How many frames run."}),
    {"fps", Shape::Number, "Frames per second; 60 unless this or delta is given."},
    list({"delta", Shape::Time, "The raw frame time, or a list of them that repeats."}),
    {"time_dilation", Shape::Number, "The global time dilation.", "Global Time Dilation"},
    list(of(Section::Range, {"pauses", Shape::Mapping, "The frames on which the game is paused."})),
    {"paused_intervals", Shape::PausedIntervals,
     "Whether an interval runs on in a pause (4.24) or stalls (4.27 to 5.8)."},
    {"dedicated_server", Shape::Boolean, "Leaves out ticks that have on_dedicated_server: false."},
    {"viewports_only", Shape::Boolean, "An editor world: only ticks that have in_viewports run."},
    {"physics", Shape::Boolean, "Adds the actor World, with the engine's two physics ticks."},
    {"async_scene", Shape::Boolean,
     "Adds World:StartAsyncSimulation, as in early UE4. Needs physics.", "bEnableAsyncScene"},
    list(of(Section::Actor,
            {"actors", Shape::Mapping, "The actors, in the order they begin play."})),
    list(of(Section::Object, {"tickables", Shape::Mapping, "Objects that tick after the timers."})),
    list(of(Section::Object,
            {"camera_managers", Shape::Mapping, "Cameras, which update after the tickables."})),
    list(of(Section::Event,
            {"events", Shape::Mapping, "What happens, before a frame or inside a tick."})),
    list(of(Section::Expectation, {"expect", Shape::Mapping, "What the author means to hold."})),
    of(Section::Record, {"record", Shape::Mapping, "Narrows or shortens the trace."}),
    list(of(Section::Allowance, {"allow", Shape::Mapping, "The findings of lint that are meant."})),
    {"version", Shape::Whole, "The version of the scenario format: 1."},
    {"name", Shape::Text, "A title, shown in reports."},
    {"description", Shape::Text, "Free text, shown in reports."},
});

constexpr auto kActorKeys = std::to_array<KeySpec>({
    kName,
    {"count", Shape::Whole, "Makes so many actors, Name_0 and up."},
    kTick,
    kExtraTicks,
    list(of(Section::Component, {"components", Shape::Mapping, "The actor's components."})),
    list(of(Section::Timer, {"timers", Shape::Mapping, "The actor's timers."})),
    {"time_dilation", Shape::Number, "Scales the dt of the actor's ticks and its components'.",
     "CustomTimeDilation"},
    {"life_span", Shape::Time, "Destroys the actor after so long; 0 is never.", "InitialLifeSpan"},
    {"controller", Shape::Text, "The actor that possesses this one, and so ticks before it."},
    {"placed", Shape::Boolean, "If false, it exists only once an event spawns it."},
});

constexpr auto kComponentKeys = std::to_array<KeySpec>({
    kName,
    kTick,
    kExtraTicks,
    of(Section::Instances, {"instances", Shape::Mapping, "Makes the component an instanced mesh."}),
    {"kind", Shape::Kind, "An engine class, which brings its own ticks and dependencies."},
    {"attach_to", Shape::Text, "The component that this one is attached to, and so waits for.",
     "AttachParent"},
    {"tick_before_owner", Shape::Boolean,
     "Of a movement component: whether its actor waits for it.", "bTickBeforeOwner"},
    {"simulate_physics", Shape::Boolean,
     "Of a skeletal mesh: adds the tick :EndPhysics. Needs physics.", "bSimulatePhysics"},
    {"cloth", Shape::Boolean, "Of a skeletal mesh: adds the tick :Cloth."},
    {"post_physics_tick", Shape::Boolean,
     "Of a primitive: adds the tick :PostPhysics, as in early UE4."},
});

// An extra tick has all of these, and any other tick all but the first.
constexpr auto kExtraTickKeys = std::to_array<KeySpec>({
    kName,
    {"can_ever_tick", Shape::Boolean, "If false, it never ticks and cannot be enabled.",
     "bCanEverTick"},
    {"start_enabled", Shape::Boolean, "If false, it waits for enable_tick.",
     "bStartWithTickEnabled"},
    {"group", Shape::Group, "The earliest tick group it runs in.", "TickGroup"},
    {"end_group", Shape::Group, "The tick group by which it must have ended.", "EndTickGroup"},
    {"interval", Shape::Time, "The time between ticks; 0 or less is every frame.",
     "TickInterval,Tick Interval (secs)"},
    kWhenPaused,
    {"high_priority", Shape::Boolean, "Whether it goes ahead of others in its group.",
     "bHighPriority"},
    {"on_dedicated_server", Shape::Boolean, "If false, it never ticks on a dedicated server.",
     "bAllowTickOnDedicatedServer"},
    {"in_viewports", Shape::Boolean, "Whether it ticks under viewports_only.",
     "ShouldTickIfViewportsOnly"},
    list({"depends_on", Shape::Text, "The tick functions that it waits for.", "Prerequisites"}),
    {"stagger_frames", Shape::Whole,
     "Spreads the first ticks of a counted actor over so many frames."},
    kReads,
    kWrites,
});

constexpr auto kTimerKeys = std::to_array<KeySpec>({
    kName,
    required({"rate", Shape::Time, "The time between calls.", "InRate"}),
    {"loop", Shape::Boolean, "Whether it fires more than once.", "bLoop,InbLoop,Looping"},
    {"first_delay", Shape::Time, "The time to the first call; the rate unless given.",
     "InFirstDelay"},
    {"start", Shape::Boolean, "If false, it waits for start_timer."},
    kReads,
    kWrites,
});

constexpr auto kObjectKeys = std::to_array<KeySpec>({kName, kWhenPaused, kReads, kWrites});

constexpr auto kInstancesKeys = std::to_array<KeySpec>({
    {"count", Shape::Whole, "So many instances in a row, 100 apart."},
    kAt,
    of(Section::Grid, {"grid", Shape::Mapping, "Instances in a grid from the origin."}),
    {"removal", Shape::Removal, "How the game's code removes instances; by_id unless given."},
    {"hierarchical", Shape::Boolean,
     "A hierarchical mesh: RemoveInstance moves the last entry into the gap."},
    {"remove_at_swap", Shape::Boolean, "RemoveInstance moves the last entry into the gap.",
     "bSupportRemoveAtSwap"},
    {"dedupe", Shape::Boolean, "Drops each repeat of an index from a batch."},
    {"custom_data", Shape::Boolean, "Reports survivors that carry another's custom data."},
    {"sync_transform", Shape::Boolean,
     "If false, a swap moves what is drawn but not its collision."},
});

constexpr auto kGridKeys = std::to_array<KeySpec>({
    required(list({"size", Shape::Whole, "The instances along x, y and, if given, z."})),
    {"spacing", Shape::Number, "The distance between neighbours; 100 unless given."},
});

constexpr auto kEventKeys = std::to_array<KeySpec>({
    required({"do", Shape::Action, "What happens."}),
    {"frame", Shape::Whole, "The frame in which it happens, or first happens."},
    {"every", Shape::Whole, "Repeats it each so many frames."},
    {"until", Shape::Whole, "The last frame in which it may repeat."},
    list({"by", Shape::Text, "The ticks inside which it happens; without this, before the frame."}),
    list({"target", Shape::Text, "What it is done to."}),
    {"value", Shape::Scalar, "What a set_ action sets."},
    {"restart", Shape::Boolean, "Of set_interval: also restarts a running cooldown."},
    list({"depends_on", Shape::Text, "The prerequisites to add or remove.", "Prerequisites"}),
    {"count", Shape::Whole, "How many to spawn or to add."},
    list({"indices", Shape::Whole, "Selects these places in the array."}),
    list({"ids", Shape::Whole, "Selects these instances, as hits on their collision would."}),
    of(Section::Sphere,
       {"sphere", Shape::Mapping, "Selects the instances drawn inside or on a sphere."}),
    of(Section::Box, {"box", Shape::Mapping, "Selects the instances drawn inside or on a box."}),
    {"delay_frames", Shape::Whole, "Carries the removal out so many frames later."},
    {"immediate", Shape::Boolean,
     "Carries the removal out at once, and not at the end of the frame."},
    kAt,
});

constexpr auto kSphereKeys = std::to_array<KeySpec>({
    required({"center", Shape::Point, "The sphere's middle."}),
    required({"radius", Shape::Number, "The sphere's radius."}),
});

constexpr auto kBoxKeys = std::to_array<KeySpec>({
    required({"min", Shape::Point, "The corner with the least x, y and z."}),
    required({"max", Shape::Point, "The corner with the greatest x, y and z."}),
});

constexpr auto kExpectationKeys = std::to_array<KeySpec>({
    list({"order", Shape::Text, "These tick in this order, and the order is guaranteed."}),
    list({"tick", Shape::Text, "The ticks that the other keys speak of."}),
    list({"actors", Shape::Text, "The actors that alive speaks of."}),
    list({"mesh", Shape::Text, "The mesh whose final state the other keys give."}),
    {"frame", Shape::Whole, "The one frame to look at."},
    {"allow_luck", Shape::Boolean, "Accepts an order that is not guaranteed."},
    list({"frames", Shape::Whole, "It ticks on exactly these frames."}),
    {"count", Shape::Whole, "It ticks so many times in all."},
    list(of(Section::Range, {"never", Shape::MappingOrWhole, "It ticks on none of these frames."})),
    {"max_per_frame", Shape::Whole, "It ticks at most so often in one frame."},
    {"group", Shape::Step, "It ticks in this group or step.", "TickGroup"},
    {"dt", Shape::Time, "It ticks with this delta."},
    {"position", Shape::Whole, "Its place in the frame, from 1, or from the end if negative."},
    {"enabled", Shape::Boolean, "Whether its tick is enabled."},
    {"interval", Shape::Time, "The interval that it has.", "TickInterval"},
    {"alive", Shape::Whole, "So many of the actors are alive."},
    list({"survivors", Shape::Whole, "The ids still drawn, or how many."}),
    list({"hidden", Shape::Whole, "The ids scaled to zero, or how many."}),
    list({"wrongly_removed", Shape::Whole,
          "The ids removed though nothing meant them, or how many."}),
    list({"missed", Shape::Whole, "The ids meant to go that survive, or how many."}),
    list({"solid_not_drawn", Shape::Whole, "The ids that collide but are not drawn, or how many."}),
    list({"drawn_not_solid", Shape::Whole,
          "The ids that are drawn but do not collide, or how many."}),
    list({"wrong_custom_data", Shape::Whole,
          "The survivors with another's custom data, or how many."}),
});

constexpr auto kRangeKeys = std::to_array<KeySpec>({
    {"from", Shape::Whole, "The first frame; 1 unless given."},
    {"to", Shape::Whole, "The last frame; the end of the run unless given."},
});

constexpr auto kRecordKeys = std::to_array<KeySpec>({
    list({"ticks", Shape::Text, "Writes only the ticks that these match."}),
    list(of(Section::Range, {"frames", Shape::MappingOrWhole, "Writes only these frames."})),
    {"detail", Shape::Detail, "full; folded, which loses nothing; or digest, a hash of each list."},
});

constexpr auto kAllowanceKeys = std::to_array<KeySpec>({
    required({"code", Shape::LintCode, "The kind of finding to accept."}),
    list({"names", Shape::Text, "Accepts only a finding that involves each of these."}),
    {"reason", Shape::Text, "Free text: why it is meant."},
});

// The engine marks a flag with a leading b, which people leave out as often as not.
bool is_engine_name(const KeySpec& key, std::string_view folded) {
    return std::ranges::any_of(split(key.engine_names, ','), [&](std::string_view name) {
        return !name.empty() && (fold_word(name) == folded ||
                                 (name.starts_with('b') && fold_word(name.substr(1)) == folded));
    });
}

}  // namespace

std::span<const KeySpec> keys_of(Section section) {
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
