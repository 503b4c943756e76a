#include "sim/explain/tick_explainer.hpp"

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/explain/absence.hpp"
#include "sim/explain/order.hpp"
#include "sim/explain/presence.hpp"

namespace ticksim {

TickExplainer::TickExplainer(const Scenario& scenario, const std::vector<ObjectId>& ticks,
                             std::optional<FrameNumber> frame)
    : scenario_(scenario), frame_(frame) {
    for (const ObjectId tick : ticks) {
        subjects_.push_back({tick, TickHistory(scenario, tick), {}});
    }
}

bool TickExplainer::on_frame(const FrameContext& context) {
    const Frame& frame = context.frame();
    for (Subject& subject : subjects_) {
        const std::uint32_t position = context.view.first_tick_of(subject.tick);
        subject.history.begin_frame(frame.number, context.dependencies.reasons());
        if (position != kNoIndex) {
            for (const std::size_t group : std::exchange(subject.groups_waiting, {})) {
                groups_.add_detail(group,
                                   "it next ticks in " + scenario_.clock.describe(frame.number));
            }
        }
    }
    if (frame_.value_or(frame.number) == frame.number) {
        explain_frame(context);
    }
    for (Subject& subject : subjects_) {
        subject.history.end_frame(context.dependencies.reasons());
    }
    return !frame_ || frame.number < *frame_ ||
           std::ranges::any_of(subjects_,
                               [](const Subject& each) { return !each.groups_waiting.empty(); });
}

void TickExplainer::explain_frame(const FrameContext& context) {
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
    groups_.add(
        {fmt::format("{} runs before {}", scenario_.names[ran.earlier], scenario_.names[ran.later]),
         context.view.guarantees().is_guaranteed(ran.earlier, ran.later)
             ? ", and that is guaranteed"
             : ", but only by luck"},
        frame.number, [&] { return why_in_order(scenario_, ran, context); });
}

std::vector<ObjectId> TickExplainer::causes() const {
    std::vector<ObjectId> causes;
    for (const Subject& subject : subjects_) {
        for (const TickHistory::Entry& entry : subject.history.this_frame()) {
            if (entry.change.cause.by) {
                causes.push_back(*entry.change.cause.by);
            }
        }
    }
    return causes;
}

Explanation TickExplainer::finish() {
    for (const Subject& subject : subjects_) {
        for (const std::size_t group : subject.groups_waiting) {
            groups_.add_detail(group,
                               fmt::format("it has no further tick before the run ends with {}",
                                           scenario_.clock.describe(scenario_.frames)));
        }
    }
    return groups_.lines(scenario_.clock);
}

}  // namespace ticksim
