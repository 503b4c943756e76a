// `event-never-happened`. The run warns of these itself; this adds the frames, names and mend.
#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "sim/base/text.hpp"
#include "sim/engine/instances/meshes.hpp"
#include "sim/model/warnings.hpp"
#include "sim/tools/lint/check.hpp"

namespace ticksim {
namespace {

// The actions that ticksim 0.1 had, and so the only ones whose idle events it reported.
constexpr std::array kFirstActions{Action::Pause,
                                   Action::Resume,
                                   Action::SetTimeDilation,
                                   Action::EnableTick,
                                   Action::DisableTick,
                                   Action::SetInterval,
                                   Action::SetGroup,
                                   Action::SetTickWhenPaused,
                                   Action::SetHighPriority,
                                   Action::AddDependency,
                                   Action::RemoveDependency,
                                   Action::Spawn,
                                   Action::Destroy,
                                   Action::StartTimer,
                                   Action::ClearTimer,
                                   Action::DestroyInstances,
                                   Action::AddInstances};

class EventCheck final : public LintCheck {
public:
    explicit EventCheck(const LintContext& context)
        : context_(context), scenario_(context.scenario) {}

    void on_frame(FrameView& view, const WorldState& /*world*/) override {
        const FrameNumber frame = view.frame().number;
        for (const EventRecord& record : view.frame().events) {
            if (!record.event) {
                continue;
            }
            if (record.ignored || (record.action == Action::DestroyInstances &&
                                   removal_due_frame(scenario_, scenario_.events[*record.event],
                                                     frame) > scenario_.frames)) {
                IdleFrames& idle = idle_[*record.event];
                idle.cause = idle.frames.count() == 0 ? record.ignored : idle.cause;
                idle.frames.add(frame);
            }
        }
    }

    void on_end(const RunEnd& end) override {
        std::map<SourceOffset, EventId> events;
        for (const EventId id : scenario_.events.ids()) {
            events.emplace(scenario_.events[id].place, id);
        }
        for (const Diagnostic& warning : end.warnings) {
            if (warning.warning == Warning::IdleEvent ||
                warning.warning == Warning::NoneLeftToSpawn ||
                warning.warning == Warning::RemovalStillWaiting) {
                report(events.at(warning.place), warning);
            }
        }
    }

private:
    // The frames in which an event did nothing, and why it first did not.
    struct IdleFrames {
        FrameSet frames;
        std::optional<Ignored> cause;
    };

    // Its targets come first.
    std::vector<TickId> ticks_named_by(const Event& event) const {
        std::vector<TickId> ticks;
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

    std::string mend_for(EventId id, const Diagnostic& warning) {
        constexpr Words<kWords<Ignored>.size()> kMends{
            "remove it, or look at the events that come before it",
            "move it to a frame in which what it names is alive",
            "let what it names tick, or remove it", "raise the actor's 'count'"};
        const Event& event = scenario_.events[id];
        if (warning.warning == Warning::RemovalStillWaiting) {
            return fmt::format("{}; make the run that long, or the delay shorter", warning.help);
        }
        if (!warning.help.empty()) {
            return warning.help;
        }
        if (const std::optional<Ignored> cause = idle_[id].cause) {
            return std::string(kMends.at(static_cast<std::size_t>(*cause)));
        }
        return event.frames.from > scenario_.frames
                   ? fmt::format("make the run reach {}, or move the event",
                                 scenario_.clock.describe(event.frames.from))
                   : "pick a frame in which that ticks; 'ticksim explain' says why it does not";
    }

    void report(EventId id, const Diagnostic& warning) {
        constexpr LintCode kCode = LintCode::EventNeverHappened;
        const Event& event = scenario_.events[id];
        const std::vector<TickId> ticks = ticks_named_by(event);
        // The finding on a deactivate that did nothing says so, and says more.
        if (context_.findings.all().contains({event.place, LintCode::TicksWhileInactive}) ||
            context_.allowances.accept(kCode, ticks)) {
            return;
        }
        LintFinding& finding =
            context_.findings.at(kCode, event.place, static_cast<std::size_t>(*warning.warning));
        finding.warns_by_default = std::ranges::count(kFirstActions, event.action) == 0;
        finding.message = warning.message;
        finding.mend = mend_for(id, warning);
        finding.frames = idle_[id].frames.count() > 0 ? idle_[id].frames : frames_due(event);
        if (!ticks.empty()) {
            finding.names = {scenario_.names[ticks.front()]};
        }
        if (event.by && !ticks.empty() && ticks.front() != ticks.back()) {
            finding.names.push_back(scenario_.names[ticks.back()]);
        }
    }

    LintContext context_;
    const Scenario& scenario_;
    std::map<EventId, IdleFrames> idle_;
};

}  // namespace

std::unique_ptr<LintCheck> make_event_check(const LintContext& context) {
    return std::make_unique<EventCheck>(context);
}

}  // namespace ticksim
