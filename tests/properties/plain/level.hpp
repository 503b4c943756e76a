#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace plain {

using Id = std::size_t;  // A position in Level::parts.

// The steps of a frame, in their order (T5).
enum Step {
    NetReceive,
    PreActorTick,
    PrePhysics,
    StartPhysics,
    DuringPhysics,
    EndPhysics,
    PostPhysics,
    Latent,
    Timers,
    Tickables,
    Cameras,
    PostUpdateWork,
    LastDemotable,
    NewlySpawned,
    PostActorTick,
    NetSend,
    Engine,
};

std::string name_of(Step step);
Step step_named(const std::string& name);

enum class Role { Actor, Component, ExtraTick, Timer, Delay, Finished, Tickable, PlayEvent };

// Anything that has a name in a scenario. The run changes these values in place.
struct Part {
    std::string name;
    Role role = Role::Actor;
    std::optional<Id> actor;  // A tickable has none.
    Id owner = 0;             // The actor or component that declares it.

    // A tick function, or a tickable.
    bool can_ever_tick = false;
    bool start_enabled = true;
    bool when_paused = false;
    bool high_priority = false;
    bool on_dedicated_server = true;
    bool in_viewports = false;
    Step group = PrePhysics;
    Step end_group = PrePhysics;
    float interval = 0;
    int stagger_frames = 0;
    int staggered_to_frame = 0;  // Known once its actor begins play.
    std::vector<Id> prerequisites;

    // An actor.
    bool placed = true;
    int number = 0;  // In its `count`.
    float dilation = 1;
    float life_span = 0;
    std::optional<Id> controller;
    std::optional<Id> pawn_movement;
    std::optional<Id> base;

    // A component.
    std::string kind;
    bool active = false;
    std::optional<Id> parent;
    bool simulates_physics = false;
    std::optional<Id> cloth;
    std::optional<Id> mesh;  // Of a skeletal mesh's hidden tick.

    // A Timeline. It has `seconds` and `loop` too.
    std::optional<Id> finished;
    bool ignores_dilation = false;
    bool playing = false;
    bool reversed = false;
    float position = 0;

    // A timer or a delay.
    float seconds = 0;  // Its rate or its duration.
    float first_delay = 0;
    bool loop = false;
    bool starts = false;
    bool next_tick = false;
    bool max_once_per_frame = false;
    bool retriggerable = false;
};

struct Event {
    std::string action;
    int from = 1;
    int until = 0;
    int every = 1;
    std::vector<std::string> by;
    std::vector<std::string> targets;
    std::vector<std::string> others;  // Its `depends_on`, `parent`, `controller` or `base`.
    std::string value;
    bool restart = false;
    bool reverse = false;
    int count = 0;
};

struct Level {
    std::pair<int, int> engine{5, 8};
    int frames = 0;
    std::vector<float> raw_deltas;
    float dilation = 1;
    std::vector<std::pair<int, int>> pauses;
    bool intervals_run_in_pauses = false;
    bool dedicated_server = false;
    bool viewports_only = false;
    std::vector<Part> parts;
    std::vector<Event> events;

    // What a name or a pattern stands for, in declaration order. `self` is the actor that `self`
    // and `#` refer to.
    std::vector<Id> find(std::string reference, std::optional<Id> self) const;

    // As find(), for a reference that may be the name of one of the actor's components.
    Id find_sibling_first(const std::string& reference, Id actor, std::optional<Id> self) const;

    // The tick functions that `function` gets as prerequisites from one `depends_on` reference.
    std::vector<Id> find_prerequisites(Id function, const std::string& reference,
                                       std::optional<Id> self) const;

    bool is_tick_function(Id id) const { return parts[id].role <= Role::ExtraTick; }

    void add_prerequisite(Id function, Id prerequisite);
    void remove_prerequisite(Id function, Id prerequisite);
    void attach(Id component, std::optional<Id> parent);
    void possess(Id pawn, std::optional<Id> controller);
    void set_base(Id actor, std::optional<Id> base);
};

Level read_level(const std::string& yaml);

}  // namespace plain
