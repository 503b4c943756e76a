#include "sim/tools/verify/frame_judge.hpp"

#include <algorithm>

#include "sim/base/text.hpp"

namespace ticksim::enginelog {

FrameJudge::FrameJudge(const Scenario& scenario, NameMatcher& matcher, Verdict& verdict)
    : scenario_(scenario),
      verdict_(verdict),
      forecast_(scenario),
      pairing_(scenario, matcher),
      doubts_(scenario) {}

void FrameJudge::judge(const LoggedFrame& logged, const Frame& frame, const Reasons& reasons,
                       const WorldState& world) {
    logged_ = &logged;
    ++verdict_.frames;
    verdict_.ticks += logged.ticks.size();
    forecast_.read(frame, reasons, world);
    pairing_.pair(logged, forecast_);
    const auto is_out_of_phase = [this](TickId id) {
        return forecast_[id].on_interval &&
               (forecast_[id].turn == nullptr || pairing_.logged(id) == nullptr);
    };
    is_in_phase_ = std::ranges::none_of(forecast_.order(), is_out_of_phase) &&
                   std::ranges::none_of(pairing_.order(), is_out_of_phase);
    doubts_.compare(frame, forecast_, pairing_, is_in_phase_);
    judge_presence();
    note_strangers();

    has_broken_order_ = false;
    label_cycles();
    std::vector<TickId> in_their_group;
    for (const TickId id : pairing_.order()) {
        if (!is_judged(id)) {
            continue;
        }
        list_waits(id);
        const bool is_in_its_group = judge_group(id);
        if (!pairing_.is_guess(id)) {
            judge_waits(id);
            if (is_in_its_group) {
                in_their_group.push_back(id);
            }
        }
    }
    judge_steps(in_their_group);
    judge_joins();
    if (!has_broken_order_) {
        note_luck(in_their_group);
    }
}

// Whether the scenario says how this logged tick was planned.
bool FrameJudge::is_judged(TickId id) const {
    const Outlook& outlook = forecast_[id];
    if (pairing_.logged(id) == nullptr || doubts_.covers(id, outlook)) {
        return false;
    }
    if (!outlook.on_interval) {
        return outlook.turn != nullptr;
    }
    // In another phase it would have been planned before the event and not after, or the reverse.
    const bool was_planned_first = outlook.turn != nullptr && !outlook.is_late();
    return outlook.is_enabled && (was_planned_first || !outlook.is_altered);
}

void FrameJudge::judge_presence() {
    const auto note_doubt = [this](TickId id) {
        note(Mismatch::NotJudged, id, [&] {
            return fmt::format("{} depends on events that luck or a phase may have changed",
                               name(id));
        });
    };
    // A late function gets no task if one that fell due has visited it already (T6).
    const auto hangs_on_phase = [this](TickId id) {
        return !is_in_phase_ && forecast_[id].is_altered;
    };
    for (const TickId id : forecast_.order()) {
        const Outlook& outlook = forecast_[id];
        if (pairing_.logged(id) != nullptr || !outlook.turn->ticked) {
            continue;
        }
        if (doubts_.covers(id, outlook)) {
            note_doubt(id);
        } else if (outlook.on_interval || (outlook.is_late() && hangs_on_phase(id))) {
            note(Mismatch::Phase, id,
                 [&] { return fmt::format("{} ticks on other frames", name(id)); });
        } else {
            note(Mismatch::Missing, id, [&] { return fmt::format("{} did not tick", name(id)); });
        }
    }
    for (const TickId id : pairing_.order()) {
        const Outlook& outlook = forecast_[id];
        if (doubts_.covers(id, outlook)) {
            note_doubt(id);
        } else if (outlook.turn != nullptr) {
            continue;
        } else if (outlook.is_enabled && (outlook.on_interval || hangs_on_phase(id))) {
            note(Mismatch::Phase, id,
                 [&] { return fmt::format("{} ticks on other frames", name(id)); });
        } else {
            note(Mismatch::Unexpected, id, [&] {
                return fmt::format("{} ticked, but in the scenario it {}", name(id),
                                   scenario_.ticks[id].settings.can_ever_tick
                                       ? "is disabled or not in play"
                                       : "can never tick");
            });
        }
    }
}

void FrameJudge::note_strangers() {
    for (const LoggedTick* tick : pairing_.unknown()) {
        const std::string_view engine_name = logged_->text_of(tick->name);
        verdict_.note(Mismatch::Unknown, engine_name, {tick->line, logged_->number}, [&] {
            return fmt::format("{} ticked in {}", short_name(engine_name), word_for(tick->group));
        });
    }
    for (const LoggedCycle& cycle : logged_->cycles) {
        const std::string_view tick = logged_->text_of(cycle.tick);
        const std::string_view ignored = logged_->text_of(cycle.ignored);
        verdict_.note(Mismatch::EngineCycle, fmt::format("{}\n{}", tick, ignored),
                      {cycle.line, logged_->number}, [&] {
                          return fmt::format("{} did not wait for {}", short_name(tick),
                                             short_name(ignored));
                      });
    }
}

}  // namespace ticksim::enginelog
