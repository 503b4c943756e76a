#include "tests/support/random_scenario.hpp"

#include <cstdlib>
#include <initializer_list>
#include <vector>

#include "sim/base/text.hpp"
#include "sim/engine/tick/luck.hpp"
#include "sim/model/instances.hpp"

namespace ticksim::test {
namespace {

// Each draw is a statement of its own, since the order in which arguments are evaluated is open.
class Generator {
public:
    Generator(std::uint64_t seed, RandomParts parts)
        : luck_(seed), parts_(parts), actors_(3 + luck_.pick(6)) {}

    std::string scenario() {
        add_settings();
        text_ += "\nactors:\n";
        for (std::size_t actor = 0; actor < actors_; ++actor) {
            add_actor(actor);
        }
        add_crowd();
        const bool has_squad = parts_.calls && one_in(2);
        if (has_squad) {
            add("- {name: S, count: 6, placed: ", {"true", "false", "false"});
            add(", tick: {depends_on: A0, stagger_frames: ", {"1", "3", "4, start_enabled: false"});
            add(", interval: ", {"0}}\n", "0.05}}\n"});
        }
        if (parts_.calls) {
            add_lift_and_rider();
        }
        text_ += "events:\n";
        if (has_squad) {
            add("- {frame: 2, every: 2, do: spawn, target: S_*, count: 2", {"}\n", ", by: A0}\n"});
            add("- {frame: 3, target: [S_1, S_2], do: ",
                {"destroy}\n", "enable_tick}\n", "disable_tick}\n"});
        }
        for (int moment = 0; moment < parts_.events; ++moment) {
            add_moment();
        }
        return text_;
    }

private:
    using Choices = std::initializer_list<std::string_view>;

    bool one_in(std::size_t chances) { return luck_.pick(chances) == 0; }

    std::string_view one_of(Choices choices) { return choices.begin()[luck_.pick(choices.size())]; }

    std::string_view a_group() {
        return one_of({"PrePhysics", "StartPhysics", "DuringPhysics", "EndPhysics", "PostPhysics",
                       "PostUpdateWork", "LastDemotable"});
    }

    // One of the first `below` actors, or something that it declares.
    std::string a_name(std::size_t below, Choices suffixes = {""}) {
        const std::size_t actor = luck_.pick(below);
        return fmt::format("\"A{}{}\"", actor, one_of(suffixes));
    }

    std::string a_function(std::size_t below) {
        return a_name(below, {"", "", ".C", parts_.engine ? ".D" : ".C"});
    }

    void add(std::string_view key, Choices choices) {
        text_ += fmt::format("{}{}", key, one_of(choices));
    }

    void maybe(std::size_t chances, std::string_view key, Choices choices) {
        if (one_in(chances)) {
            add(key, choices);
        }
    }

    void add_settings() {
        engine_ = one_of({"4.27", "5.5", "5.6", "5.8"});
        text_ = fmt::format("frames: {}\nengine: \"{}\"\n", parts_.frames, engine_);
        add("", {"fps: 60", "fps: 60", "fps: 20", "delta: 0.016", "delta: [0.016, 0.05, 0.7]"});
        maybe(2, "\npaused_intervals: ", {"run", "stall"});
        maybe(4, "\npauses: ", {"[{from: 3, to: 7}]", "[{from: 2, to: 2}, {from: 3, to: 4}]"});
        maybe(8, "\n", {"dedicated_server: true", "viewports_only: true"});
        if (!parts_.engine) {
            return;
        }
        text_ += "\nphysics: true\ncamera_managers: [{name: V}]";
        text_ += "\ntickables: [{name: T, when_paused: true}";
        if (parts_.calls) {
            add(", {name: Early, step: ", {"NetReceive}", "PreActorTick}"});
            add(", {name: Late, step: ", {"PostActorTick}", "NetSend}", "Engine}"});
        }
        text_ += "]";
    }

    void add_tick(std::size_t actor) {
        text_ += one_in(8) ? "tick: {can_ever_tick: false" : "tick: {can_ever_tick: true";
        maybe(2, ", group: ", {a_group()});
        maybe(5, ", end_group: ", {a_group()});
        maybe(3, ", interval: ", {"0.03", "0.05", "0.05", "0.1", "-1"});
        for (const std::string_view flag : {"when_paused", "high_priority", "in_viewports",
                                            "start_enabled", "on_dedicated_server"}) {
            maybe(3, fmt::format(", {}: ", flag), {"true", "false"});
        }
        const std::size_t below = parts_.cycles ? actors_ : actor;
        text_ += ", depends_on: [";
        for (std::size_t edges = below > 0 ? luck_.pick(3) : 0; edges > 0; --edges) {
            text_ += a_function(below);
            text_ += edges > 1 ? ", " : "";
        }
        text_ += "]}";
    }

    void add_timers_and_delays() {
        add(", timers: [{name: T, rate: ",
            {"0.01, loop: true", "0.05", "0.05, loop: true", "0.04, loop: true, start: false"});
        maybe(6, ", first_delay: ", {"0", "0.05", "-1"});
        if (!parts_.calls) {
            text_ += "}]";
            return;
        }
        if (engine_ != "4.27") {
            maybe(4, ", max_once_per_frame: ", {"true"});
        }
        text_ += "}, {name: N, next_tick: true}]";
        add(", delays: [{name: X, duration: ", {"0", "0", "0.03", "0.05, retriggerable: true"});
        add("}, {name: Y, duration: ", {"0}]", "0.03, retriggerable: true}]", "0.1}]"});
    }

    void add_actor(std::size_t actor) {
        text_ += fmt::format("- {{name: A{}, ", actor);
        add_tick(actor);
        maybe(5, ", placed: ", {"false"});
        maybe(5, ", time_dilation: ", {"0", "0.3", "2"});
        if (parts_.engine) {
            if (parts_.events_in_ticks) {
                maybe(6, ", life_span: ", {"0.06", "0.12"});
            }
            add_timers_and_delays();
            if (actor > 0 && one_in(4)) {
                text_ += ", controller: " + a_name(actor);
            }
        }
        text_ += ", components: [{name: C, ";
        add_tick(actor);
        text_ += fmt::format(", instances: {{count: 9, removal: {}}}",
                             kWords<Removal>.at(luck_.pick(kWords<Removal>.size())));
        if (parts_.engine) {
            add_kinds();
        }
        text_ += "}]}\n";
    }

    // The rest of the component C, and those after it.
    void add_kinds() {
        maybe(2, ", kind: ",
              {"movement", "character_movement", "skeletal_mesh", "skeletal_mesh, cloth: true",
               "skeletal_mesh, simulate_physics: true", "primitive, post_physics_tick: true"});
        if (parts_.calls) {
            maybe(3, ", auto_activate: ", {"true", "false"});
            add_timers_and_delays();
        }
        text_ += "}, {name: D, tick: true, attach_to: C";
        maybe(5, ", kind: ", {"skeletal_mesh"});
        if (one_in(3)) {
            add("}, {name: M, kind: ", {"movement", "character_movement"});
            maybe(2, ", moves: ", {"C", "D"});
            maybe(3, ", ", {"tick_before_owner: false", "tick: false"});
        }
    }

    void add_lift_and_rider() {
        add("- {name: Lift, tick: true, components: [{name: Deck}, {name: Line, timeline: "
            "{length: ",
            {"0.01", "0.04", "0.05, autoplay: true", "0.1, loop: true",
             "0.04, ignore_time_dilation: true"});
        add("}", {"", "", ", auto_activate: true", ", tick: {group: PostPhysics}",
                  ", tick: {when_paused: true}"});
        add("}]}\n- {name: Rider, components: [{name: Move, kind: character_movement}]",
            {"}\n", ", base: Lift.Deck}\n", ", base: A0.C}\n"});
    }

    void add_crowd() {
        // With few different intervals, long runs of equal ones meet in the sort. With many, it
        // goes deep enough to use up its budget.
        const bool has_few = one_in(2);
        for (int member = 0; member < parts_.crowd; ++member) {
            const std::size_t hundredths = has_few ? 5 + 5 * luck_.pick(3) : 1 + luck_.pick(30);
            text_ += fmt::format("- {{name: B{}, tick: {{interval: 0.{:02}", member, hundredths);
            maybe(4, ", when_paused: ", {"true"});
            add("}, timers: [{name: T, rate: ",
                {"0.05}]}\n", "0.05, loop: true}]}\n", "0.1, loop: true}]}\n"});
        }
    }

    // A member of the crowd or a part of it, half of the time that there is one.
    std::string or_in_crowd(const std::string& name, std::string_view suffix) {
        if (parts_.crowd == 0 || one_in(2)) {
            return name;
        }
        const std::size_t member = luck_.pick(static_cast<std::size_t>(parts_.crowd));
        return one_in(4) ? fmt::format("\"B*{}{}\"", member % 10, suffix)
                         : fmt::format("\"B{}{}\"", member, suffix);
    }

    std::string a_timer() {
        return parts_.calls ? a_name(actors_, {":T", ":T", ":N", ".C:T", ".C:N"})
                            : a_name(actors_, {":T"});
    }

    std::string a_delay() { return a_name(actors_, {":X", ":X", ":Y", ".C:X", ".C:Y"}); }

    std::string a_cause() {
        if (parts_.calls && one_in(2)) {
            return one_in(2)
                       ? a_name(actors_, {":N", ":X", ":Y", ".C:X", ":BeginPlay", ":EndPlay"})
                       : std::string(one_of({"Early", "Late", "\"Lift.Line:Finished\"", "\"A*:X\"",
                                             "\"A*:BeginPlay\"", "\"A*:EndPlay\""}));
        }
        if (parts_.engine && one_in(8)) {
            return std::string(one_of({"T", "V"}));
        }
        return a_name(actors_, {"", ".C", parts_.engine ? ":T" : ""});
    }

    // Several events on one target at one moment reach states that single ones seldom do, such as
    // a restart of a function that was enabled just now.
    void add_moment() {
        const std::string by = parts_.events_in_ticks && one_in(2) ? a_cause() : "";
        if (by.ends_with("Play\"")) {
            moment_ = "by: " + by;
        } else {
            moment_ =
                fmt::format("frame: {}", 1 + luck_.pick(static_cast<std::size_t>(parts_.frames)));
            moment_ += one_of({", every: 1", ", every: 3", "", "", "", ""});
            moment_ += by.empty() ? "" : ", by: " + by;
        }
        const std::size_t kinds = 8 + (parts_.engine ? 2U : 0U) + (parts_.calls ? 6U : 0U);
        const std::size_t kind = luck_.pick(kinds);
        if (kind == 0) {
            add_events("", 1, {"pause", "resume", "resume", "set_time_dilation, value: 0.5"});
        } else if (kind <= 4) {
            add_function_events(kind);
        } else if (kind <= 6) {
            add_events(a_name(actors_), 1,
                       {"spawn", "spawn", "spawn", "destroy", "set_time_dilation, value: 3"});
        } else if (kind == 7) {
            add_removal();
        } else if (kind <= 9) {
            add_timer_events(by);
        } else {
            add_call_events(kind - 10);
        }
    }

    void add_events(const std::string& target, std::size_t most, Choices actions) {
        for (std::size_t count = 1 + luck_.pick(most); count > 0; --count) {
            text_ += fmt::format("- {{{}, {}do: {}}}\n", moment_,
                                 target.empty() ? "" : "target: " + target + ", ", one_of(actions));
        }
    }

    void add_function_events(std::size_t kind) {
        const std::string target = or_in_crowd(a_function(actors_), "");
        if (kind <= 2) {
            add_events(target, 2, {"enable_tick", "disable_tick"});
            if (one_in(3)) {
                add_events(target, 1, {"enable_tick"});
                add_events(target, 1, {"set_interval, value: 0.05, restart: true"});
            }
        } else if (kind == 3) {
            add_events(target, 2,
                       {"set_interval, value: 0", "set_interval, value: 0.05",
                        "set_interval, value: 0.02, restart: true", "set_group, value: PostPhysics",
                        "set_high_priority, value: true", "set_high_priority, value: false",
                        "set_tick_when_paused, value: true", "set_tick_when_paused, value: false"});
        } else {
            const std::string other = ", depends_on: " + a_function(actors_);
            const char* const add = parts_.cycles ? "add_dependency" : "remove_dependency";
            add_events(target, 1, {add + other, "remove_dependency" + other});
        }
    }

    void add_removal() {
        std::string action = "destroy_instances, ";
        action += one_of(
            {"indices: [1, 3]", "ids: [8, 2]", "sphere: {center: [300, 0, 0], radius: 100}"});
        action += one_of({"", "", ", delay_frames: 1", ", immediate: true"});
        add_events(a_name(actors_, {".C"}), 1, {action});
    }

    void add_timer_events(const std::string& by) {
        const bool in_own_call = by.ends_with(":T\"") && one_in(2);
        const std::string target = in_own_call ? by : or_in_crowd(a_timer(), ":T");
        if (parts_.calls) {
            add_events(target, 3,
                       {"start_timer", "start_timer", "clear_timer", "pause_timer", "pause_timer",
                        "resume_timer", "resume_timer"});
        } else {
            add_events(target, 2, {"start_timer", "start_timer", "clear_timer"});
        }
    }

    void add_call_events(std::size_t kind) {
        if (kind <= 1) {
            add_events(one_in(4) ? "\"A*:X\"" : a_delay(), 1, {"start_delay"});
            add_events(a_delay(), 1, {"start_delay"});
        } else if (kind == 2) {
            const std::string attach =
                parts_.cycles ? "attach, parent: " + a_name(actors_, {".C"}) : "detach";
            const std::string end_group = fmt::format("set_end_group, value: {}", a_group());
            const std::string target = a_name(actors_, {".C", ".D"});
            const bool is_its_own_parent = attach.ends_with(target);
            add_events(target, 2,
                       {"activate", "deactivate", is_its_own_parent ? "detach" : attach.c_str(),
                        "detach", end_group});
        } else if (kind == 4) {
            add_events(
                "Lift.Line", 2,
                {"play_timeline", "play_timeline, restart: true", "play_timeline, reverse: true",
                 "play_timeline, reverse: true, restart: true", "stop_timeline", "activate",
                 "deactivate"});
        } else if (kind == 5) {
            const std::string other = "set_base, base: " + a_name(actors_, {".C"});
            add_events("Rider", 2, {"set_base", "set_base, base: Lift.Deck", other});
        } else {
            const std::size_t pawn = 1 + luck_.pick(actors_ - 1);
            const std::string possess = "possess, controller: " + a_name(pawn);
            add_events(fmt::format("A{}", pawn), 2, {possess, possess, "unpossess"});
        }
    }

    Luck luck_;
    RandomParts parts_;
    std::size_t actors_;
    std::string_view engine_;
    std::string moment_;  // The keys that say when the next events happen.
    std::string text_;
};

}  // namespace

std::uint64_t seeds_to_try(std::uint64_t usual) {
    const char* const factor = std::getenv("TICKSIM_MORE_SEEDS");
    return factor == nullptr ? usual : usual * std::stoull(factor);
}

std::string random_scenario(std::uint64_t seed, RandomParts parts) {
    return Generator(seed, parts).scenario();
}

}  // namespace ticksim::test
