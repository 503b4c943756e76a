#include "sim/game/logs/frame_verifier.hpp"

#include <algorithm>

#include "sim/base/text.hpp"

namespace ticksim::enginelog {
namespace {

constexpr std::string_view kInDoubt = "depends on events that luck or a phase may have changed";

std::string_view why_it_does_not_tick(TickState state) {
    if (state == TickState::CannotEverTick) {
        return "can never tick";
    }
    return state == TickState::NotOnDedicatedServer ? "does not tick on a dedicated server"
                                                    : "is disabled or not in play";
}

}  // namespace

FrameVerifier::FrameVerifier(const Scenario& scenario, NameMatcher& matcher, VerifyReport& report)
    : scenario_(scenario),
      matcher_(matcher),
      report_(report),
      possible_(scenario),
      expected_(scenario),
      matched_(scenario, matcher),
      unverifiable_(scenario, possible_),
      plan_(scenario, expected_, matched_, possible_, unverifiable_) {}

void FrameVerifier::judge(const LoggedFrame& logged, const Frame& frame, const Reasons& reasons,
                          const World& world) {
    logged_ = &logged;
    ++report_.frames;
    report_.ticks += logged.ticks.size();
    possible_.add_new_copies();
    expected_.read(reasons, world);
    matched_.match(logged, expected_);
    report_.matched_ticks += matched_.order().size();
    const auto is_out_of_phase = [this](ObjectId id) {
        return expected_[id].on_interval &&
               (expected_[id].turn == nullptr || matched_.logged(id) == nullptr);
    };
    is_in_phase_ = std::ranges::none_of(expected_.order(), is_out_of_phase) &&
                   std::ranges::none_of(matched_.order(), is_out_of_phase);
    unverifiable_.compare(frame, expected_, matched_, is_in_phase_);
    judge_presence();
    note_unknown_ticks();

    has_broken_order_ = false;
    plan_.rebuild();
    std::vector<ObjectId> in_their_group;
    for (const ObjectId id : matched_.order()) {
        if (!plan_.can_judge(id)) {
            continue;
        }
        const Waits waits = plan_.waits_of(id);
        const bool is_in_its_group = judge_group(id, waits);
        if (!matched_.is_guess(id)) {
            judge_waits(id, waits);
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

void FrameVerifier::judge_presence() {
    const auto note_doubt = [this](ObjectId id) {
        note(Mismatch::NotJudged, id, [&] { return fmt::format("{} {}", name(id), kInDoubt); });
    };
    // A late function gets no task if one that fell due has visited it already (T6).
    const auto hangs_on_phase = [this](ObjectId id) {
        return !is_in_phase_ && expected_[id].is_changed_mid_frame;
    };
    for (const ObjectId id : expected_.order()) {
        const ExpectedTick expected = expected_[id];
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
    for (const ObjectId id : matched_.order()) {
        const ExpectedTick expected = expected_[id];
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
                                   why_it_does_not_tick(expected.state));
            });
        }
    }
}

void FrameVerifier::note_unknown_ticks() {
    for (const LoggedTick* tick : matched_.unknown()) {
        const std::string_view engine_name = logged_->text_of(tick->name);
        const auto note_it = [&](Mismatch kind, std::string_view what) {
            report_.note(kind, engine_name, {tick->line, logged_->number},
                         [&] { return fmt::format("{} {}", short_name(engine_name), what); });
        };
        const std::optional<ObjectId> unspawned = matcher_.find_template(engine_name);
        if (!unspawned) {
            note_it(Mismatch::Unknown, fmt::format("ticked in {}", word_for(tick->group)));
            continue;
        }
        ++report_.matched_ticks;
        if (unverifiable_.covers(*unspawned, {})) {
            note_it(Mismatch::NotJudged, kInDoubt);
        } else {
            note_it(Mismatch::Unexpected, fmt::format("ticked, but in the scenario it {}",
                                                      why_it_does_not_tick(TickState::NotSpawned)));
        }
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
