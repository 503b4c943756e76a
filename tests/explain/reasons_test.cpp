// Holds each reason that the simulator records, and that explain words, to what the run did.
#include <algorithm>
#include <map>
#include <regex>
#include <set>

#include "sim/explain/explain.hpp"
#include "sim/model/phrases.hpp"
#include "tests/support/random_scenario.hpp"
#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

// A run in which everything is watched.
struct WatchedRun {
    Scenario scenario;
    std::vector<Frame> frames;
    std::vector<Reasons> reasons;

    explicit WatchedRun(const std::string& yaml) : scenario(load(yaml)) {
        std::vector<ObjectId> all;
        for (const ObjectId id : scenario.ticks.ids()) {
            all.push_back(id);
        }
        World world(scenario, {});
        world.watch(all);
        for (FrameNumber number = 1; number <= scenario.frames; ++number) {
            frames.push_back(world.step(true));
            reasons.push_back(world.reasons());
        }
    }

    bool ticks(ObjectId id, std::size_t index) const {
        return std::ranges::count(frames[index].ticks, id, &TickRecord::tick) > 0;
    }

    std::optional<Skip> skip(ObjectId id, std::size_t index) const {
        std::optional<Skip> last;
        for (const Skip& each : reasons[index].skips) {
            last = each.tick == id ? each : last;
        }
        return last;
    }

    bool is_about(const EventRecord& event, ObjectId id) const {
        const bool is_of_actor = event.action == Action::Spawn || event.action == Action::Destroy;
        return !event.ignored && event.target &&
               (is_of_actor ? scenario.ticks[*event.target].actor == scenario.ticks[id].actor
                            : event.target == id);
    }

    // Whether the trace has one of these done to it, in frames [first, last].
    bool has_event(ObjectId id, const std::set<Action>& actions, std::size_t first,
                   std::size_t last) const {
        return std::any_of(&frames[first], &frames[last] + 1, [&](const Frame& frame) {
            return std::ranges::any_of(frame.events, [&](const EventRecord& event) {
                return is_about(event, id) && (actions.empty() || actions.contains(event.action));
            });
        });
    }

    // Whether, left alone, it ticks in the frame in which its time runs out, give or take rounding.
    bool keeps_its_appointment(const Skip& skip, std::size_t index) const {
        constexpr double kRounding = 1e-5;
        double left = skip.time_left.value().value;
        for (std::size_t next = index + 1; next < frames.size(); ++next) {
            if (frames[next].paused || has_event(skip.tick, {}, index, next)) {
                break;
            }
            left -= frames[next].delta.value;
            const bool had_turn =
                std::ranges::count(reasons[next].turns, skip.tick, &Turn::tick) > 0;
            // A next-tick timer may have more starts than the latest, which `time_left` is of.
            if (had_turn || left < -kRounding) {
                return had_turn && (left < kRounding || scenario.ticks[skip.tick].timer.next_tick);
            }
        }
        return true;
    }

    bool is_true(const Skip& skip, std::size_t index) const {
        const ObjectDeclaration& declared = scenario.ticks[skip.tick];
        const auto so_far = [&](const std::set<Action>& actions) {
            return has_event(skip.tick, actions, 0, index);
        };
        const bool has_joined = has_event(
            skip.tick, {Action::EnableTick, Action::Activate, Action::Spawn, Action::PlayTimeline},
            index, index);
        switch (skip.reason) {
            case SkipReason::CannotEverTick:
                return !declared.settings.can_ever_tick;
            case SkipReason::NotOnDedicatedServer:
                return scenario.dedicated_server && !declared.settings.on_dedicated_server;
            case SkipReason::MeshCannotTick: {
                const TickSettings& mesh =
                    scenario.ticks[skeletal_mesh_of(scenario, skip.tick)].settings;
                return !mesh.can_ever_tick ||
                       (scenario.dedicated_server && !mesh.on_dedicated_server);
            }
            case SkipReason::MeshDisabled:
                return has_event(skeletal_mesh_of(scenario, skip.tick),
                                 {Action::DisableTick, Action::Deactivate}, 0, index);
            case SkipReason::NotSpawned:
                return !scenario.actors[*declared.actor].placed &&
                       (index == 0 || !has_event(skip.tick, {Action::Spawn}, 0, index - 1));
            case SkipReason::Destroyed:
                return so_far({Action::Destroy});
            case SkipReason::Disabled:
                return !declared.settings.start_enabled || declared.stagger_frames > 0 ||
                       declared.timeline || so_far({Action::DisableTick, Action::Deactivate});
            case SkipReason::Cooling:
            case SkipReason::NotDue:
                return keeps_its_appointment(skip, index);
            case SkipReason::StalledInPause:
                return frames[index].paused && (scenario.paused_intervals != PausedIntervals::Run);
            case SkipReason::GamePaused:
                return frames[index].paused;
            case SkipReason::NotInViewports:
                return scenario.viewports_only && !declared.settings.in_viewports;
            case SkipReason::AlreadyPlanned:
            case SkipReason::OutOfRounds:
            case SkipReason::JoinedAfterPlanning:
                return has_joined || declared.distance_from_mesh > 0;  // Or by its mesh's tick.
            case SkipReason::NotStarted:
                return declared.kind == ObjectKind::Delay || !declared.timer.start;
            case SkipReason::Cleared:
                return so_far({Action::ClearTimer});
            case SkipReason::Finished:
                return !declared.timer.loop &&
                       std::ranges::any_of(std::span(frames).first(index), [&](const Frame& frame) {
                           return std::ranges::count(frame.ticks, skip.tick, &TickRecord::tick) > 0;
                       });
            case SkipReason::TimelineStopped:
            case SkipReason::TimelinePlaying:
                return declared.kind == ObjectKind::Finished &&
                       (skip.reason == SkipReason::TimelineStopped ||
                        scenario.ticks[declared.delay.owner].timeline->autoplay ||
                        has_event(declared.delay.owner, {Action::PlayTimeline}, 0, index));
            case SkipReason::TimerPaused:
                break;
        }
        return so_far({Action::PauseTimer});
    }
};

std::string level_for_reasons(std::uint64_t seed) {
    return random_scenario(seed, {.frames = 12, .events = 25, .calls = seed % 2 == 0});
}

TEST(Reasons, WhateverDoesNotTickHasOneThatIsTrue) {
    std::set<SkipReason> seen;
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        const WatchedRun run(level_for_reasons(seed));
        for (std::size_t index = 0; index < run.frames.size(); ++index) {
            for (const ObjectId id : run.scenario.ticks.ids()) {
                if (run.ticks(id, index)) {
                    continue;
                }
                const std::optional<Skip> skip = run.skip(id, index);
                ASSERT_TRUE(skip && run.is_true(*skip, index))
                    << run.scenario.names[id] << " in frame " << index + 1 << ", reason "
                    << (skip ? static_cast<int>(skip->reason) : -1) << ", of\n"
                    << level_for_reasons(seed);
                seen.insert(skip->reason);
            }
        }
    }
    // These two are rare, and have tests of their own.
    seen.insert({SkipReason::OutOfRounds, SkipReason::JoinedAfterPlanning});
    EXPECT_THAT(seen, SizeIs(static_cast<std::size_t>(SkipReason::TimelinePlaying) + 1));
}

// Checks the events that one explanation names. Returns how many there were.
std::size_t expect_named_events_to_precede(const WatchedRun& run, ObjectId id, FrameNumber asked,
                                           const std::string& line) {
    static const std::regex kEvent(
        R"(the (\w+) on line (\d+), (?:before|inside (?:the tick of )?(\S+) in) frame (\d+))");
    std::smatch named;
    if (!std::regex_search(line, named, kEvent) || line.find("afterwards") != npos) {
        return 0;
    }
    const FrameNumber number = std::stoi(named[4]);
    EXPECT_LE(number, asked) << line;
    const Frame& frame = run.frames.at(static_cast<std::size_t>(number - 1));
    const auto own_tick =
        std::ranges::find(frame.ticks, id, &TickRecord::tick) - frame.ticks.begin();
    EXPECT_TRUE(std::ranges::any_of(frame.events, [&](const EventRecord& event) {
        return event.event && word_for(event.action) == named[1].str() &&
               run.scenario.source.line_number(run.scenario.events[*event.event].place) ==
                   std::stoul(named[2]) &&
               (event.by ? name_of_trigger(event, run.scenario.names) : "") == named[3].str() &&
               (number < asked || event.ticks_before <= own_tick);
    })) << line;
    return 1;
}

TEST(Reasons, AnEventThatExplainNamesDidComeFirstAndTheNextTickIsWhenItSays) {
    constexpr std::string_view kNext = "it next ticks in frame ";
    std::size_t events = 0;
    std::size_t predictions = 0;
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        const WatchedRun run(level_for_reasons(seed));
        for (const ObjectId id : run.scenario.ticks.ids()) {
            const FrameNumber asked =
                1 + (FrameNumber{index_of(id)} * 5 + static_cast<FrameNumber>(seed)) % 12;
            SCOPED_TRACE(
                fmt::format("{} in frame {} of seed {}", run.scenario.names[id], asked, seed));
            for (const std::string& line : explain_ticks(run.scenario, {id}, asked)) {
                events += expect_named_events_to_precede(run, id, asked, line);
                const std::size_t at = line.find(kNext);
                const std::size_t next =
                    at == npos ? 0 : std::stoul(line.substr(at + kNext.size()));
                predictions += next > 0 ? 1 : 0;
                for (auto number = static_cast<std::size_t>(asked); number <= next; ++number) {
                    EXPECT_EQ(run.ticks(id, number - 1), number == next);
                }
            }
        }
    }
    EXPECT_GT(events, 30U);
    EXPECT_GT(predictions, 10U);
}

TEST(Reasons, WhatJoinsAfterTheTickGroupsWaitsForTheNextFrame) {
    const WatchedRun run(R"(
        frames: 2
        actors: {name: A, tick: {start_enabled: false}}
        tickables: {name: Net, step: NetSend}
        events: {by: Net, do: enable_tick, target: A})");
    EXPECT_EQ(run.skip(ObjectId{0}, 0).value().reason, SkipReason::JoinedAfterPlanning);
    EXPECT_TRUE(run.ticks(ObjectId{0}, 1));
}

std::string joined(const Explanation& lines) {
    std::string text;
    for (const std::string& line : lines) {
        text += line + "\n";
    }
    return text;
}

constexpr std::string_view kReasonOfLastResort = "gives up";

TEST(Reasons, ExplainAgreesWithTheRun) {
    for (std::uint64_t seed = 1; seed <= 8; ++seed) {
        const Simulation run = simulate(random_scenario(seed, {.frames = 6, .events = 25}));
        const Scenario& scenario = run.scenario;
        for (const ObjectId tick : scenario.ticks.ids()) {
            const std::string story = joined(explain_ticks(scenario, {tick}, {}));
            EXPECT_EQ(story.find(" runs in ") == npos, run.frames_of(scenario.names[tick]).empty())
                << story;
            EXPECT_THAT(story, Not(HasSubstr(kReasonOfLastResort)));
        }
        for (const Frame& frame : run.frames) {
            for (const RemovalRecord& removal : frame.removals) {
                EXPECT_THAT(
                    joined(explain_mesh(scenario, {removal.mesh})),
                    HasSubstr(fmt::format("Frame {}: {}", frame.number, describe(removal))));
            }
        }
    }
}

TEST(Reasons, RunawaySpawningRunsOutOfRounds) {
    const WatchedRun run(R"(
        frames: 1
        actors: [{name: Seed, tick: {group: LastDemotable}}, {name: Weed, count: 102, placed: false, tick: true}]
        events: [{by: [Seed, Weed_*], do: spawn, target: Weed_*, count: 1}])");
    EXPECT_TRUE(run.ticks(ObjectId{101}, 0));
    EXPECT_EQ(run.skip(ObjectId{102}, 0).value().reason, SkipReason::OutOfRounds);
    EXPECT_THAT(joined(explain_ticks(run.scenario, {ObjectId{102}}, 1)),
                HasSubstr(kReasonOfLastResort));
}

}  // namespace
}  // namespace ticksim::test
