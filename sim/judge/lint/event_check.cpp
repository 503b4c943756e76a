#include <algorithm>
#include <map>
#include <set>

#include "sim/base/text.hpp"
#include "sim/judge/lint/lint.hpp"
#include "sim/model/spawning.hpp"

// Events and references that come to nothing: `event-never-happened`, `event-unused`,
// `removal-hits-nothing` and `never-matched`.
namespace ticksim {
namespace {

// What came of one line of `events`. That of a class stands for the events of all its actors.
struct EventOutcome {
    EventId event{};
    bool had_effect = false;
    FrameSet idle_frames;
    std::optional<EventRecord> first_ignored;

    // Worth a word even if the event had an effect at other times.
    std::optional<ObjectId> cannot_be_enabled;
    std::optional<FrameNumber> none_left_in;
    std::optional<std::pair<ObjectId, FrameNumber>> still_waiting;  // The mesh, and when it is due.

    // Of a destroy_instances.
    std::set<ObjectId> meshes;
    FrameSet request_frames;
};

class EventCheck final : public Observer {
public:
    explicit EventCheck(LintContext& context) : context_(context), scenario_(context.scenario) {
        for (const EventId id : scenario_.events.ids()) {
            outcome_of_.add(
                &outcomes_.try_emplace(scenario_.events[id].place, EventOutcome{id}).first->second);
        }
    }

    void on_frame(Run& run) override {
        for (const EventRecord& record : run.frame().events) {
            if (record.event) {
                note(record, run.frame().number, *outcome_of_[*record.event]);
            }
        }
    }

    void on_end(Run& run) override {
        for (auto& [place, outcome] : outcomes_) {
            const Event& event = scenario_.events[outcome.event];
            // An event that --frames or --duration cut off might have done something later.
            const bool is_over = !scenario_.is_cut_short ||
                                 (event.frames.to <= scenario_.frames && !outcome.still_waiting);
            // A removal that waits is dropped with its mesh, and so waits no longer.
            if (outcome.still_waiting &&
                (scenario_.is_cut_short ||
                 run.world().life(*scenario_.ticks[outcome.still_waiting->first].actor) !=
                     ActorLife::Alive)) {
                outcome.still_waiting.reset();
                outcome.had_effect = true;
            }
            const bool is_idle = is_over && !outcome.had_effect;
            if (!is_idle) {
                context_.note_use(place);
            }
            if (is_idle || outcome.cannot_be_enabled || outcome.none_left_in ||
                outcome.still_waiting) {
                report(outcome, is_idle, run.world());
            }
            if (is_over && !run.world().meshes().has_hit(place)) {
                report_no_hit(place, outcome);
            }
        }
    }

private:
    void note(const EventRecord& record, FrameNumber frame, EventOutcome& outcome) const {
        if (record.ignored) {
            outcome.idle_frames.add(frame);
            outcome.first_ignored = outcome.first_ignored.value_or(record);
            if (record.ignored == Ignored::NoneLeft) {
                outcome.none_left_in = outcome.none_left_in.value_or(frame);
            } else if (record.ignored == Ignored::CannotTick &&
                       record.action == Action::EnableTick && record.is_target_named) {
                outcome.cannot_be_enabled = outcome.cannot_be_enabled.value_or(*record.target);
                context_.run.world().keep(*outcome.cannot_be_enabled);
            }
            return;
        }
        if (record.action == Action::DestroyInstances) {
            outcome.meshes.insert(*record.target);
            outcome.request_frames.add(frame);
            const FrameNumber due =
                removal_due_frame(scenario_, scenario_.events[*record.event], frame);
            if (due > scenario_.frames) {
                outcome.idle_frames.add(frame);
                outcome.still_waiting =
                    outcome.still_waiting.value_or(std::pair(*record.target, due));
                return;
            }
        }
        outcome.had_effect = true;
    }

    // A dropped dependency and a component that ticks on have findings of their own, which say
    // more.
    bool has_own_finding(const Event& event, const EventOutcome& outcome) const {
        if (!outcome.first_ignored) {
            return false;
        }
        if (event.action == Action::Deactivate) {
            return context_.options.is_quick ||
                   context_.log.all().contains({event.place, FindingCode::TicksWhileInactive});
        }
        return event.action == Action::AddDependency &&
               outcome.first_ignored->ignored == Ignored::CannotTick;
    }

    void report(const EventOutcome& outcome, bool is_idle, const World& world) {
        const Event& event = scenario_.events[outcome.event];
        if (has_own_finding(event, outcome)) {
            return;
        }
        const bool is_never_used =
            is_idle && !event.is_of_class && !context_.is_used_elsewhere(event.place);
        const std::vector<ObjectId> ticks = ticks_named_by(event);
        context_.log.report(
            {is_never_used ? FindingCode::EventNeverHappened : FindingCode::EventUnused,
             event.place, ticks},
            outcome.idle_frames.count() > 0 ? outcome.idle_frames : frames_due(event),
            [&](Finding& finding) {
                std::tie(finding.message, finding.help) = describe(event, outcome, world);
                if (!ticks.empty()) {
                    finding.names = {scenario_.names[ticks.front()]};
                }
                if (event.by && !ticks.empty() && ticks.front() != ticks.back()) {
                    finding.names.push_back(scenario_.names[ticks.back()]);
                }
            });
    }

    // The message and the help.
    std::pair<std::string, std::string> describe(const Event& event, const EventOutcome& outcome,
                                                 const World& world) const {
        const FrameClock& clock = scenario_.clock;
        if (const std::optional<ObjectId> tick = outcome.cannot_be_enabled) {
            if (world.function(*tick).state == TickState::CannotEverTick) {
                return {fmt::format("enable_tick did nothing: {} can never tick",
                                    scenario_.names[*tick]),
                        "to enable it later, declare it with 'tick: {start_enabled: false}'"};
            }
            if (world.function(*tick).state == TickState::MeshCannotTick) {
                return {fmt::format("enable_tick did nothing: the skeletal mesh of {} never ticks",
                                    scenario_.names[*tick]),
                        "let the mesh tick, or remove the event"};
            }
            return {fmt::format("enable_tick did nothing: {} does not tick on a dedicated server",
                                scenario_.names[*tick]),
                    "let it tick there, or give the event the other 'variants'"};
        }
        if (outcome.none_left_in) {
            return {fmt::format("in {} nothing is left to spawn",
                                clock.describe(*outcome.none_left_in)),
                    "an actor needs 'placed: false' to be spawned, and is spawned only once; raise "
                    "its 'count' for more, or spawn from a 'class'"};
        }
        if (outcome.still_waiting) {
            return {fmt::format("this removal from {} is still waiting when the run ends",
                                scenario_.names[outcome.still_waiting->first]),
                    fmt::format("it falls due in {}; make the run that long, or the delay shorter",
                                clock.describe(outcome.still_waiting->second))};
        }
        if (outcome.first_ignored) {
            return describe_ignored(event.action, *outcome.first_ignored->ignored);
        }
        const std::string never = fmt::format("this {} never happened: ", word_for(event.action));
        if (event.frames.from > scenario_.frames) {
            return {never + "the run ends with " + clock.describe(scenario_.frames),
                    fmt::format("make the run reach {}, or move the event",
                                clock.describe(event.frames.from))};
        }
        return {never + (event.by ? "what 'by' names did not tick in its frames"
                                  : "no actor of its class was alive in its frames"),
                "pick a frame in which that ticks; 'ticksim explain' says why it does not"};
    }

    static std::pair<std::string, std::string> describe_ignored(Action action, Ignored reason) {
        const std::string nothing = fmt::format("this {} did nothing: ", word_for(action));
        if (reason == Ignored::NotAlive) {
            return {nothing + "what it names was not spawned yet, or destroyed",
                    "move it to a frame in which what it names is alive"};
        }
        if (reason == Ignored::CannotTick) {
            return {nothing + "what it names cannot tick", "let what it names tick, or remove it"};
        }
        return {nothing + (action == Action::Deactivate
                               ? "the component was not active, so its tick was left as it was"
                               : "things were that way already"),
                "remove it, or look at the events that come before it"};
    }

    void report_no_hit(SourceOffset place, const EventOutcome& outcome) {
        for (const ObjectId mesh : outcome.meshes) {
            context_.log.report(
                {FindingCode::RemovalHitsNothing, place, {mesh}}, outcome.request_frames,
                [&](Finding& finding) {
                    finding.names = {scenario_.names[mesh]};
                    finding.message =
                        fmt::format("this removal hits nothing: it never selects an instance of {}",
                                    scenario_.names[mesh]);
                    finding.help = "aim it at an instance that stands when it happens";
                });
        }
    }

    // Its targets come first.
    std::vector<ObjectId> ticks_named_by(const Event& event) const {
        std::vector<ObjectId> ticks;
        const auto take = [&](Slice<Match> matches) {
            for (const Match match : scenario_.matches[matches]) {
                ticks.push_back(match.id);
            }
        };
        std::set<Slice<Match>> taken;
        for (const Binding& binding : event.bindings) {
            for (const Slice<Match> matches : {binding.targets, binding.depends_on}) {
                if (taken.insert(matches).second) {
                    take(matches);
                }
            }
        }
        take(event.by.value_or(Slice<Match>{}));
        return ticks;
    }

    // The frames of the run in which it was meant to happen. Of one that repeats in seconds, the
    // first.
    FrameSet frames_due(const Event& event) const {
        const FrameNumber last =
            std::min(event.repeat_in_time ? event.frames.from : event.frames.to, scenario_.frames);
        if (event.every == 1 && event.frames.from <= last) {
            return FrameSet({event.frames.from, last});
        }
        FrameSet frames;
        for (FrameNumber frame = event.frames.from; frame <= last; frame += event.every) {
            frames.add(frame);
        }
        return frames;
    }

    LintContext& context_;
    const Scenario& scenario_;
    std::map<SourceOffset, EventOutcome> outcomes_;
    IdVector<EventId, EventOutcome*> outcome_of_;
};

}  // namespace

std::unique_ptr<Observer> make_event_check(LintContext& context) {
    return std::make_unique<EventCheck>(context);
}

// `never-matched`: a reference such as Bullet_700 or Bullet_7*, when fewer are spawned.

namespace {

class SpawnReferenceCheck final : public Observer {
public:
    explicit SpawnReferenceCheck(LintContext& context)
        : context_(context), scenario_(context.scenario) {
        for (const auto& [place, reference] : scenario_.spawn_references) {
            for (const Match& match : reference.matches) {
                unmet_.emplace(match.id, std::pair(place, match));
            }
        }
    }

    void on_frame(Run& run) override {
        for (const ObjectId id :
             unmet_.empty() ? std::span<const ObjectId>{} : run.frame().spawned_ids) {
            for (const ObjectId key : {id, template_of(scenario_, id)}) {
                for (auto [entry, end] = unmet_.equal_range(key); entry != end;) {
                    const auto& [place, match] = entry->second;
                    const bool is_met = stands_for(scenario_, match, id);
                    if (is_met) {
                        met_.insert(place);
                    }
                    entry = is_met ? unmet_.erase(entry) : std::next(entry);
                }
            }
        }
    }

    void on_end(Run& /*run*/) override {
        for (const auto& [place, reference] : scenario_.spawn_references) {
            if (met_.contains(place) || scenario_.is_cut_short) {
                context_.note_use(place);
            } else if (!is_in_idle_event(reference) && !context_.is_used_elsewhere(place)) {
                report(place, reference);
            }
        }
    }

private:
    // Then the event's own finding tells of it.
    bool is_in_idle_event(const SpawnReference& reference) const {
        const auto& findings = context_.log.all();
        return reference.event &&
               (findings.contains({*reference.event, FindingCode::EventNeverHappened}) ||
                findings.contains({*reference.event, FindingCode::EventUnused}));
    }

    void report(SourceOffset place, const SpawnReference& reference) {
        const ObjectId first = reference.matches.front().id;
        context_.log.report(
            {FindingCode::NeverMatched, place, {first}}, FrameSet(), [&](Finding& finding) {
                finding.message =
                    fmt::format("{} matches nothing in the run, since no such actor is spawned",
                                in_quotes(reference.text));
                finding.help = fmt::format(
                    "name one that is; to say how many there are, expect 'actors: {}_*' with "
                    "'alive'",
                    spawned_class_of(scenario_, first)->stem);
                finding.names = {scenario_.names[first]};
            });
    }

    LintContext& context_;
    const Scenario& scenario_;
    std::multimap<ObjectId, std::pair<SourceOffset, Match>> unmet_;
    std::set<SourceOffset> met_;
};

}  // namespace

std::unique_ptr<Observer> make_spawn_reference_check(LintContext& context) {
    return std::make_unique<SpawnReferenceCheck>(context);
}

}  // namespace ticksim
