#include "tests/support/random_scenario.hpp"

#include <vector>

#include "sim/base/text.hpp"
#include "sim/engine/tick/luck.hpp"
#include "sim/model/declarations.hpp"

namespace ticksim::test {
namespace {

// Each draw is a statement of its own, since the order in which arguments are evaluated is open.
class Generator {
public:
    Generator(std::uint64_t seed, RandomParts parts)
        : luck_(seed), parts_(parts), actors_(3 + luck_.pick(6)) {}

    std::string scenario() {
        text_ = fmt::format("frames: {}\n", parts_.frames);
        add("delta: ", {"0.016", "0.016", "0.05", "[0.016, 0.05, 0.7]"});
        add("\npaused_intervals: ", {"run", "stall"});
        maybe(4, "\npauses: ", {"[{from: 3, to: 5}]", "[{from: 2, to: 2}, {from: 3, to: 4}]"});
        maybe(8, "\n", {"dedicated_server: true", "viewports_only: true"});
        text_ += parts_.engine ? "\nphysics: true\ntickables: [{name: T, when_paused: "
                                 "true}]\ncamera_managers: [{name: V}]"
                               : "";
        text_ += "\nactors:\n";
        for (std::size_t actor = 0; actor < actors_; ++actor) {
            add_actor(actor);
        }
        text_ += "events:\n";
        for (int event = 0; event < parts_.events; ++event) {
            add_event();
        }
        return text_;
    }

private:
    using Choices = const std::vector<std::string_view>&;

    void add(std::string_view key, Choices choices) {
        text_ += fmt::format("{}{}", key, choices[luck_.pick(choices.size())]);
    }

    void maybe(std::size_t one_in, std::string_view key, Choices choices) {
        if (luck_.pick(one_in) == 0) {
            add(key, choices);
        }
    }

    void add_actor_name(std::string_view key, std::size_t below, Choices suffixes = {""}) {
        text_ += fmt::format("{}\"A{}", key, luck_.pick(below));
        add("", suffixes);
        text_ += "\"";
    }

    void add_function(std::string_view key, std::size_t below) {
        add_actor_name(key, below, {"", "", ".C"});
    }
    static std::vector<std::string_view> groups() {
        return {kWords<TickGroup>.begin(), kWords<TickGroup>.end() - 1};
    }

    void add_tick(std::size_t actor) {
        add("tick: {can_ever_tick: ",
            {"true", "true", "true", "true", "true", "true", "true", "false"});
        maybe(2, ", group: ", groups());
        maybe(5, ", end_group: ", groups());
        maybe(3, ", interval: ", {"0.03", "0.05", "0.1", "-1"});
        for (const std::string_view flag : {"when_paused", "high_priority", "in_viewports",
                                            "start_enabled", "on_dedicated_server"}) {
            maybe(3, fmt::format(", {}: ", flag), {"true", "false"});
        }
        const std::size_t below = parts_.cycles ? actors_ : actor;
        text_ += ", depends_on: [";
        for (std::size_t edges = below > 0 ? luck_.pick(3) : 0; edges > 0; --edges) {
            add_function("", below);
            text_ += edges > 1 ? ", " : "";
        }
        text_ += "]}";
    }

    void add_actor(std::size_t actor) {
        text_ += fmt::format("- {{name: A{}, ", actor);
        add_tick(actor);
        maybe(5, ", placed: ", {"false"});
        maybe(5, ", time_dilation: ", {"0", "0.3", "2"});
        if (parts_.engine) {
            maybe(6, ", life_span: ", {"0.06", "0.12"});
            add(", timers: [{name: T, rate: ",
                {"0.01, loop: true}]", "0.05}]", "0.04, loop: true, start: false}]"});
            if (actor > 0 && luck_.pick(4) == 0) {
                add_actor_name(", controller: ", actor);
            }
        }
        text_ += ", components: [{name: C, ";
        add_tick(actor);
        if (parts_.engine) {
            maybe(2, ", kind: ",
                  {"movement", "character_movement", "skeletal_mesh, cloth: true",
                   "skeletal_mesh, simulate_physics: true", "primitive, post_physics_tick: true"});
        }
        add(", instances: {count: 9, removal: ", {kWords<Removal>.begin(), kWords<Removal>.end()});
        text_ += parts_.engine ? "}}, {name: D, tick: true, attach_to: C}]}\n" : "}}]}\n";
    }

    void add_event() {
        text_ +=
            fmt::format("- {{frame: {}", 1 + luck_.pick(static_cast<std::size_t>(parts_.frames)));
        maybe(3, ", every: ", {"1", "3"});
        if (luck_.pick(2) == 0) {
            add_actor_name(", by: ", actors_, {"", ".C", parts_.engine ? ":T" : ""});
        }
        const std::size_t kind = luck_.pick(parts_.engine ? 9 : 8);
        if (kind == 0) {
            add(", do: ", {"pause", "resume", "resume", "set_time_dilation, value: 0.5"});
        } else if (kind <= 2) {
            add_function(", target: ", actors_);
            add(", do: ", {"enable_tick", "disable_tick"});
        } else if (kind == 3) {
            add_function(", target: ", actors_);
            add(", do: ",
                {"set_interval, value: 0", "set_interval, value: 0.04",
                 "set_interval, value: 0.02, restart: true", "set_group, value: PostPhysics",
                 "set_high_priority, value: true", "set_high_priority, value: false",
                 "set_tick_when_paused, value: true", "set_tick_when_paused, value: false"});
        } else if (kind == 4) {
            add_function(", target: ", actors_);
            add_function(", depends_on: ", actors_);
            add(", do: ",
                {"remove_dependency", parts_.cycles ? "add_dependency" : "remove_dependency"});
        } else if (kind <= 6) {
            add_actor_name(", target: ", actors_);
            add(", do: ", {"spawn", "spawn", "spawn", "destroy", "set_time_dilation, value: 3"});
        } else if (kind == 7) {
            add_actor_name(", target: ", actors_, {".C"});
            add(", do: destroy_instances, ",
                {"indices: [1, 3]", "ids: [8, 2]", "sphere: {center: [300, 0, 0], radius: 100}"});
            maybe(2, ", ", {"delay_frames: 1", "immediate: true"});
        } else {
            add_actor_name(", target: ", actors_, {":T"});
            add(", do: ", {"start_timer", "clear_timer"});
        }
        text_ += "}\n";
    }

    Luck luck_;
    RandomParts parts_;
    std::size_t actors_;
    std::string text_;
};

}  // namespace

std::string random_scenario(std::uint64_t seed, RandomParts parts) {
    return Generator(seed, parts).scenario();
}

}  // namespace ticksim::test
