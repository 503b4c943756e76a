#include "sim/load/resolve/declare.hpp"

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/load/keys/actor_keys.hpp"
#include "sim/load/read/kinds.hpp"
#include "sim/load/read/read_actor.hpp"
#include "sim/load/read/read_lint_annotations.hpp"
#include "sim/load/resolve/link.hpp"
#include "sim/load/values/read_values.hpp"
#include "sim/model/limits.hpp"
#include "sim/model/spawning.hpp"

namespace ticksim {
namespace {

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
             LintAnnotationReader& annotations)
        : document_(document), scenario_(scenario), index_(index), annotations_(annotations) {}

    void declare_actors(const ActorTemplate& actor_template) {
        const std::uint64_t copies = actor_template.count.value_or(1);
        functions_.spend(copies * actor_template.parts.size(), actor_template.place);
        for (std::uint32_t number = 0; number < copies; ++number) {
            declare_actor(actor_template,
                          actor_template.count ? std::optional(number) : std::nullopt);
        }
    }

    ActorId declare_template(ActorTemplate& written) {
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
                fields.allow_only("name when_paused reads writes", "a camera manager");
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
                annotations_.add(ids.back(), accesses);
            }
        }
        return ids;
    }

private:
    void refuse_clash_with_spawned(const ActorTemplate& spawned) const {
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

    void declare_actor(const ActorTemplate& actor_template, std::optional<std::uint32_t> number) {
        ActorDeclaration actor = actor_template.actor;
        std::string name = actor_template.name;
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
        for (const ActorMember& part : actor_template.parts) {
            const ObjectId id = scenario_.ticks.next_id();
            ObjectDeclaration tick = part.declaration;
            tick.actor = scenario_.actors.next_id();
            tick.delay.owner = id_of_part(tick.delay.owner);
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
            annotations_.add(
                id, actor_template.parts[index_of(id) - index_of(actor.ticks.first)].accesses);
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
    LintAnnotationReader& annotations_;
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
    LintAnnotationReader annotations(document, scenario, resolver);
    Declarer declarer(document, scenario, index, annotations);
    Linker linker(scenario, resolver, document.diagnostics);
    const auto declare = [&](std::optional<ActorTemplate> actor_template) {
        if (actor_template) {
            const ActorId first = scenario.actors.next_id();
            declarer.declare_actors(*actor_template);
            linker.add(*actor_template, {first, scenario.actors.next_id()});
        }
    };
    std::optional<ActorTemplate> world = read_world_actor(top);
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
    annotations.finish();
}

}  // namespace ticksim
