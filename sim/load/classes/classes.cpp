#include "sim/load/classes/classes.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"
#include "sim/load/read/events.hpp"
#include "sim/model/spawning.hpp"

namespace ticksim {
namespace {

class ClassExpander {
public:
    explicit ClassExpander(const Fields& top)
        : document_(top["classes"].document()), classes_(top), merger_(document_, classes_) {}

    void expand_actors(Fields& top) {
        const Value list = top["actors"];
        const std::vector<Value> actors = list.items();
        if (std::ranges::none_of(actors, uses_classes)) {
            return;
        }
        std::vector<YamlNode> plain;
        plain.reserve(actors.size());
        for (const Value& actor : actors) {
            plain.push_back(uses_classes(actor) ? expand(actor, actor.under("count") ? "_0" : "")
                                                : actor.node());
        }
        const YamlNode expanded =
            document_.tree.make_parent(YamlNode::Kind::List, plain, list.place());
        top.replace("actors", Value(document_, "actors", list.key_place(), &expanded));
    }

    // A spawned actor's own events may spawn other classes, so the list grows as it is walked.
    void expand_spawned_classes(const Value& own_events) {
        std::size_t next = 0;
        const auto expand_those_of_classes = [&] {
            for (; next < class_events_.size(); ++next) {
                const std::vector<Value> events = class_events_[next].events;
                add_spawned_classes(events);
            }
        };
        expand_those_of_classes();
        add_spawned_classes(own_events.items());
        expand_those_of_classes();
    }

    ExpandedClasses finish() {
        merger_.check_unused_classes();
        ExpandedClasses result{std::move(class_events_), std::move(unresolved_)};
        for (const ClassDefinition& definition : classes_.own_classes()) {
            result.own_names.push_back(definition.name);
        }
        return result;
    }

private:
    YamlNode expand(const Value& actor, std::string_view suffix_of_first) {
        ClassMerger::Merged merged = merger_.merge_actor(actor);
        const Value name = actor.under("name");
        if (!name) {
            return merged.actor;
        }
        const std::string first = fmt::format("{}{}", name.node().text(), suffix_of_first);
        if (!merged.events.empty()) {
            class_events_.push_back({first, std::move(merged.events)});
        }
        for (const ClassDefinition* definition : merged.classes) {
            if (!definition->builtin_kind) {
                note_unresolved(*definition, first);
            }
        }
        return merged.actor;
    }

    void note_unresolved(const ClassDefinition& definition, const std::string& first_actor) {
        const auto [entry, is_new] =
            unresolved_.try_emplace(definition.place, UnresolvedClass{definition.name});
        if (is_new) {
            const Value body(document_, "class", definition.place,
                             &document_.tree.keep(definition.body));
            for (const std::string_view key : {"unresolved", "assumed"}) {
                if (!body.under(key).items().empty()) {
                    entry->second.lists.push_back(body.under(key));
                }
            }
        }
        if (!entry->second.lists.empty()) {
            entry->second.first_actors.push_back(first_actor);
        }
    }

    void add_spawned_classes(const std::vector<Value>& events) {
        for (const Value& event : events) {
            const Value class_name = event.under("class");
            if (!class_name) {
                continue;
            }
            const Value name = event.under("name") ? event.under("name") : class_name;
            const ClassDefinition* definition = classes_.find_quietly(class_name);
            const auto [entry, is_new] =
                stems_.try_emplace(ascii_lower(name.node().text()), definition);
            if (is_new || definition == nullptr) {
                add_spawned_class(name, class_name);
            } else if (entry->second != definition && entry->second != nullptr) {
                name.error(
                    fmt::format("another event gives the name {} to actors of the class {}",
                                in_quotes(name.node().text()), in_quotes(entry->second->name)),
                    "give one of the two another 'name'");
            }
        }
    }

    void add_spawned_class(const Value& name, const Value& class_name) {
        YamlTree& tree = document_.tree;
        const std::array children{tree.make_scalar("name", name.key_place()), name.node(),
                                  tree.make_scalar("class", class_name.key_place()),
                                  class_name.node()};
        const YamlNode& actor =
            tree.keep(tree.make_parent(YamlNode::Kind::Mapping, children, class_name.place()));
        document_.spawned_classes.push_back(
            {std::string(name.node().text()),
             expand(Value(document_, "class", actor.place, &actor), "_*")});
    }

    const Document& document_;
    ClassTable classes_;
    ClassMerger merger_;
    std::vector<ClassEvents> class_events_;
    std::map<SourceOffset, UnresolvedClass> unresolved_;
    std::map<std::string, const ClassDefinition*> stems_;  // In lower case.
};

// The copies that one declaration made, given the first. The next declaration's numbers start again
// from 0 or are absent. A template stands alone.
IdRange<ActorId> copies_from(ActorId first, const Scenario& scenario) {
    const auto number_of = [&](std::size_t index) {
        return scenario.actors[id_at<ActorId>(index)].number;
    };
    std::size_t end = index_of(first) + 1;
    while (!is_template(scenario, first) && end < scenario.actors.size() &&
           !scenario.actors[id_at<ActorId>(end)].spawned_class && number_of(end - 1) &&
           number_of(end) > number_of(end - 1)) {
        ++end;
    }
    return {first, id_at<ActorId>(end)};
}

// Such an event already knows its actor from the tick that it happens in, so one serves all copies.
bool happens_only_in_own_ticks(const Value& event) {
    const std::vector<Value> triggers = event.under("by").items();
    return !triggers.empty() && std::ranges::all_of(triggers, [](const Value& trigger) {
        return starts_with_self(trigger.node().text());
    });
}

// Holds the events of classes to the limits, which one call of read_events() cannot do.
class ClassEventReader {
public:
    ClassEventReader(Scenario& scenario, Resolver& resolver)
        : scenario_(scenario), resolver_(resolver) {}

    void read(const std::vector<Value>& events, IdRange<ActorId> actors) {
        std::vector<Value> per_actor;
        for (const Value& event : events) {
            const bool is_shared = happens_only_in_own_ticks(event);
            const std::uint64_t copies =
                is_shared ? 1 : index_of(actors.last) - index_of(actors.first);
            events_.spend(copies, event.place());
            values_.spend(copies * count_values(event.node()), event.place());
            if (!is_shared) {
                per_actor.push_back(event);
            }
        }
        // Actor by actor, and each actor's in the order written.
        for (const ActorId actor : actors) {
            for (const Value& event : actor == actors.first ? events : per_actor) {
                const bool is_shared = actor == actors.first && happens_only_in_own_ticks(event);
                resolver_.set_class_actors(is_shared ? actors : IdRange<ActorId>{});
                resolver_.set_class_actor(is_shared ? std::nullopt : std::optional(actor));
                read_one(event, scenario_.actors[actor].spawned_class);
            }
        }
        resolver_.set_class_actors({});
        resolver_.set_class_actor(std::nullopt);
    }

private:
    void read_one(const Value& event, std::optional<SpawnedClassId> spawned) {
        if (!event.is(YamlNode::Kind::Mapping)) {
            event.refuse("a mapping of keys to values", "write it as in {by: self, do: ...}");
            return;
        }
        const EventId first = scenario_.events.next_id();
        read_events(event, scenario_, resolver_);
        for (const EventId id : IdRange<EventId>{first, scenario_.events.next_id()}) {
            scenario_.events[id].is_of_class = true;
            scenario_.events[id].of_spawned_class = spawned;
            for (const Binding& binding : scenario_.events[id].bindings) {
                edges_.spend(std::uint64_t{binding.targets.count} * binding.depends_on.count,
                             event.place());
            }
        }
    }

    Scenario& scenario_;
    Resolver& resolver_;
    LimitCounter events_{limits::kEvents};
    LimitCounter values_{limits::kClassValues};
    LimitCounter edges_{limits::kEdges};
};

}  // namespace

ExpandedClasses expand_classes(Fields& top) {
    ClassExpander expander(top);
    expander.expand_actors(top);
    expander.expand_spawned_classes(top["events"]);
    return expander.finish();
}

void report_unresolved_code(const std::map<SourceOffset, UnresolvedClass>& classes,
                            const NameIndex& index) {
    for (const auto& [place, unresolved] : classes) {
        std::vector<ObjectId> actors;
        for (const std::string& name : unresolved.first_actors) {
            if (const std::optional<ObjectId> actor = index.find(name)) {
                actors.push_back(*actor);
            }
        }
        std::vector<std::string> lines;
        for (const Value& list : unresolved.lists) {
            for (const Value& item : list.items()) {
                const Fields note(item, Section::ScanNote);
                const std::string line = printable(note["at"].text().value_or(""));
                if (lines.empty() || lines.back() != line) {
                    lines.push_back(line);
                }
            }
        }
        if (!actors.empty()) {
            unresolved.lists.front().document().findings.add(
                {FindingCode::UnresolvedCode, unresolved.lists.front().key_place(),
                 fmt::format("{} may tick otherwise in the game: scan could not resolve {}",
                             unresolved.name, listed(lines, 12)),
                 "model what matters in a class that extends it, or with events; then 'allow' this",
                 actors});
        }
    }
}

void read_class_events(const std::vector<ClassEvents>& all, const NameIndex& index,
                       Scenario& scenario, Resolver& resolver) {
    ClassEventReader reader(scenario, resolver);
    for (const ClassEvents& declaration : all) {
        // There is none if its `count` is 0, or its name was refused.
        const std::optional<ObjectId> first = index.find(declaration.first_actor);
        if (first && scenario.ticks[*first].kind == ObjectKind::Actor) {
            reader.read(declaration.events, copies_from(*scenario.ticks[*first].actor, scenario));
        }
    }
}

}  // namespace ticksim
