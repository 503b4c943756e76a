#include <yaml-cpp/yaml.h>
#include <limits>
#include <map>

#include "tests/properties/plain/level.hpp"

namespace plain {
namespace {

using YAML::Node;

constexpr int kNever = std::numeric_limits<int>::max() - 1;

// A null node if the key is not there.
Node child(const Node& mapping, const char* key) {
    if (!mapping.IsMap()) {
        return {};
    }
    if (mapping[key]) {
        return mapping[key];
    }
    return mapping["<<"] && mapping["<<"][key] ? mapping["<<"][key] : Node();
}

bool has(const Node& mapping, const char* key) { return !child(mapping, key).IsNull(); }

template <class T>
T get(const Node& mapping, const char* key, const T& otherwise) {
    return has(mapping, key) ? child(mapping, key).as<T>() : otherwise;
}

std::string get_text(const Node& mapping, const char* key) {
    return get<std::string>(mapping, key, "");
}

// T1: a number is read as a double, and then narrowed.
float get_float(const Node& mapping, const char* key, float otherwise) {
    return static_cast<float>(get<double>(mapping, key, otherwise));
}

Step get_step(const Node& mapping, const char* key, Step otherwise) {
    return step_named(get(mapping, key, name_of(otherwise)));
}

std::vector<Node> get_list(const Node& mapping, const char* key) {
    const Node value = child(mapping, key);
    if (value.IsSequence()) {
        return {value.begin(), value.end()};
    }
    return value.IsNull() ? std::vector<Node>{} : std::vector{value};
}

std::vector<std::string> get_texts(const Node& mapping, const char* key) {
    std::vector<std::string> texts;
    for (const Node& item : get_list(mapping, key)) {
        texts.push_back(item.as<std::string>());
    }
    return texts;
}

bool is_movement(const Part& part) { return part.kind.ends_with("movement"); }

Event read_event(const Node& node) {
    Event event{.action = get_text(node, "do"),
                .from = get(node, "frame", 1),
                .every = get(node, "every", 1),
                .by = get_texts(node, "by"),
                .targets = get_texts(node, "target"),
                .value = get_text(node, "value"),
                .restart = get(node, "restart", false),
                .reverse = get(node, "reverse", false),
                .count = get(node, "count", kNever)};
    const bool repeats = has(node, "every") || !has(node, "frame");
    event.until = repeats ? get(node, "until", kNever) : event.from;
    for (const char* key : {"depends_on", "parent", "controller", "base"}) {
        if (has(node, key)) {
            event.others = get_texts(node, key);
        }
    }
    return event;
}

class Reader {
public:
    explicit Reader(const Node& root) {
        read_settings(root);
        for (const Node& actor : get_list(root, "actors")) {
            for (int number = 0; number < get(actor, "count", 1); ++number) {
                read_actor(actor, number);
            }
        }
        add_physics(root);
        for (const Node& tickable : get_list(root, "tickables")) {
            add_tickable(tickable, get_step(tickable, "step", Tickables));
        }
        for (const Node& camera : get_list(root, "camera_managers")) {
            add_tickable(camera, Cameras);
        }
        add_declared_edges();
        for (Id id = 0; id < level_.parts.size(); ++id) {
            if (part(id).role == Role::Actor) {
                add_hidden_edges(id);
            }
        }
        for (const Node& event : get_list(root, "events")) {
            level_.events.push_back(read_event(event));
        }
    }

    const Level& level() const { return level_; }

private:
    Part& part(Id id) { return level_.parts[id]; }

    Id add(const Part& added) {
        level_.parts.push_back(added);
        return level_.parts.size() - 1;
    }

    Id add_actor(const std::string& name) {
        const Id id = level_.parts.size();
        return add({.name = name, .actor = id, .owner = id});
    }

    Id add_to(Id owner, Role role, const std::string& name) {
        return add({.name = part(owner).name + (role == Role::Component ? "." : ":") + name,
                    .role = role,
                    .actor = part(owner).actor,
                    .owner = owner});
    }

    Id add_hidden_tick(Id owner, const std::string& name, Step group,
                       const std::vector<std::string>& prerequisites) {
        const Id id = add_to(owner, Role::ExtraTick, name);
        part(id).can_ever_tick = true;
        part(id).group = group;
        depends_on_[id] = prerequisites;
        return id;
    }

    void add_tickable(const Node& node, Step step) {
        add({.name = get_text(node, "name"),
             .role = Role::Tickable,
             .when_paused = get(node, "when_paused", false),
             .group = step});
    }

    void read_settings(const Node& root) {
        if (const std::string engine = get_text(root, "engine"); !engine.empty()) {
            level_.engine = {std::stoi(engine), std::stoi(engine.substr(engine.find('.') + 1))};
        }
        level_.frames = get(root, "frames", 0);
        for (const Node& delta : get_list(root, "delta")) {
            level_.raw_deltas.push_back(static_cast<float>(delta.as<double>()));
        }
        if (level_.raw_deltas.empty()) {
            level_.raw_deltas = {static_cast<float>(1 / get(root, "fps", 60.0))};
        }
        level_.dilation = get_float(root, "time_dilation", 1);
        for (const Node& pause : get_list(root, "pauses")) {
            level_.pauses.emplace_back(get(pause, "from", 1), get(pause, "to", kNever));
        }
        level_.intervals_run_in_pauses = get_text(root, "paused_intervals") == "run";
        level_.dedicated_server = get(root, "dedicated_server", false);
        level_.viewports_only = get(root, "viewports_only", false);
    }

    void read_tick(Id id, const Node& node) {
        Part& tick = part(id);
        if (node.IsScalar()) {
            tick.can_ever_tick = node.as<bool>();
        }
        if (!node.IsMap()) {
            return;
        }
        tick.can_ever_tick = get(node, "can_ever_tick", true);
        tick.start_enabled = get(node, "start_enabled", tick.start_enabled);
        tick.when_paused = get(node, "when_paused", false);
        tick.high_priority = get(node, "high_priority", false);
        tick.on_dedicated_server = get(node, "on_dedicated_server", true);
        tick.in_viewports = get(node, "in_viewports", false);
        tick.group = get_step(node, "group", tick.group);
        tick.end_group = get_step(node, "end_group", tick.end_group);
        tick.interval = get_float(node, "interval", 0);
        const Id actor = tick.actor.value();
        if (has(node, "stagger_frames") && has(nodes_[actor], "count")) {
            tick.stagger_frames = get(node, "stagger_frames", 1);
        }
        depends_on_[id] = get_texts(node, "depends_on");
    }

    // What an actor and a component can both declare.
    void read_members(Id owner, const Node& node) {
        for (const Node& extra : get_list(node, "extra_ticks")) {
            read_tick(add_to(owner, Role::ExtraTick, get_text(extra, "name")), extra);
        }
        for (const Node& item : get_list(node, "timers")) {
            Part& timer = part(add_to(owner, Role::Timer, get_text(item, "name")));
            timer.seconds = get_float(item, "rate", 0);
            const float first_delay = get_float(item, "first_delay", -1);
            timer.first_delay = first_delay < 0 ? timer.seconds : first_delay;
            timer.loop = get(item, "loop", false);
            timer.next_tick = get(item, "next_tick", false);
            timer.starts = get(item, "start", !timer.next_tick);
            timer.max_once_per_frame = get(item, "max_once_per_frame", false);
        }
        for (const Node& item : get_list(node, "delays")) {
            Part& delay = part(add_to(owner, Role::Delay, get_text(item, "name")));
            delay.seconds = get_float(item, "duration", 0);
            delay.retriggerable = get(item, "retriggerable", false);
        }
    }

    void read_actor(const Node& node, int number) {
        const Id id = add_actor(get_text(node, "name") +
                                (has(node, "count") ? "_" + std::to_string(number) : ""));
        nodes_.emplace(id, node);
        part(id).number = number;
        part(id).placed = get(node, "placed", true);
        part(id).dilation = get_float(node, "time_dilation", 1);
        part(id).life_span = get_float(node, "life_span", 0);
        read_tick(id, child(node, "tick"));
        read_members(id, node);
        for (const Node& component : get_list(node, "components")) {
            read_component(id, component);
        }
        for (const std::string name : {"BeginPlay", "EndPlay"}) {
            if (level_.find("self:" + name, id).empty()) {
                add_to(id, Role::PlayEvent, name);
            }
        }
    }

    // T10 and C3.
    void read_component(Id actor, const Node& node) {
        const Id id = add_to(actor, Role::Component, get_text(node, "name"));
        nodes_.emplace(id, node);
        if (has(node, "timeline")) {
            read_timeline(id, node);
            return;
        }
        Part& component = part(id);
        component.kind = get_text(node, "kind");
        const bool is_mesh = component.kind == "skeletal_mesh";
        const bool kind_ticks = is_mesh || is_movement(component);
        component.can_ever_tick = kind_ticks;
        component.group = kind_ticks ? PrePhysics : DuringPhysics;
        if (is_mesh && !get(node, "simulate_physics", false)) {
            component.end_group = PostPhysics;
        }
        read_tick(id, child(node, "tick"));
        component.active = get(node, "auto_activate", kind_ticks);
        component.simulates_physics = get(node, "simulate_physics", false);
        if (component.active || is_movement(component)) {
            component.start_enabled = component.active;
        }
        add_hidden_ticks(id, node);
        read_members(id, node);
    }

    // C8.
    void read_timeline(Id id, const Node& node) {
        const Id finished = add_to(id, Role::Finished, "Finished");
        const Node settings = child(node, "timeline");
        Part& timeline = part(id);
        timeline.finished = finished;
        timeline.seconds = get_float(settings, "length", 0);
        timeline.loop = get(settings, "loop", false);
        timeline.ignores_dilation = get(settings, "ignore_time_dilation", false);
        timeline.playing = timeline.active = timeline.start_enabled =
            get(settings, "autoplay", false);
        timeline.can_ever_tick = true;
        read_tick(id, child(node, "tick"));
        timeline.start_enabled = timeline.start_enabled || get(node, "auto_activate", false);
        read_members(id, node);
    }

    void add_hidden_ticks(Id id, const Node& node) {
        const std::string name = part(id).name;
        if (part(id).kind == "character_movement") {
            part(add_hidden_tick(id, "PostPhysics", PostPhysics, {name})).start_enabled = false;
        }
        if (get(node, "post_physics_tick", false)) {
            add_hidden_tick(id, "PostPhysics", PostPhysics, {name});
        }
        std::vector<std::string> before_cloth{name};
        if (get(node, "simulate_physics", false)) {
            const Id end_physics =
                add_hidden_tick(id, "EndPhysics", EndPhysics, {"World:EndPhysics"});
            part(end_physics).mesh = id;
            before_cloth.push_back(name + ":EndPhysics");
        }
        if (get(node, "cloth", false)) {
            Part& cloth = part(add_hidden_tick(id, "Cloth", PrePhysics, before_cloth));
            cloth.end_group = PostPhysics;
            cloth.on_dedicated_server = false;
            cloth.mesh = id;
            part(id).cloth = level_.parts.size() - 1;
        }
    }

    void add_physics(const Node& root) {
        if (!get(root, "physics", false)) {
            return;
        }
        const Id world = add_actor("World");
        add_hidden_tick(world, "StartPhysics", StartPhysics, {});
        add_hidden_tick(world, "EndPhysics", EndPhysics, {"World:StartPhysics"});
        if (get(root, "async_scene", false)) {
            add_hidden_tick(world, "StartAsyncSimulation", EndPhysics, {"World:EndPhysics"});
        }
    }

    void add_declared_edges() {
        for (const auto& [id, references] : depends_on_) {
            for (const std::string& reference : references) {
                for (const Id other : level_.find_prerequisites(id, reference, part(id).actor)) {
                    level_.add_prerequisite(id, other);
                }
            }
        }
    }

    // T10, one pass for each row of its table.
    void add_hidden_edges(Id actor) {
        const std::vector<Id> components = level_.find("self.*", actor);
        const auto named_by = [&](Id component, const char* key) {
            return level_.find_sibling_first(get_text(nodes_[component], key), actor, actor);
        };
        const auto first_of_kind = [&](const char* kind) -> std::optional<Id> {
            for (const Id id : components) {
                if (part(id).kind == kind) {
                    return id;
                }
            }
            return std::nullopt;
        };
        for (const Id id : components) {
            if (has(nodes_[id], "attach_to")) {
                level_.attach(id, named_by(id, "attach_to"));
            }
        }
        for (const Id id : components) {
            if (is_movement(part(id)) && get(nodes_[id], "tick_before_owner", true)) {
                level_.add_prerequisite(actor, id);
            }
            if (has(nodes_[id], "moves")) {
                level_.add_prerequisite(named_by(id, "moves"), id);
            }
        }
        const std::optional<Id> mesh = first_of_kind("skeletal_mesh");
        for (const Id id : components) {
            if (mesh && part(id).kind == "character_movement") {
                level_.add_prerequisite(*mesh, id);
            }
        }
        const std::optional<Id> character_movement = first_of_kind("character_movement");
        part(actor).pawn_movement =
            character_movement ? character_movement : first_of_kind("movement");
        if (has(nodes_[actor], "controller")) {
            level_.possess(actor, level_.find(get_text(nodes_[actor], "controller"), actor).at(0));
        }
        if (has(nodes_[actor], "base")) {
            level_.set_base(actor, level_.find(get_text(nodes_[actor], "base"), actor).at(0));
        }
    }

    Level level_;
    std::map<Id, Node> nodes_;  // Of actors and components.
    std::map<Id, std::vector<std::string>> depends_on_;
};

}  // namespace

Level read_level(const std::string& yaml) { return Reader(YAML::Load(yaml)).level(); }

}  // namespace plain
