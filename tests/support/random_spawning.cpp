#include "tests/support/random_spawning.hpp"

#include <array>
#include <initializer_list>
#include <regex>
#include <string_view>

#include "sim/base/text.hpp"
#include "sim/engine/tick/luck.hpp"

namespace ticksim::test {
namespace {

constexpr std::array<std::string_view, 3> kSpawnedClasses{"Shot", "Pawn", "Spark"};
constexpr int kMostOfAClass = 16;

// In a choice, `$` stands for any of the classes, and `?` for a digit.
class SpawningDice {
public:
    explicit SpawningDice(std::uint64_t seed) : luck_(seed) {}

    std::string one_of(std::initializer_list<std::string_view> choices) {
        std::string text;
        for (const char c : choices.begin()[luck_.pick(choices.size())]) {
            if (c == '$') {
                text += kSpawnedClasses.at(luck_.pick(kSpawnedClasses.size()));
            } else {
                text += c == '?' ? static_cast<char>('1' + luck_.pick(9)) : c;
            }
        }
        return text;
    }

    std::string a_class(std::string_view name) {
        std::string text = fmt::format("  {}: {{tick: {{", name);
        text += one_of({"when_paused: true", "when_paused: false", "group: PostPhysics"});
        text += one_of({"", "", ", interval: 0.1", ", interval: 0.?"});
        text += one_of({"", "", "", ", stagger_frames: ?"});
        text += one_of({"}", "}", ", depends_on: Gun}", ", depends_on: 'AI_#'}",
                        ", depends_on: [Radar, 'AI_#.Eye', self.Glow]}"});
        text += one_of({"", ", life_span: 0.1", ", life_span: 0.15", ", life_span: 0.?"});
        text += one_of({"", "", ", controller: 'AI_#'", ", controller: Radar"});
        text += one_of({", timers: {name: T, rate: 0.07, loop: true}",
                        ", timers: {name: T, rate: 0.02, loop: true}",
                        ", timers: {name: T, rate: 0.?}"});
        text += ", delays: {name: D, duration: 0.12}, components: [{name: Fly, kind: movement}";
        text += ", {name: Glow, tick: true, auto_activate: true";
        text += one_of({"", "", ", attach_to: Fly", ", attach_to: 'AI_#.Eye'"});
        text += name == "Spark" ? one_of({"", ", instances: {count: 4}"}) : "";
        const bool has_mesh = text.ends_with("4}");
        text += "}], events: [{" + a_cause_in_a_class();
        text += ", do: " + an_action_of_an_actor();
        text += "}, {" + a_cause_in_a_class();
        text += ", do: " + (has_mesh ? "destroy_instances, target: self.Glow, indices: [0], "
                                       "delay_frames: 1"
                                     : an_action_of_an_actor());
        text += name == "Shot" ? "}, {by: 'self:EndPlay', do: spawn, class: Spark, count: 1" : "";
        return text + "}]}\n";
    }

    std::string an_event() {
        std::string text =
            one_of({"- {frame: ?, every: ?, ", "- {frame: 1?, ", "- {frame: ?, every: 2, "});
        const std::string by =
            one_of({"", "", "Gun", "Radar", "'$_*:T'", "'$_*:D'", "'$_*:EndPlay'",
                    "'$_*:BeginPlay'", "$_1*", "$_?", "[Shot_*, Shot_?, '*t_1*']"});
        text += by.empty() ? "do: " : "by: " + by + ", do: ";
        const bool has_self = by.find('_') != std::string::npos && luck_.pick(2) == 0;
        return text + (has_self ? an_action_of_an_actor() : an_action()) + "}\n";
    }

    std::string an_expectation() {
        return one_of({"- {order: [Gun, $_*]}\n",
                       "- {order: [Shot_*.Fly, Pawn_*], allow_luck: true}\n",
                       "- {order: [Shot_?, Shot_*]}\n", "- {tick: $_*, count: {min: ?0}}\n",
                       "- {tick: $_1*, max_per_frame: 2}\n", "- {tick: $_?, frames: [?]}\n",
                       "- {tick: $_*.Glow, never: {from: 2?, to: 30}}\n",
                       "- {tick: $_*.Glow, group: DuringPhysics}\n",
                       "- {tick: $_*, enabled: true}\n", "- {tick: $_*, interval: 0, frame: 1?}\n",
                       "- {tick: $_*.Fly, enabled: true, from: ?, to: 2?}\n",
                       "- {actors: $_*, alive: {max: 2}, frame: 1?}\n",
                       "- {actors: [Shot_*, '*_1*'], alive: ?}\n"});
    }

private:
    std::string a_cause_in_a_class() {
        return one_of({"by: self, frame: ?, every: 3", "by: 'self:BeginPlay'", "by: 'self:EndPlay'",
                       "by: 'self:T'", "by: 'self:D'", "frame: ?, every: ?",
                       "by: Radar, frame: ?, every: 4", "by: 'AI_#', frame: ?, every: 2",
                       "by: [self, Gun], frame: ?, every: 5", "by: '$_#:EndPlay'"});
    }

    std::string an_action_of_an_actor() {
        return one_of({"destroy, target: self", "destroy, target: '$_#'",
                       "start_delay, target: 'self:D'", "start_timer, target: 'self:T'",
                       "disable_tick, target: self.Fly, for: ?",
                       "disable_tick, target: 'AI_#', for: 2", "enable_tick, target: self",
                       "set_high_priority, target: self, value: true",
                       "add_dependency, target: Radar, depends_on: self",
                       "add_dependency, target: Radar, depends_on: [self.Glow, 'AI_#']",
                       "add_dependency, target: self.Glow, depends_on: '$_#'",
                       "add_dependency, target: self, depends_on: $_*.Fly",
                       "remove_dependency, target: Radar, depends_on: self",
                       "remove_dependency, target: Radar, depends_on: 'AI_#'",
                       "attach, target: Gun.Sight, parent: self.Glow",
                       "attach, target: self.Glow, parent: 'AI_#.Eye'",
                       "possess, target: Gun, controller: self",
                       "possess, target: self, controller: Gun", "unpossess, target: self"});
    }

    std::string an_action() {
        return one_of(
            {"destroy, target: $_*", "destroy, target: [$_?, $_1*]", "start_delay, target: '$_*:D'",
             "set_interval, target: $_*, value: 0.2, restart: true",
             "set_group, target: [Shot_*.Glow, $_*.Fly], value: PostPhysics",
             "deactivate, target: $_*.Glow", "attach, target: $_*.Glow, parent: Fly",
             "attach, target: Gun.Sight, parent: $_?.Glow", "detach, target: [Gun.Sight, $_*.Glow]",
             "unpossess, target: Gun", "pause_timer, target: '$_*:T'",
             "add_dependency, target: Radar, depends_on: $_*.Glow",
             "add_dependency, target: [Gun, Gun.Sight], depends_on: [$_*, AI_?]",
             "add_dependency, target: $_*, depends_on: Radar",
             "remove_dependency, target: [Radar, Gun, Gun.Sight], depends_on: [AI_*, $_1*]",
             "set_high_priority, target: [Radar, Gun], value: true",
             "set_high_priority, target: Radar, value: false",
             "set_time_dilation, target: $_*, value: 2",
             "disable_tick, target: '*_1*.Fly', for: 6"});
    }

    Luck luck_;
};

}  // namespace

RandomSpawning::RandomSpawning(std::uint64_t seed)
    : settings("frames: 30\nfps: 20\npaused_intervals: stall\n"),
      classes("classes:\n"),
      actors(fmt::format(R"(actors:
- {{name: Radar, tick: true}}
- {{name: Gun, tick: {{when_paused: true}}, components: {{name: Sight, tick: true}}}}
- {{name: AI, count: {}, tick: true, components: {{name: Eye, tick: true}}}}
)",
                         kMostOfAClass)),
      events(R"(events:
- {frame: 1, every: 3, until: 22, by: Gun, do: spawn, class: Shot, count: 2}
- {frame: 2, every: 2, do: spawn, class: Pawn, count: 1}
)"),
      expect("expect:\n") {
    SpawningDice dice(seed);
    settings += dice.one_of({"", "pauses: {from: 1?, to: 20}\n"});
    for (const std::string_view name : kSpawnedClasses) {
        classes += dice.a_class(name);
    }
    for (int item = 0; item < 8; ++item) {
        events += dice.an_event();
        expect += dice.an_expectation();
    }
}

std::string RandomSpawning::with_plain_actors() const {
    RandomSpawning plain = *this;
    for (const std::string_view name : kSpawnedClasses) {
        plain.actors += fmt::format("- {{name: {0}, class: {0}, count: {1}, placed: false}}\n",
                                    name, kMostOfAClass);
    }
    const std::regex spawn(R"(spawn, class: (\w+))");
    return std::regex_replace(plain.text(), spawn, "spawn, target: $1_*");
}

}  // namespace ticksim::test
