#include "sim/game/cpp/class_builder.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "sim/base/text.hpp"
#include "sim/game/logs/engine_name.hpp"

namespace ticksim::scan {

ClassBuilder::ClassBuilder(const ClassState& base, std::string name, const SourceLine& source)
    : state_(base), inherited_owner_edges_(base.owner_edges.size()) {
    for (std::size_t index = 1; index < state_.objects.size(); ++index) {
        index_by_lower_name_[ascii_lower(state_.objects[index].name)] = index;
    }
    ObjectState& self = state_.objects.front();
    self.name = state_.name = std::move(name);
    if (self.can_ever_tick_source.line == 0) {
        self.can_ever_tick_source = source;
    }
    state_.is_scanned = true;
    changes_to(0, source).settings[Setting::Extends] = {base.name, source};
}

void ClassBuilder::note(NoteKind kind, const SourceLine& source, std::string text) {
    notes_.push_back({source, kind, std::move(text)});
}

ScannedObject& ClassBuilder::changes_to(std::size_t object, const SourceLine& source) {
    assert(object < state_.objects.size());
    return changes_.try_emplace(object, ScannedObject{state_.objects[object].name, source})
        .first->second;
}

void ClassBuilder::set(std::size_t object, Setting setting, StatedValue value) {
    ObjectState& target = state_.objects[object];
    if (setting == Setting::CanEverTick) {
        target.can_ever_tick = value.text == "true";
        target.is_can_ever_tick_sure = target.has_own_can_ever_tick = true;
        target.can_ever_tick_source = value.source;
    } else if (setting == Setting::StartEnabled) {
        target.starts_enabled = value.text == "true";
    }
    target.written.insert(setting);
    ScannedObject& changes = changes_to(object, value.source);
    changes.settings[setting] = std::move(value);
}

void ClassBuilder::set_unknown(std::size_t object, Setting setting, ConditionValue runs) {
    if (setting == Setting::CanEverTick) {
        state_.objects[object].is_can_ever_tick_sure = false;
    } else if (const auto changes = changes_.find(object);
               runs == ConditionValue::Yes && changes != changes_.end()) {
        changes->second.settings.erase(setting);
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
    state_.objects.push_back({.name = std::move(name), .object_name = std::move(object_name)});
    replace_class(index, type, source);
    return index;
}

std::optional<std::size_t> ClassBuilder::find_subobject(const std::string& object_name) const {
    const std::string wanted = ascii_lower(object_name);  // An FName ignores letter case.
    for (std::size_t index = 1; index < state_.objects.size() && !wanted.empty(); ++index) {
        if (ascii_lower(state_.objects[index].object_name) == wanted) {
            return index;
        }
    }
    return std::nullopt;
}

// What the bases' constructors set on the component, they set on an object of the new class.
void ClassBuilder::replace_class(std::size_t object, const ClassState& type,
                                 const SourceLine& source) {
    ObjectState& component = state_.objects[object];
    const ObjectState& defaults = type.objects.front();
    component.type = &type;
    if (!component.has_own_can_ever_tick) {
        component.can_ever_tick = defaults.can_ever_tick;
        component.is_can_ever_tick_sure = defaults.is_can_ever_tick_sure;
        component.can_ever_tick_source = type.is_scanned ? defaults.can_ever_tick_source : source;
    }
    if (!component.written.contains(Setting::StartEnabled)) {
        component.starts_enabled = defaults.starts_enabled;
    }
    changes_to(object, source).settings[Setting::Class] = {type.name, source};
}

void ClassBuilder::remove_component(std::size_t object, const SourceLine& source) {
    // A subclass may repeat what its base does, but a scenario may remove a component only once.
    if (!std::exchange(state_.objects[object].is_removed, true)) {
        changes_to(object, source).settings = {{Setting::Remove, {"true", source}}};
    }
}

std::string ClassBuilder::reference_to(const ObjectRef& object) const {
    if (object.kind == ObjectRef::Kind::Sibling) {
        return fmt::format("self.{}", object.sibling);
    }
    return object.index == 0 ? "self" : "self." + state_.objects[object.index].name;
}

void ClassBuilder::add_prerequisite(const ObjectRef& dependant, const ObjectRef& prerequisite,
                                    const SourceLine& source) {
    if (state_.is_component) {
        state_.owner_edges.push_back({dependant, prerequisite, source});
    }
    if (dependant.kind != ObjectRef::Kind::Own) {
        return;  // The actors that have this component write it down.
    }
    std::string reference = reference_to(prerequisite);
    if (state_.objects[dependant.index].prerequisites.insert(reference).second) {
        changes_to(dependant.index, source).depends_on.push_back({std::move(reference), source});
    }
}

bool ClassBuilder::remove_prerequisite(const ObjectRef& dependant, const ObjectRef& prerequisite) {
    std::vector<OwnerEdge>& edges = state_.owner_edges;
    const auto is_it = [&](const OwnerEdge& edge) {
        return edge.dependant == dependant && edge.prerequisite == prerequisite;
    };
    const auto own_edges = edges.begin() + static_cast<std::ptrdiff_t>(inherited_owner_edges_);
    const auto removed = std::remove_if(own_edges, edges.end(), is_it);
    const bool was_own_edge = removed != edges.end();
    edges.erase(removed, edges.end());
    if (dependant.kind != ObjectRef::Kind::Own) {
        return was_own_edge;
    }
    const std::string reference = reference_to(prerequisite);
    const auto changes = changes_.find(dependant.index);
    if (changes == changes_.end() ||
        std::erase_if(changes->second.depends_on,
                      [&](const StatedValue& value) { return value.text == reference; }) == 0) {
        return false;
    }
    state_.objects[dependant.index].prerequisites.erase(reference);
    return true;
}

// An end of an OwnerEdge, as one of this actor's objects.
std::optional<ObjectRef> ClassBuilder::seen_from_owner(const ObjectRef& object,
                                                       std::size_t component) const {
    if (object.kind != ObjectRef::Kind::Sibling) {
        return ObjectRef{ObjectRef::Kind::Own, object.is_this() ? component : 0};
    }
    const auto found = index_by_lower_name_.find(ascii_lower(object.sibling));
    if (found == index_by_lower_name_.end() || state_.objects[found->second].is_removed) {
        return std::nullopt;
    }
    return ObjectRef{ObjectRef::Kind::Own, found->second};
}

// A component's class can say only what the component waits for, not what waits for it.
void ClassBuilder::add_edges_of_component(std::size_t component) {
    for (const OwnerEdge& edge : state_.objects[component].type->owner_edges) {
        const std::optional<ObjectRef> dependant = seen_from_owner(edge.dependant, component);
        const std::optional<ObjectRef> prerequisite = seen_from_owner(edge.prerequisite, component);
        if (!edge.dependant.is_this() && dependant && prerequisite) {
            add_prerequisite(*dependant, *prerequisite, edge.source);
        }
    }
}

// Any setting under `tick` turns a tick on unless can_ever_tick is stated. A scanned class always
// states it, and a built-in class that never ticks does not.
void ClassBuilder::state_can_ever_tick(std::size_t object, ScannedObject& changes) {
    ObjectState& target = state_.objects[object];
    const bool has_tick_key =
        !changes.depends_on.empty() ||
        (!changes.settings.empty() && is_tick_setting(changes.settings.rbegin()->first));
    const bool would_turn_on = has_tick_key && !target.can_ever_tick &&
                               (target.type == nullptr || !target.type->is_scanned);
    const bool was_stated_for_old_class =
        changes.settings.contains(Setting::Class) && target.written.contains(Setting::CanEverTick);
    if (object == 0 || would_turn_on || was_stated_for_old_class) {
        target.written.insert(Setting::CanEverTick);
        changes.settings[Setting::CanEverTick] = {std::string(true_or_false(target.can_ever_tick)),
                                                  target.can_ever_tick_source};
    }
}

ScannedClass ClassBuilder::finish() {
    for (std::size_t index = 1; index < state_.objects.size(); ++index) {
        const auto changes = changes_.find(index);
        if (changes != changes_.end() && changes->second.settings.contains(Setting::Class)) {
            add_edges_of_component(index);
        }
    }
    ScannedClass result{.notes = std::move(notes_)};
    for (auto& [index, changes] : changes_) {
        state_can_ever_tick(index, changes);
        if (index == 0) {
            result.self = std::move(changes);
        } else if (!changes.settings.empty() || !changes.depends_on.empty()) {
            result.components.push_back(std::move(changes));
        }
    }
    return result;
}

}  // namespace ticksim::scan
