#include "sim/game/cpp/class_builder.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "sim/base/text.hpp"
#include "sim/game/logs/engine_name.hpp"

namespace ticksim::scan {
namespace {

ObjectRef own_object(std::size_t index) { return {ObjectRef::Kind::Own, index}; }

// What an object has where nothing is written on it. Empty if it has none.
std::string default_of(const ObjectState& object, Setting setting) {
    const ObjectState& of_class = object.type != nullptr ? object.type->objects.front() : object;
    if (object.type != nullptr && of_class.written.contains(setting)) {
        return of_class.written.at(setting);
    }
    const auto found = of_class.engine_values->find(setting);
    return found == of_class.engine_values->end() ? "" : found->second;
}

// The change that has the last word on each setting of an object. A component's own hooks run
// before the same hook of its actor, and so may undo what the actor's constructor did.
std::map<Setting, const ClassChange*> last_changes(const ObjectState& object,
                                                   std::span<const ClassChange* const> changes) {
    std::map<Setting, const ClassChange*> last;
    for (const ClassChange* change : changes) {
        last[*change->setting] = change;
    }
    for (const ClassChange& change : object.type != nullptr ? std::span(object.type->changes)
                                                            : std::span<const ClassChange>{}) {
        const auto found = change.setting ? last.find(*change.setting) : last.end();
        if (found != last.end() &&
            (change.hook > found->second->hook || found->second->object.is_this())) {
            found->second = &change;
        } else if (found == last.end() && change.setting == Setting::Moves) {
            last[Setting::Moves] = &change;
        }
    }
    return last;
}

}  // namespace

bool ClassState::extends(const ClassState& other) const {
    const ClassState* next = this;
    while (next != nullptr && next != &other) {
        next = next->base;
    }
    return next != nullptr || (!other.is_scanned() && engine_class->is_a(other.engine_class->name));
}

ClassBuilder::ClassBuilder(const ClassState& base, std::string name, const SourceLine& source)
    : state_(base), source_(source) {
    for (std::size_t index = 1; index < state_.objects.size(); ++index) {
        index_by_lower_name_[ascii_lower(state_.objects[index].name)] = index;
        index_by_lower_object_name_.emplace(ascii_lower(state_.objects[index].object_name), index);
    }
    ObjectState& self = state_.objects.front();
    self.name = state_.name = std::move(name);
    if (self.can_ever_tick_source.file.empty()) {
        self.can_ever_tick_source = source;
    }
    state_.base = &base;
    ++state_.depth;
    state_.enables_in_vain.clear();
    entry_for(0, source).settings[Setting::Extends] = {base.name, source};
}

void ClassBuilder::note(NoteKind kind, const SourceLine& source, std::string text) {
    notes_.push_back({source, kind, std::move(text)});
}

ScannedObject& ClassBuilder::entry_for(std::size_t object, const SourceLine& source) {
    assert(object < state_.objects.size());
    return entries_.try_emplace(object, ScannedObject{state_.objects[object].name, source})
        .first->second;
}

void ClassBuilder::start_hook(std::size_t hook) {
    hook_ = hook;
    const auto is_of_hook = [&](const ClassChange& change) { return change.hook == hook; };
    std::ranges::copy_if(state_.changes, std::back_inserter(of_base_hook_), is_of_hook);
    std::erase_if(state_.changes, is_of_hook);
}

void ClassBuilder::call_base_hook(std::size_t depth) {
    const auto is_reached = [&](const ClassChange& change) { return change.depth <= depth; };
    std::ranges::copy_if(of_base_hook_, std::back_inserter(state_.changes), is_reached);
    std::erase_if(of_base_hook_, is_reached);
}

bool ClassBuilder::end_hook() {
    hook_ = 0;
    return !std::exchange(of_base_hook_, {}).empty();
}

void ClassBuilder::add_change(ClassChange change) {
    change.hook = hook_;
    change.depth = state_.depth;
    state_.changes.push_back(std::move(change));
}

void ClassBuilder::set(std::size_t object, Setting setting, StatedValue value) {
    if (setting == Setting::CanEverTick) {
        ObjectState& target = state_.objects[object];
        target.can_ever_tick = value.text == "true";
        target.is_can_ever_tick_sure = target.has_own_can_ever_tick = true;
        target.can_ever_tick_source = value.source;
    }
    add_change({own_object(object), setting, std::move(value)});
}

std::string ClassBuilder::value_of(std::size_t object, Setting setting) const {
    const ClassChange* last = nullptr;
    for (const ClassChange& change : state_.changes) {
        if (change.object == own_object(object) && change.setting == setting &&
            change.hook <= hook_ && (last == nullptr || change.hook >= last->hook)) {
            last = &change;
        }
    }
    return last != nullptr ? last->value.text : default_of(state_.objects[object], setting);
}

void ClassBuilder::set_unknown(std::size_t object, Setting setting, ConditionValue runs) {
    if (setting == Setting::CanEverTick) {
        state_.objects[object].is_can_ever_tick_sure = false;
    } else if (runs == ConditionValue::Yes) {
        std::erase_if(state_.changes, [&](const ClassChange& change) {
            return change.object == own_object(object) && change.setting == setting &&
                   change.depth == state_.depth && change.hook == hook_;
        });
    }
}

std::size_t ClassBuilder::add_component(std::string_view wanted_name, std::string object_name,
                                        const ClassState& type, const SourceLine& source) {
    const std::size_t index = state_.objects.size();
    const std::string legal = enginelog::legal_name(wanted_name);
    std::string name = legal;
    for (std::size_t number = index;
         !index_by_lower_name_.try_emplace(ascii_lower(name), index).second; ++number) {
        name = fmt::format("{}_{}", legal, number);
    }
    if (name != wanted_name) {
        note(NoteKind::Assumed, source,
             fmt::format("the name {} is taken or is not allowed, so the component is called {}",
                         in_quotes(wanted_name), name));
    }
    index_by_lower_object_name_.emplace(ascii_lower(object_name), index);
    state_.objects.push_back({.name = name, .object_name = std::move(object_name)});
    replace_class(index, type, source);
    if (const std::string& logged = state_.objects.back().object_name;
        !logged.empty() && enginelog::legal_name(logged) != name) {
        entry_for(index, source).settings[Setting::ObjectName] = {enginelog::legal_name(logged),
                                                                  source};
    }
    return index;
}

// An FName ignores letter case.
std::optional<std::size_t> ClassBuilder::find_subobject(const std::string& object_name) const {
    const auto found = index_by_lower_object_name_.find(ascii_lower(object_name));
    return found == index_by_lower_object_name_.end() || object_name.empty()
               ? std::nullopt
               : std::optional(found->second);
}

// What the bases' constructors set on the component, they set on an object of the new class.
void ClassBuilder::replace_class(std::size_t object, const ClassState& type,
                                 const SourceLine& source) {
    ObjectState& component = state_.objects[object];
    const ObjectState& defaults = type.objects.front();
    if (component.type == nullptr && component.engine_values != nullptr) {
        // The engine's class of the actor says these, and goes on saying them.
        for (const Setting setting : {Setting::AttachTo, Setting::Moves}) {
            if (const std::string sibling = value_of(object, setting); !sibling.empty()) {
                component.written[setting] = sibling;
                state_.changes.insert(state_.changes.begin(),
                                      {own_object(object), setting, {sibling, source}});
            }
        }
    }
    component.type = &type;
    component.is_movement = defaults.is_movement;
    if (!component.has_own_can_ever_tick) {
        component.can_ever_tick = defaults.can_ever_tick;
        component.is_can_ever_tick_sure = defaults.is_can_ever_tick_sure;
        component.can_ever_tick_source = type.is_scanned() ? defaults.can_ever_tick_source : source;
    }
    entry_for(object, source).settings[Setting::Class] = {type.name, source};
}

void ClassBuilder::remove_component(std::size_t object, const SourceLine& source) {
    // A subclass may repeat what its base does, but a scenario may remove a component only once.
    if (!std::exchange(state_.objects[object].is_removed, true)) {
        entry_for(object, source).settings = {{Setting::Remove, {"true", source}}};
    }
}

// Where no code picks a root, the engine takes the first scene component that is not attached.
ObjectRef ClassBuilder::root() const {
    const auto found = state_.members.find(kRoot);
    const ObjectRef picked = found == state_.members.end() ? ObjectRef{} : found->second;
    if (picked.kind == ObjectRef::Kind::Own) {
        return picked.is_this() || state_.objects[picked.index].is_removed ? ObjectRef{} : picked;
    }
    for (std::size_t index = 1;
         index < state_.objects.size() && picked.kind == ObjectRef::Kind::Null; ++index) {
        const ObjectState& component = state_.objects[index];
        if (component.type != nullptr && !component.is_removed &&
            component.type->engine_class->is_a("SceneComponent") &&
            value_of(index, Setting::AttachTo).empty()) {
            return own_object(index);
        }
    }
    return picked;
}

std::string ClassBuilder::reference_to(const ObjectRef& object) const {
    if (object.kind == ObjectRef::Kind::Sibling) {
        return fmt::format("self.{}", object.sibling);
    }
    return object.index == 0 ? "self" : "self." + state_.objects[object.index].name;
}

void ClassBuilder::add_prerequisite(const ObjectRef& dependant, const ObjectRef& prerequisite,
                                    const SourceLine& source) {
    add_change({dependant, std::nullopt, {"", source}, prerequisite});
}

bool ClassBuilder::remove_prerequisite(const ObjectRef& dependant, const ObjectRef& prerequisite) {
    const bool was_added = std::ranges::any_of(state_.changes, [&](const ClassChange& change) {
        return !change.setting && !change.is_removal && change.object == dependant &&
               change.prerequisite == prerequisite && change.hook <= hook_;
    });
    add_change({dependant, std::nullopt, {}, prerequisite, true});
    return was_added;
}

// An end of a prerequisite in a component's class, as one of this actor's objects.
std::optional<ObjectRef> ClassBuilder::seen_from_owner(const ObjectRef& object,
                                                       std::size_t component) const {
    if (object.kind != ObjectRef::Kind::Sibling) {
        return own_object(object.is_this() ? component : 0);
    }
    const auto found = index_by_lower_name_.find(ascii_lower(object.sibling));
    if (found == index_by_lower_name_.end() || state_.objects[found->second].is_removed) {
        return std::nullopt;
    }
    return own_object(found->second);
}

// A component's class can say only what the component waits for, not what waits for it.
void ClassBuilder::add_edges_of_component(std::size_t component) {
    for (const ClassChange& edge : state_.objects[component].type->edges) {
        const std::optional<ObjectRef> dependant = seen_from_owner(edge.object, component);
        const std::optional<ObjectRef> prerequisite = seen_from_owner(edge.prerequisite, component);
        if (!edge.object.is_this() && dependant && prerequisite) {
            add_prerequisite(*dependant, *prerequisite, edge.value.source);
        }
    }
}

void ClassBuilder::find_lasting_edges() {
    std::map<std::pair<ObjectRef, ObjectRef>, const ClassChange*> lasting;
    for (const ClassChange& change : state_.changes) {
        if (change.is_removal) {
            lasting.erase({change.object, change.prerequisite});
        } else if (!change.setting) {
            lasting.try_emplace({change.object, change.prerequisite}, &change);
        }
    }
    state_.edges.clear();
    std::ranges::copy_if(state_.changes, std::back_inserter(state_.edges),
                         [&](const ClassChange& change) {
                             const auto found = lasting.find({change.object, change.prerequisite});
                             return found != lasting.end() && found->second == &change;
                         });
}

void ClassBuilder::write_settings(std::size_t object, const Changes& changes,
                                  const ObjectRef& root) {
    ObjectState& target = state_.objects[object];
    const std::map<Setting, const ClassChange*> last = last_changes(target, changes);
    std::map<Setting, StatedValue> outcome;
    for (const auto& [setting, text] : target.written) {
        if (setting != Setting::CanEverTick) {
            outcome[setting] = {default_of(target, setting), source_};
        }
    }
    if (target.is_movement && target.type != nullptr && root.kind == ObjectRef::Kind::Own &&
        root.index != object) {
        outcome[Setting::Moves] = {state_.objects[root.index].name, source_};
    }
    for (const auto& [setting, change] : last) {
        outcome[setting] = change->value;
    }
    for (const auto& [setting, value] : outcome) {
        const auto written = target.written.find(setting);
        const bool is_own = last.contains(setting) && last.at(setting)->depth == state_.depth &&
                            last.at(setting)->object.index == object;
        if (value.text.empty() && written != target.written.end()) {
            note(NoteKind::Unresolved, source_,
                 fmt::format("{} keeps '{}: {}' from a base class, though the game may not",
                             target.name, word_for(setting), written->second));
        } else if (!value.text.empty() &&
                   (is_own || written == target.written.end() || written->second != value.text)) {
            target.written[setting] = value.text;
            entry_for(object, value.source).settings[setting] = value;
        }
    }
}

// Prerequisites add up from class to class. To lose one, a class has to state all the others.
void ClassBuilder::write_prerequisites(std::size_t object, const Changes& edges) {
    ObjectState& target = state_.objects[object];
    std::set<std::string> references;
    for (const ClassChange* edge : edges) {
        references.insert(reference_to(edge->prerequisite));
    }
    if (!std::ranges::includes(references, target.written_prerequisites)) {
        target.written_prerequisites.clear();
        ScannedObject& entry = entry_for(object, source_);
        entry.settings[Setting::InheritDependsOn] = {"false", source_};
        for (const ClassChange& edge : target.type != nullptr ? std::span(target.type->edges)
                                                              : std::span<const ClassChange>{}) {
            const std::optional<ObjectRef> other = seen_from_owner(edge.prerequisite, object);
            if (edge.object.is_this() && other) {
                entry.depends_on.push_back({reference_to(*other), edge.value.source});
            }
        }
    }
    for (const ClassChange* edge : edges) {
        const std::string reference = reference_to(edge->prerequisite);
        if (target.written_prerequisites.insert(reference).second) {
            entry_for(object, edge->value.source)
                .depends_on.push_back({reference, edge->value.source});
        }
    }
}

// Any setting under `tick` turns a tick on unless can_ever_tick is stated. A scanned class always
// states it, and a built-in class that never ticks does not.
void ClassBuilder::state_can_ever_tick(std::size_t object, ScannedObject& entry) {
    ObjectState& target = state_.objects[object];
    const bool has_tick_key =
        !entry.depends_on.empty() ||
        (!entry.settings.empty() && parent_key_of(entry.settings.rbegin()->first) == "tick");
    const bool would_turn_on = has_tick_key && !target.can_ever_tick &&
                               (target.type == nullptr || !target.type->is_scanned());
    const bool was_stated_for_old_class =
        entry.settings.contains(Setting::Class) && target.written.contains(Setting::CanEverTick);
    if (object == 0 || would_turn_on || was_stated_for_old_class) {
        target.written[Setting::CanEverTick] = true_or_false(target.can_ever_tick);
        entry.settings[Setting::CanEverTick] = {target.written[Setting::CanEverTick],
                                                target.can_ever_tick_source};
    }
}

ScannedClass ClassBuilder::finish() {
    for (const auto& [index, entry] : entries_) {
        if (entry.settings.contains(Setting::Class)) {
            add_edges_of_component(index);
        }
    }
    std::ranges::stable_sort(state_.changes, {}, &ClassChange::hook);
    find_lasting_edges();
    std::vector<Changes> settings(state_.objects.size());
    std::vector<Changes> edges(state_.objects.size());
    for (const ClassChange& change : state_.changes) {
        if (change.setting) {
            settings[change.object.index].push_back(&change);
        }
    }
    for (const ClassChange& edge : state_.edges) {
        if (edge.object.kind == ObjectRef::Kind::Own) {
            edges[edge.object.index].push_back(&edge);
        }
    }
    const ObjectRef moved_by_default = root();
    for (std::size_t index = 0; index < state_.objects.size(); ++index) {
        if (!state_.objects[index].is_removed) {
            write_settings(index, settings[index], moved_by_default);
            write_prerequisites(index, edges[index]);
        }
    }
    ScannedClass result{.notes = std::move(notes_)};
    for (auto& [index, entry] : entries_) {
        state_can_ever_tick(index, entry);
        (index == 0 ? result.self : result.components.emplace_back()) = std::move(entry);
    }
    return result;
}

}  // namespace ticksim::scan
