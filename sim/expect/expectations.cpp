#include "sim/expect/expectations.hpp"

#include <algorithm>

#include "sim/base/text.hpp"

namespace ticksim {

Expectations::Expectations(const Scenario& scenario, bool is_shuffled)
    : last_frame_(scenario.frames) {
    for (const Expectation& expectation : scenario.expectations) {
        const auto* order = std::get_if<ExpectOrder>(&expectation.claim);
        if (is_shuffled && order != nullptr && order->allow_luck) {
            continue;
        }
        cases_.push_back(
            {.place = expectation.place,
             .judge = std::visit([&](const auto& claim) { return make_judge(scenario, claim); },
                                 expectation.claim)});
    }
    std::ranges::stable_sort(cases_, {},
                             [](const Case& each) { return each.judge->frames().from; });
}

bool Expectations::before_frame(FrameNumber frame) {
    std::erase_if(
        open_, [&](const Case* open) { return open->failed || open->judge->frames().to < frame; });
    while (next_case_ < cases_.size() && cases_[next_case_].judge->frames().from == frame) {
        open_.push_back(&cases_[next_case_++]);
    }
    return std::ranges::any_of(open_,
                               [](const Case* open) { return open->judge->needs_reasons(); });
}

void Expectations::after_frame(FrameView& view, const WorldState& world) {
    for (Case* open : open_) {
        hear(*open, open->judge->on_frame(view, world));
    }
}

std::vector<Diagnostic> Expectations::finish(const std::vector<MeshState>& meshes) {
    for (Case& each : cases_) {
        const FrameNumber first = each.judge->frames().from;
        if (first > last_frame_) {
            hear(each, Failure{fmt::format(
                                   "expected something of frame {}, but the run ends with frame {}",
                                   first, last_frame_),
                               {}});
        } else if (!each.failed) {
            hear(each, each.judge->on_end(meshes));
        }
    }
    return failures_.in_file_order();
}

void Expectations::hear(Case& heard, Verdict verdict) {
    if (verdict) {
        heard.failed = true;
        failures_.error(heard.place, std::move(verdict->message), std::move(verdict->help));
    }
}

}  // namespace ticksim
