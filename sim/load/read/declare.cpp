// Gives each thing that ticks its id and its name, and then its prerequisites.
#include <algorithm>
#include <array>
#include <set>
#include <vector>

#include "sim/base/text.hpp"
#include "sim/load/keys/key_table.hpp"
#include "sim/load/read/accesses.hpp"
#include "sim/load/read/actors.hpp"
#include "sim/load/read/references.hpp"
#include "sim/load/values/value.hpp"
#include "sim/model/declarations.hpp"
#include "sim/model/groups.hpp"
#include "sim/model/limits.hpp"
#include "sim/model/phrases.hpp"
#include "sim/model/spawning.hpp"

namespace ticksim {
namespace key_table {

// Cameras is a step too, but only a camera manager runs in it.
constexpr auto kTickableSteps = [] {
    Words<kObjectSteps.size() - 1> words{};
    std::size_t count = 0;
    for (const ObjectStep& row : kObjectSteps) {
        if (row.step != Step::Cameras) {
            words.at(count++) = word_for(row.step);
        }
    }
    return words;
}();

constexpr auto kObjectKeys = std::to_array<KeySpec>({
    kName,
    choice(kTickableSteps,
           only({Form::Tickable}, {"step", ValueShape::Word,
                                   "Of a tickable: the part of the frame in which it runs."})),
    kWhenPaused,
    kReads,
    kWrites,
});

}  // namespace key_table

constinit const Section Section::Object{"tickable or camera manager", key_table::kObjectKeys};

namespace {

// Turns written edges into prerequisite lists (T2), once all names are known.
class Linker {
public:
    Linker(Scenario& scenario, Resolver& resolver, Diagnostics& diagnostics)
        : scenario_(scenario), resolver_(resolver), diagnostics_(diagnostics) {}

    // Takes the template's edges. `actors` are its copies.
    void add(WrittenActor& written_actor, IdRange<ActorId> actors);
    void link();

private:
    struct WrittenList {
        IdRange<ActorId> actors;
        std::uint32_t part = 0;
        std::vector<WrittenEdge> edges;
    };

    // Of a prerequisite: the last tick function that listed it, and where in its list. With this,
    // a prerequisite that is listed twice is noticed without a search.
    struct LastListing {
        std::optional<ObjectId> dependant;
        std::optional<std::uint32_t> position;  // None if the edge was dropped.
    };

    void link(const WrittenList& list, ActorId actor);
    void note_parent(const WrittenList& list, ActorId actor, const Edge& edge, const Match& match);
    void stand_on(const Match& base, ObjectId movement, SourceOffset place);
    void refuse_edge_to_spawned(const Reference& reference, EdgeCause cause, ObjectId spawned);
    void add_edge(ObjectId dependant, const Edge& edge);

    Scenario& scenario_;
    Resolver& resolver_;
    Diagnostics& diagnostics_;
    std::vector<WrittenList> lists_;
    std::vector<Edge> edges_;  // Of the tick function that is being linked.
    LimitCounter all_edges_{limits::kEdges};
    std::set<SourceOffset> refused_;
    IdVector<ObjectId, LastListing> last_listings_;
};

ReferenceKind wanted_for(EdgeCause cause) {
    if (cause == EdgeCause::Controller) {
        return ReferenceKind::Actor;
    }
    return cause == EdgeCause::Attachment || cause == EdgeCause::Base ? ReferenceKind::Component
                                                                      : ReferenceKind::TickFunction;
}

void Linker::add(WrittenActor& written_actor, IdRange<ActorId> actors) {
    for (std::uint32_t part = 0; part < written_actor.parts.size(); ++part) {
        if (!written_actor.parts[part].edges.empty() && actors.first != actors.last) {
            lists_.push_back({actors, part, std::move(written_actor.parts[part].edges)});
        }
    }
}

void Linker::link() {
    last_listings_ = IdVector<ObjectId, LastListing>(scenario_.ticks.size());
    for (const WrittenList& list : lists_) {
        for (const ActorId actor : list.actors) {
            link(list, actor);
        }
    }
}

void Linker::link(const WrittenList& list, ActorId actor) {
    const auto dependant =
        id_at<ObjectId>(index_of(scenario_.actors[actor].ticks.first) + list.part);
    edges_.clear();
    for (const auto& [reference, cause] : list.edges) {
        const std::span<const Match> matches =
            resolver_.resolve(reference, wanted_for(cause), actor, dependant);
        all_edges_.spend(std::max<std::size_t>(matches.size(), 1), reference.place);
        for (const Match match : matches) {
            if (is_from_class(scenario_, match.id) && !match.is_own_part) {
                refuse_edge_to_spawned(reference, cause, match.id);
                break;
            }
            if (cause == EdgeCause::Base) {
                stand_on(match, dependant, reference.place);
                break;
            }
            note_parent(list, actor, {match.id, reference.place, cause}, match);
            const bool is_left_to_movement =
                cause == EdgeCause::Controller && list.part == 0 &&
                !waits_for_controller_itself(scenario_.actors[actor], edges_);
            if (!is_left_to_movement && !(match.by_pattern && match.id == dependant)) {
                add_edge(dependant, {match.id, reference.place, cause});
            }
        }
    }
    scenario_.ticks[dependant].prerequisites = scenario_.edges.add(edges_);
}

// Records an actor's controller or a component's parent. If a spawned class names it with `#`, the
// filter is recorded, and each copy picks its own when it is spawned.
void Linker::note_parent(const WrittenList& list, ActorId actor, const Edge& edge,
                         const Match& match) {
    const bool is_controller = edge.cause == EdgeCause::Controller;
    if (match.filter != CopyFilterId{}) {
        SpawnedClass& spawned = scenario_.spawned_classes[*scenario_.actors[actor].spawned_class];
        spawned.numbered_edges[edge.place] = match.filter;
        if (is_controller || edge.cause == EdgeCause::Attachment) {
            spawned.numbered_parents.push_back({is_controller ? 0 : list.part, match});
        }
    } else if (is_controller) {
        scenario_.actors[actor].controller = match.id;
    } else if (edge.cause == EdgeCause::Attachment) {
        scenario_.ticks[id_at<ObjectId>(index_of(scenario_.actors[actor].ticks.first) + list.part)]
            .attach_parent = match.id;
    }
}

// C9.
void Linker::stand_on(const Match& base, ObjectId movement, SourceOffset place) {
    if (base.filter != CopyFilterId{}) {
        diagnostics_.error(place, "the 'base' of a spawned class cannot have a '#'",
                           "use an event with 'do: set_base' in its BeginPlay");
        return;
    }
    scenario_.actors[*scenario_.ticks[movement].actor].base = base.id;
    const auto is_early_enough = [&](ObjectId component) {
        return is_early_enough_for(scenario_.ticks[component].settings,
                                   scenario_.ticks[movement].settings);
    };
    for (const ObjectId tick : ticks_of_base(scenario_, base.id, is_early_enough)) {
        all_edges_.spend(1, place);
        // Most parts of a platform never tick, which is worth no word.
        if (can_link(scenario_, movement, tick)) {
            add_edge(movement, {tick, place, EdgeCause::Base});
        }
    }
}

void Linker::refuse_edge_to_spawned(const Reference& reference, EdgeCause cause, ObjectId spawned) {
    Action instead = cause == EdgeCause::Attachment ? Action::Attach : Action::AddDependency;
    instead = cause == EdgeCause::Controller ? Action::Possess : instead;
    instead = cause == EdgeCause::Base ? Action::SetBase : instead;
    if (refused_.insert(reference.place).second) {
        diagnostics_.error(
            reference.place,
            fmt::format("{} matches {}, which is spawned from a class and does not exist yet",
                        in_quotes(reference.text), scenario_.names[spawned]),
            fmt::format("use an event with 'do: {}' once it is spawned, as in its BeginPlay",
                        word_for(instead)));
    }
}

void Linker::add_edge(ObjectId dependant, const Edge& edge) {
    LastListing& last = last_listings_[edge.prerequisite];
    if (last.dependant == dependant) {
        if (last.position && edge.cause != EdgeCause::Declared) {
            edges_[*last.position].is_also_hidden =
                edges_[*last.position].cause == EdgeCause::Declared;
        }
        return;
    }
    last = {dependant};
    if (can_link(scenario_, dependant, edge.prerequisite)) {
        last.position = static_cast<std::uint32_t>(edges_.size());
        edges_.push_back(edge);
        return;
    }
    scenario_.dropped_edges.push_back({dependant, edge});
}

Step read_tickable_step(const Fields& fields) {
    const std::optional<std::size_t> index = fields["step"].choice_among(key_table::kTickableSteps);
    const Step step =
        index ? *from_word<Step>(key_table::kTickableSteps.at(*index)) : Step::Tickables;
    const RunsInPause in_pause = find_object_step(step)->in_pause;
    const Value when_paused = fields["when_paused"];
    if (in_pause != RunsInPause::IfWhenPaused &&
        when_paused.boolean() == (in_pause == RunsInPause::Never)) {
        when_paused.document().findings.add(
            {FindingCode::SettingWithoutEffect, when_paused.key_place(),
             fmt::format("'when_paused' has no effect: {} {} runs in a pause", word_for(step),
                         in_pause == RunsInPause::Never ? "never" : "always")});
    }
    return step;
}

// Gives each thing in the scenario its id and its name, copy by copy.
class Declarer {
public:
    Declarer(const Document& document, Scenario& scenario, NameIndex& index,
             AccessReader& access_reader)
        : document_(document), scenario_(scenario), index_(index), access_reader_(access_reader) {}

    void declare_actors(const WrittenActor& written_actor) {
        const std::uint64_t copies = written_actor.count.value_or(1);
        functions_.spend(copies * written_actor.parts.size(), written_actor.place);
        for (std::uint32_t number = 0; number < copies; ++number) {
            declare_actor(written_actor,
                          written_actor.count ? std::optional(number) : std::nullopt);
        }
    }

    ActorId declare_template(WrittenActor& written) {
        refuse_clash_with_spawned(written);
        const ActorId id = scenario_.actors.next_id();
        written.actor.placed = false;
        written.actor.spawned_class =
            scenario_.spawned_classes.add({written.name, written.place, id});
        functions_.spend(written.parts.size(), written.place);
        declare_actor(written, 0);
        return id;
    }

    std::vector<ObjectId> declare_objects(const Value& list, ObjectKind kind) {
        std::vector<ObjectId> ids;
        for (const Value& item : list.items()) {
            const Fields fields(item, Section::Object);
            if (kind == ObjectKind::CameraManager) {
                fields.allow_only(key_table::Form::CameraManager, "a camera manager");
            }
            const ObjectDeclaration object{
                .kind = kind,
                .step = kind == ObjectKind::Tickable ? read_tickable_step(fields) : Step::Cameras,
                .place = fields["name"].place(),
                .settings = {.when_paused = fields["when_paused"].boolean().value_or(false)}};
            const std::vector<WrittenAccess> accesses = read_accesses(fields);
            if (const auto name = read_name(fields["name"])) {
                functions_.spend(1, object.place);
                ids.push_back(declare(std::string(*name), object));
                access_reader_.add(ids.back(), accesses);
            }
        }
        return ids;
    }

private:
    void refuse_clash_with_spawned(const WrittenActor& spawned) const {
        for (const ActorDeclaration& actor : scenario_.actors) {
            const ObjectId other = actor.ticks.first;
            if (number_in_spawned_name(scenario_.names[other], spawned.name)) {
                throw ScenarioError(
                    spawned.place,
                    fmt::format("these actors would be called {0}_0, {0}_1 and so on, which "
                                "clashes with {1} ({2})",
                                spawned.name, scenario_.names[other],
                                scenario_.source.describe_line(scenario_.ticks[other].place)),
                    "give the spawn another 'name'");
            }
        }
    }

    void declare_actor(const WrittenActor& written_actor, std::optional<std::uint32_t> number) {
        ActorDeclaration actor = written_actor.actor;
        std::string name = written_actor.name;
        if (number) {
            name += actor.spawned_class ? "_*" : fmt::format("_{}", *number);
        }
        actor.number = number;
        actor.ticks.first = scenario_.ticks.next_id();
        const auto id_of_part = [first = actor.ticks.first](ObjectId part) {
            return id_at<ObjectId>(index_of(first) + index_of(part));
        };
        if (actor.pawn_movement) {
            actor.pawn_movement = id_of_part(*actor.pawn_movement);
        }
        for (const WrittenPart& part : written_actor.parts) {
            const ObjectId id = scenario_.ticks.next_id();
            ObjectDeclaration tick = part.declaration;
            tick.actor = scenario_.actors.next_id();
            tick.delay.owner = id_of_part(tick.delay.owner);
            if (!part.object_name.empty()) {
                tick.object_name = scenario_.object_names.add(std::string(part.object_name));
            }
            if (part.mesh) {
                instances_.spend(instance_count(part.mesh->placement), part.mesh->place);
                tick.mesh = scenario_.meshes.add(*part.mesh);
                scenario_.meshes[*tick.mesh].component = id;
            }
            if (tick.stagger_frames > 0 && !number) {
                tick.stagger_frames = 0;
                document_.findings.add(
                    {FindingCode::SettingWithoutEffect,
                     tick.place,
                     "'stagger_frames' has no effect here",
                     "it spreads the copies of an actor with a 'count', or of a spawned class",
                     {id}});
            }
            declare(name + part.suffix, tick);
            if (is_tick_function(tick.kind) && !part.suffix.starts_with('.')) {
                actor.own_ticks_end = scenario_.ticks.next_id();
            }
        }
        actor.ticks.last = scenario_.ticks.next_id();
        scenario_.actors.add(actor);
        for (const ObjectId id : actor.ticks) {
            access_reader_.add(
                id, written_actor.parts[index_of(id) - index_of(actor.ticks.first)].accesses);
        }
    }

    ObjectId declare(std::string name, const ObjectDeclaration& tick) {
        name_bytes_.spend(name.size(), tick.place);
        scenario_.names.add(std::move(name));
        const ObjectId id = scenario_.ticks.add(tick);
        const std::optional<ObjectId> earlier = index_.add(id);
        // The parts of a repeated actor are all repeats too, and say nothing new.
        const bool owner_clashed = tick.actor && tick.actor == clashing_actor_;
        if (earlier && !owner_clashed && clashes_.insert(tick.place).second) {
            report_clash(id, *earlier);
        }
        if (earlier && tick.kind == ObjectKind::Actor) {
            clashing_actor_ = tick.actor;
        }
        return id;
    }

    void report_clash(ObjectId id, ObjectId earlier) const {
        const std::string& name = scenario_.names[id];
        const std::string& other = scenario_.names[earlier];
        document_.error(scenario_.ticks[id].place,
                        fmt::format("the name {} is taken by {}", in_quotes(name),
                                    scenario_.source.describe_line(scenario_.ticks[earlier].place)),
                        name == other
                            ? "rename one of the two"
                            : fmt::format("as in the engine, letter case does not tell it from {}",
                                          in_quotes(other)));
    }

    const Document& document_;
    Scenario& scenario_;
    NameIndex& index_;
    AccessReader& access_reader_;
    std::set<SourceOffset> clashes_;
    std::optional<ActorId> clashing_actor_;
    LimitCounter functions_{limits::kTickFunctions};
    LimitCounter instances_{limits::kInstances};
    LimitCounter name_bytes_{limits::kAllNameBytes};
};

}  // namespace

void declare_everything(const Fields& top, Scenario& scenario, NameIndex& index,
                        Resolver& resolver) {
    const Document& document = top["actors"].document();
    AccessReader access_reader(document, scenario, resolver);
    Declarer declarer(document, scenario, index, access_reader);
    Linker linker(scenario, resolver, document.diagnostics);
    const auto declare = [&](std::optional<WrittenActor> written_actor) {
        if (written_actor) {
            const ActorId first = scenario.actors.next_id();
            declarer.declare_actors(*written_actor);
            linker.add(*written_actor, {first, scenario.actors.next_id()});
        }
    };
    std::optional<WrittenActor> world = read_world_actor(top);
    const ActorContext context{scenario.engine, world.has_value()};
    for (const Value& actor : top["actors"].items()) {
        declare(read_actor(actor, context));
    }
    for (const ClassToSpawn& spawned : document.spawned_classes) {
        if (auto written = read_actor(Value(document, "class", spawned.actor.place, &spawned.actor),
                                      context)) {
            const ActorId id = declarer.declare_template(*written);
            linker.add(*written, {id, scenario.actors.next_id()});
        }
    }
    declare(std::move(world));
    scenario.tickables = declarer.declare_objects(top["tickables"], ObjectKind::Tickable);
    scenario.camera_managers =
        declarer.declare_objects(top["camera_managers"], ObjectKind::CameraManager);
    linker.link();
    access_reader.finish();
}

}  // namespace ticksim
