#include "sim/tools/explain/tick_explainer.hpp"

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/tools/explain/absence.hpp"
#include "sim/tools/explain/order.hpp"
#include "sim/tools/explain/presence.hpp"

namespace ticksim {

TickExplainer::TickExplainer(const Scenario& scenario, const std::vector<TickId>& ticks,
                             std::optional<FrameNumber> frame)
    : scenario_(scenario), frame_(frame) {
    for (const TickId tick : ticks) {
        subjects_.push_back({tick, TickHistory(scenario, tick), {}});
    }
}

bool TickExplainer::on_frame(const Scene& scene) {
    const Frame& frame = scene.frame();
    for (Subject& subject : subjects_) {
        const std::uint32_t position = scene.view.first_tick_of(subject.tick);
        subject.past.begin(frame, position);
        if (position != kNoIndex) {
            for (const std::size_t chapter : std::exchange(subject.chapters_waiting, {})) {
                story_.append(chapter, fmt::format("it next ticks in frame {}", frame.number));
            }
        }
    }
    if (frame_.value_or(frame.number) == frame.number) {
        tell_frame(scene);
    }
    for (Subject& subject : subjects_) {
        subject.past.end(frame, scene.view.first_tick_of(subject.tick));
    }
    return !frame_ || frame.number < *frame_ ||
           std::ranges::any_of(subjects_,
                               [](const Subject& each) { return !each.chapters_waiting.empty(); });
}

void TickExplainer::tell_frame(const Scene& scene) {
    const Frame& frame = scene.frame();
    const auto position_of = [&](TickId tick) { return scene.view.first_tick_of(tick); };
    bool have_all_ticked = true;
    for (Subject& subject : subjects_) {
        if (position_of(subject.tick) != kNoIndex) {
            continue;
        }
        have_all_ticked = false;
        const Absence absence = why_absent(scenario_, subject.tick, scene, subject.past);
        const std::size_t chapters = story_.size();
        const std::size_t chapter = story_.note(
            {scenario_.names[subject.tick] + " does not tick", ", because " + absence.reason},
            frame.number, [&] { return absence.details; });
        if (chapter == chapters && absence.is_waiting) {
            subject.chapters_waiting.push_back(chapter);
        }
    }
    if (!have_all_ticked) {
        return;
    }
    const Subject& first = subjects_.front();
    if (subjects_.size() == 1) {
        story_.note({fmt::format("{} runs in {}", scenario_.names[first.tick],
                                 word_for(frame.ticks[position_of(first.tick)].step)),
                     ""},
                    frame.number,
                    [&] { return why_present(scenario_, first.tick, scene, first.past); });
        return;
    }
    TickPair ran{first.tick, subjects_.back().tick};
    if (position_of(ran.later) < position_of(ran.earlier)) {
        std::swap(ran.earlier, ran.later);
    }
    story_.note(
        {fmt::format("{} runs before {}", scenario_.names[ran.earlier], scenario_.names[ran.later]),
         scene.view.guarantees().is_guaranteed(ran.earlier, ran.later) ? ", and that is guaranteed"
                                                                       : ", but only by luck"},
        frame.number, [&] { return why_in_order(scenario_, ran, scene); });
}

Explanation TickExplainer::finish() {
    for (const Subject& subject : subjects_) {
        for (const std::size_t chapter : subject.chapters_waiting) {
            story_.append(chapter,
                          fmt::format("it has no further tick before the run ends with frame {}",
                                      scenario_.frames));
        }
    }
    return story_.tell();
}

}  // namespace ticksim
