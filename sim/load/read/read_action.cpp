#include "sim/load/read/read_action.hpp"

#include "sim/base/spelling.hpp"
#include "sim/base/text.hpp"
#include "sim/load/keys/event_keys.hpp"
#include "sim/load/read/read_instances.hpp"
#include "sim/load/values/read_values.hpp"

namespace ticksim {
namespace {

// An event's `do` as it is typed, in the form that names are compared in.
std::string folded_call(const Value& action) {
    return action.is(YamlNode::Kind::Scalar) ? fold_word(*action.text()) : "";
}

bool is_call_among(std::string_view names, std::string_view folded) {
    bool found = false;
    for_each_name(names,
                  [&](std::string_view name) { found = found || fold_word(name) == folded; });
    return found;
}

template <class Calls>
const typename Calls::value_type* find_call(const Calls& calls, std::string_view folded) {
    const auto found = std::ranges::find_if(
        calls, [&](const auto& call) { return is_call_among(call.names, folded); });
    return found == calls.end() ? nullptr : &*found;
}

std::string keys_of_action(const ActionSpec& spec, bool takes_value) {
    std::string keys =
        fmt::format("do frame time every until by variants {} {} {} {}",
                    spec.target == TargetKind::None ? "" : "target", takes_value ? "value" : "",
                    spec.prerequisite.name, spec.other_keys);
    if (spec.target == TargetKind::Mesh) {
        keys += " count";
        for (const KeySpec& key : key_table::kMeshEventKeys) {
            keys += fmt::format(" {}", key.name);
        }
    }
    return keys;
}

EventValue read_event_value(const Fields& fields, ValueKind kind) {
    switch (kind) {
        case ValueKind::None:
            break;
        case ValueKind::Boolean:
            return fields.require("value").boolean().value_or(false);
        case ValueKind::Seconds:
            return fields.require("value").seconds().value_or(Seconds{});
        case ValueKind::Dilation:
            // The global one is clamped, so any number has a meaning.
            return read_dilation(fields.require("value"),
                                 fields["target"] ? Sign::NotNegative : Sign::Any)
                .value_or(Dilation{});
        case ValueKind::Group:
            return read_group(fields.require("value")).value_or(TickGroup{});
    }
    return {};
}

// Reads a `do` that is not spelt as an action's own name. Sets `takes_bool` for a SwitchCall.
std::optional<Action> read_engine_call(const Fields& fields, Event& event, bool& takes_bool) {
    const Value typed = fields["do"];
    const std::string folded = folded_call(typed);
    if (const UnmodelledCall* call = find_call(kUnmodelledCalls, folded)) {
        typed.error(fmt::format("ticksim does not model {}", *typed.text()),
                    std::string(call->nearest));
        return std::nullopt;
    }
    if (const SwitchCall* call = find_call(kSwitchCalls, folded)) {
        takes_bool = true;
        const Value value = fields.require(
            "value", fmt::format("{} takes true or false; or write 'do: {}' or 'do: {}'",
                                 *typed.text(), word_for(call->if_true), word_for(call->if_false)));
        return value.boolean().value_or(true) ? call->if_true : call->if_false;
    }
    event.restart = is_call_among(kRestartingCalls, folded);
    return typed.choice<Action>(kActionAliases);
}

}  // namespace

bool read_action(const Fields& fields, Event& event) {
    const Value typed = fields["do"];
    bool takes_bool = false;
    std::optional<Action> action =
        typed.is(YamlNode::Kind::Scalar) ? from_word<Action>(*typed.text()) : std::nullopt;
    if (!action) {
        action = read_engine_call(fields, event, takes_bool);
    }
    if (!action) {
        return false;
    }
    event.action = *action;
    const ActionSpec& spec = spec_of(*action);
    fields.allow_only(keys_of_action(spec, takes_bool || spec.value != ValueKind::None), spec.name);
    event.value = read_event_value(fields, spec.value);
    if (spec.target == TargetKind::Mesh) {
        read_mesh_arguments(fields, event);
    } else if (*action == Action::SetInterval) {
        event.restart = fields["restart"].boolean().value_or(event.restart);
    } else if (*action == Action::Spawn) {
        event.spawn_count = fields["count"].count(1).value_or(event.spawn_count);
    }
    return true;
}

void check_call_fits_targets(const Fields& fields, const Event& event, const Scenario& scenario) {
    const std::string call = folded_call(fields["do"]);
    const bool is_next_tick = call.find("nexttick") != npos;
    if (!is_next_tick && !call.starts_with("retriggerable")) {
        return;
    }
    const auto missing_key = [&](const ObjectDeclaration& target) -> std::string_view {
        if (target.kind == ObjectKind::Timer) {
            return target.timer.next_tick ? "" : "next_tick: true";
        }
        if (is_next_tick) {
            return target.delay.duration == Seconds{0} ? "" : "duration: 0";
        }
        return target.delay.retriggerable ? "" : "retriggerable: true";
    };
    for (const Binding& binding : event.bindings) {
        for (const Match target : scenario.matches[binding.targets]) {
            if (const std::string_view key = missing_key(scenario.ticks[target.id]); !key.empty()) {
                fields["do"].error(
                    fmt::format("{} does not fit {}", *fields["do"].text(),
                                scenario.names[target.id]),
                    fmt::format("declare it with '{}' ({}), or write 'do: {}'", key,
                                scenario.source.describe_line(scenario.ticks[target.id].place),
                                word_for(event.action)));
                return;
            }
        }
    }
}

}  // namespace ticksim
