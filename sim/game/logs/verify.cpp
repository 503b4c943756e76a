#include "sim/game/logs/verify.hpp"

#include "sim/game/logs/frame_picker.hpp"
#include "sim/game/logs/frame_verifier.hpp"
#include "sim/run/run.hpp"

namespace ticksim {
namespace {

// Null if the scenario is paused past its last frame, where it might stay so for ever.
const Frame* next_unpaused(const Scenario& scenario, Run& run, enginelog::FrameVerifier& judge) {
    for (;;) {
        const Frame& frame = run.step();
        if (!frame.paused) {
            return &frame;
        }
        if (frame.number > scenario.frames) {
            return nullptr;
        }
        judge.pass_unlogged(frame, run.reasons(), run.world());
    }
}

}  // namespace

enginelog::VerifyReport verify_capture(const Scenario& scenario, ByteSource& log) {
    enginelog::VerifyReport report;
    Run run(scenario);
    run.record_all_reasons().world().keep_all();  // The log may have any of them tick too long.
    enginelog::NameMatcher matcher(run.scenario());
    enginelog::FramePicker picker(log, matcher);
    enginelog::FrameVerifier judge(run.scenario(), matcher, report);
    while (const enginelog::LoggedFrame* logged = picker.next()) {
        const Frame* frame = next_unpaused(scenario, run, judge);
        if (frame == nullptr && report.frames == 0) {
            throw enginelog::LogError(logged->line,
                                      "the scenario is always paused, so this frame has no match",
                                      "the engine logs no paused frames");
        }
        if (frame == nullptr) {
            report.warnings.push_back(
                {.line = logged->line,
                 .text = "the scenario ends in a pause, so the log is not compared from here on"});
            break;
        }
        if (logged->is_whole()) {
            judge.judge(*logged, *frame, run.reasons(), run.world());
        } else {
            judge.pass_unlogged(*frame, run.reasons(), run.world());
        }
    }
    if (report.matched_ticks == 0 && (report.ticks > 0 || report.passes(true))) {
        throw enginelog::LogError(enginelog::kWholeLog,
                                  "the scenario knows no tick in this log, so nothing was compared",
                                  "'ticksim import' shows what the engine's names become");
    }
    const std::vector<enginelog::LogNote> passed_over = picker.warnings();
    report.warnings.insert(report.warnings.begin(), passed_over.begin(), passed_over.end());
    return report;
}

}  // namespace ticksim
