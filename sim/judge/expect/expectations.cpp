#include "sim/judge/expect/expectations.hpp"

#include <algorithm>

#include "sim/base/text.hpp"

namespace ticksim {

std::string describe_window(FrameRange window, const FrameClock& clock) {
    if (window.from == window.to) {
        return " in " + clock.describe(window.from);
    }
    if (window.to == kLastPossibleFrame) {
        return window.from == 1 ? "" : fmt::format(" from {} on", clock.describe(window.from));
    }
    return fmt::format(" from {} to {}", clock.describe(window.from), clock.describe(window.to));
}

Expectations::Expectations(const Scenario& scenario, bool is_shuffled) : scenario_(scenario) {
    for (const Expectation& expectation : scenario.expectations) {
        const auto* order = std::get_if<ExpectOrder>(&expectation.claim);
        const auto* latency = std::get_if<ExpectLatency>(&expectation.claim);
        if (is_shuffled && ((order != nullptr && order->allow_luck) ||
                            (latency != nullptr && latency->allow_luck))) {
            continue;
        }
        trials_.push_back(
            {.place = expectation.place,
             .judge = std::visit([&](const auto& claim) { return make_judge(scenario, claim); },
                                 expectation.claim)});
    }
    std::ranges::stable_sort(trials_, {},
                             [](const Trial& each) { return each.judge->frames().from; });
}

bool Expectations::before_frame(FrameNumber frame) {
    std::erase_if(
        open_, [&](const Trial* open) { return open->failed || open->judge->frames().to < frame; });
    while (next_trial_ < trials_.size() && trials_[next_trial_].judge->frames().from == frame) {
        open_.push_back(&trials_[next_trial_++]);
    }
    return std::ranges::any_of(open_,
                               [](const Trial* open) { return open->judge->needs_reasons(); });
}

void Expectations::on_frame(Run& run) {
    for (Trial* open : open_) {
        note(*open, open->judge->on_frame(run.view(), run.world()));
        if (open->failed) {
            failure_frames_.try_emplace(open->place, run.frame().number);
        }
    }
}

void Expectations::on_end(Run& run) {
    for (Trial& each : trials_) {
        const FrameNumber first = each.judge->frames().from;
        if (first > scenario_.frames) {
            note(each,
                 Failure{fmt::format("expected something of frame {}, but the run ends with {}",
                                     first, scenario_.clock.describe(scenario_.frames)),
                         {}});
        } else if (!each.failed) {
            note(each, each.judge->on_end(run.meshes()));
        }
    }
    judge_recording();
}

// A golden file without frames would match any run. `frames: []` asks for that, to hold meshes
// alone.
void Expectations::judge_recording() {
    const std::optional<std::vector<FrameRange>>& ranges = scenario_.record.frames;
    if (ranges && !ranges->empty() && ranges->front().from > scenario_.frames) {
        failures_.error(
            scenario_.record.place,
            fmt::format(
                "'record' starts at frame {}, but the run ends with {}, so no frame is recorded",
                ranges->front().from, scenario_.clock.describe(scenario_.frames)),
            "to record only the meshes, write 'frames: []'");
    }
}

void Expectations::note(Trial& trial, Verdict verdict) {
    if (verdict) {
        trial.failed = true;
        if (verdict->frame) {
            failure_frames_.try_emplace(trial.place, *verdict->frame);
        }
        failures_.error(trial.place, std::move(verdict->message), std::move(verdict->help));
    }
}

}  // namespace ticksim
