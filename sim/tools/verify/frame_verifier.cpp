#include "sim/tools/verify/frame_verifier.hpp"

#include <algorithm>

#include "sim/base/text.hpp"

namespace ticksim::enginelog {

FrameVerifier::FrameVerifier(const Scenario& scenario, NameMatcher& matcher, VerifyReport& report)
    : scenario_(scenario),
      report_(report),
      expected_(scenario),
      matched_(scenario, matcher),
      unverifiable_(scenario) {}

void FrameVerifier::judge(const LoggedFrame& logged, const Frame& frame, const Reasons& reasons,
                          const WorldState& world) {
    logged_ = &logged;
    ++report_.frames;
    report_.ticks += logged.ticks.size();
    expected_.read(frame, reasons, world);
    matched_.match(logged, expected_);
    report_.matched_ticks += matched_.order().size();
    const auto is_out_of_phase = [this](TickId id) {
        return expected_[id].on_interval &&
               (expected_[id].turn == nullptr || matched_.logged(id) == nullptr);
    };
    is_in_phase_ = std::ranges::none_of(expected_.order(), is_out_of_phase) &&
                   std::ranges::none_of(matched_.order(), is_out_of_phase);
    unverifiable_.compare(frame, expected_, matched_, is_in_phase_);
    judge_presence();
    note_unknown_ticks();

    has_broken_order_ = false;
    label_cycles();
    std::vector<TickId> in_their_group;
    for (const TickId id : matched_.order()) {
        if (!is_judged(id)) {
            continue;
        }
        list_waits(id);
        const bool is_in_its_group = judge_group(id);
        if (!matched_.is_guess(id)) {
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
bool FrameVerifier::is_judged(TickId id) const {
    const ExpectedTick& expected = expected_[id];
    if (matched_.logged(id) == nullptr || unverifiable_.covers(id, expected)) {
        return false;
    }
    if (!expected.on_interval) {
        return expected.turn != nullptr;
    }
    // In another phase it would have been planned before the event and not after, or the reverse.
    const bool was_planned_first = expected.turn != nullptr && !expected.is_late();
    return expected.is_enabled && (was_planned_first || !expected.is_changed_mid_frame);
}

void FrameVerifier::judge_presence() {
    const auto note_doubt = [this](TickId id) {
        note(Mismatch::NotJudged, id, [&] {
            return fmt::format("{} depends on events that luck or a phase may have changed",
                               name(id));
        });
    };
    // A late function gets no task if one that fell due has visited it already (T6).
    const auto hangs_on_phase = [this](TickId id) {
        return !is_in_phase_ && expected_[id].is_changed_mid_frame;
    };
    for (const TickId id : expected_.order()) {
        const ExpectedTick& expected = expected_[id];
        if (matched_.logged(id) != nullptr || !expected.turn->ticked) {
            continue;
        }
        if (unverifiable_.covers(id, expected)) {
            note_doubt(id);
        } else if (expected.on_interval || (expected.is_late() && hangs_on_phase(id))) {
            note(Mismatch::Phase, id,
                 [&] { return fmt::format("{} ticks on other frames", name(id)); });
        } else {
            note(Mismatch::Missing, id, [&] { return fmt::format("{} did not tick", name(id)); });
        }
    }
    for (const TickId id : matched_.order()) {
        const ExpectedTick& expected = expected_[id];
        if (unverifiable_.covers(id, expected)) {
            note_doubt(id);
        } else if (expected.turn != nullptr) {
            continue;
        } else if (expected.is_enabled && (expected.on_interval || hangs_on_phase(id))) {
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

void FrameVerifier::note_unknown_ticks() {
    for (const LoggedTick* tick : matched_.unknown()) {
        const std::string_view engine_name = logged_->text_of(tick->name);
        report_.note(Mismatch::Unknown, engine_name, {tick->line, logged_->number}, [&] {
            return fmt::format("{} ticked in {}", short_name(engine_name), word_for(tick->group));
        });
    }
    for (const LoggedCycle& cycle : logged_->cycles) {
        const std::string_view tick = logged_->text_of(cycle.tick);
        const std::string_view ignored = logged_->text_of(cycle.ignored);
        report_.note(Mismatch::EngineCycle, fmt::format("{}\n{}", tick, ignored),
                     {cycle.line, logged_->number}, [&] {
                         return fmt::format("{} did not wait for {}", short_name(tick),
                                            short_name(ignored));
                     });
    }
}

}  // namespace ticksim::enginelog
