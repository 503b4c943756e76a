#include "sim/explain/explain.hpp"

#include <algorithm>
#include <utility>

#include "sim/base/text.hpp"
#include "sim/explain/causes.hpp"
#include "sim/model/finding.hpp"
#include "sim/model/spawning.hpp"
#include "sim/run/run.hpp"

namespace ticksim {
namespace {

// Groups the frames of a run by what happened in them, so that 600 frames read as a few paragraphs:
//
//     Radar does not tick on frames 2-3, 5-6, because it is cooling. In frame 2:
//       its interval is 0.05 s (line 3)
class ExplanationGroups {
public:
    // What happened, in words that fit every frame of the group.
    struct Headline {
        std::string what;  // "Radar does not tick"
        std::string why;   // ", because it is cooling"

        bool operator==(const Headline&) const = default;
    };

    // Returns the group's index. `details` is called only for a group's first frame.
    template <class Details>
    std::size_t add(const Headline& headline, FrameNumber frame, Details details) {
        std::size_t index = 0;
        while (index < groups_.size() && groups_[index].headline != headline) {
            ++index;
        }
        if (index == groups_.size()) {
            groups_.push_back({headline, {}, details()});
        }
        groups_[index].frames.add(frame);
        return index;
    }

    std::size_t size() const { return groups_.size(); }
    void add_detail(std::size_t group, std::string line) {
        groups_[group].details.push_back(std::move(line));
    }

    Explanation lines(const FrameClock& clock) const {
        Explanation lines;
        for (const auto& [headline, frames, details] : groups_) {
            if (!lines.empty()) {
                lines.emplace_back();
            }
            const std::string first = clock.describe(frames.ranges().front().from);
            if (frames.count() == 1) {
                lines.push_back(fmt::format("{} in {}{}.", headline.what, first, headline.why));
            } else {
                lines.push_back(fmt::format("{} on {}{}.{}", headline.what, frames.describe(),
                                            headline.why,
                                            details.empty() ? "" : fmt::format(" In {}:", first)));
            }
            append_lines(lines, details, "  ");
        }
        return lines;
    }

private:
    struct Group {
        Headline headline;
        FrameSet frames;
        Explanation details;
    };

    std::vector<Group> groups_;
};

// Explains one thing that ticks, or the order of two, as the frames of a run go by. It keeps the
// history of each, and words the reasons that the simulator has recorded.
class TickExplainer {
public:
    TickExplainer(const Scenario& scenario, const std::vector<ObjectId>& ticks)
        : run_(scenario), scenario_(run_.scenario()) {
        run_.record_all_reasons().world().watch(ticks);
        for (const ObjectId tick : ticks) {
            subjects_.push_back({tick, TickHistory(scenario_, tick), {}});
        }
    }

    // Plays on past the frame asked about until it can say when each subject next ticks.
    Explanation explain(std::optional<FrameNumber> asked) {
        const auto is_waiting = [](const Subject& each) { return !each.groups_waiting.empty(); };
        for (FrameNumber frame = 1;
             (frame <= asked.value_or(frame) || std::ranges::any_of(subjects_, is_waiting)) &&
             run_.advance();
             ++frame) {
            for (Subject& subject : subjects_) {
                begin_frame(subject, frame);
            }
            if (frame == asked.value_or(frame)) {
                explain_frame({run_.view(), run_.view().dependencies()});
            }
            for (Subject& subject : subjects_) {
                subject.history.end_frame(run_.reasons());
            }
        }
        for (Subject& subject : subjects_) {
            require_spawn(run_, subject.tick);
            end_waits(subject, "it has no further tick before the run ends with ",
                      scenario_.frames);
        }
        return groups_.lines(scenario_.clock);
    }

private:
    struct Subject {
        ObjectId tick{};
        TickHistory history;
        std::vector<std::size_t> groups_waiting;  // To say when it ticks next.
    };

    void end_waits(Subject& subject, const std::string& words, FrameNumber frame) {
        for (const std::size_t group : std::exchange(subject.groups_waiting, {})) {
            groups_.add_detail(group, words + scenario_.clock.describe(frame));
        }
    }

    void begin_frame(Subject& subject, FrameNumber frame) {
        subject.history.begin_frame(frame, run_.reasons());
        if (run_.view().first_tick_of(subject.tick) != kNoIndex) {
            end_waits(subject, "it next ticks in ", frame);
        }
        // A later frame may name the actor that changed it, so no other may take that actor's ids.
        for (const TickHistory::Entry& entry : subject.history.this_frame()) {
            if (entry.change.cause.by) {
                run_.world().keep(*entry.change.cause.by);
            }
        }
    }

    void explain_frame(const FrameContext& context) {
        const Frame& frame = context.frame();
        const auto position_of = [&](ObjectId tick) { return context.view.first_tick_of(tick); };
        bool have_all_ticked = true;
        for (Subject& subject : subjects_) {
            if (position_of(subject.tick) != kNoIndex) {
                continue;
            }
            have_all_ticked = false;
            const Absence absence = why_absent(scenario_, subject.tick, context, subject.history);
            const std::size_t groups_before = groups_.size();
            const std::size_t group = groups_.add(
                {scenario_.names[subject.tick] + " does not tick", ", because " + absence.reason},
                frame.number, [&] { return absence.details; });
            if (group == groups_before && absence.is_waiting) {
                subject.groups_waiting.push_back(group);
            }
        }
        if (!have_all_ticked) {
            return;
        }
        const Subject& first = subjects_.front();
        if (subjects_.size() == 1) {
            groups_.add({fmt::format("{} runs in {}", scenario_.names[first.tick],
                                     word_for(frame.ticks[position_of(first.tick)].step)),
                         ""},
                        frame.number,
                        [&] { return why_present(scenario_, first.tick, context, first.history); });
            return;
        }
        TickPair ran{first.tick, subjects_.back().tick};
        if (position_of(ran.later) < position_of(ran.earlier)) {
            std::swap(ran.earlier, ran.later);
        }
        groups_.add({fmt::format("{} runs before {}", scenario_.names[ran.earlier],
                                 scenario_.names[ran.later]),
                     context.view.guarantees().is_guaranteed(ran.earlier, ran.later)
                         ? ", and that is guaranteed"
                         : ", but only by luck"},
                    frame.number, [&] { return why_in_order(scenario_, ran, context); });
    }

    Run run_;
    const Scenario& scenario_;
    std::vector<Subject> subjects_;
    ExplanationGroups groups_;
};

}  // namespace

void append_lines(Explanation& lines, const Explanation& more, std::string_view indent) {
    for (const std::string& line : more) {
        lines.push_back(fmt::format("{}{}", indent, line));
    }
}

void require_spawn(Run& run, ObjectId part) {
    const Scenario& scenario = run.loaded();
    const SpawnedClass* spawned = spawned_class_of(scenario, part);
    while (spawned != nullptr &&
           run.world().life(*scenario.ticks[part].actor) == ActorLife::Unspawned) {
        if (!run.advance()) {
            const ObjectId actor = scenario.actors[*scenario.ticks[part].actor].ticks.first;
            throw ScenarioError(
                spawned->place,
                fmt::format("{} is never spawned in this run", scenario.names[actor]),
                "the actors of a class are numbered from 0, in the order that they are spawned");
        }
    }
}

Explanation explain_ticks(const Scenario& scenario, const std::vector<ObjectId>& ticks,
                          std::optional<FrameNumber> frame) {
    return TickExplainer(scenario, ticks).explain(frame);
}

}  // namespace ticksim
