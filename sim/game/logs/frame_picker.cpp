#include "sim/game/logs/frame_picker.hpp"

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/game/logs/engine_name.hpp"

namespace ticksim::enginelog {

FramePicker::Fit FramePicker::fit_of(const LoggedFrame& frame) {
    std::size_t known = 0;
    bool is_played = false;
    for (const LoggedTick& tick : frame.ticks) {
        const std::string_view name = frame.text_of(tick.name);
        known += matcher_.find(name) || matcher_.find_template(name) ? 1U : 0U;
        is_played = is_played || is_played_in_editor(name);
    }
    return {known, is_played};
}

// Reads all the frames that have the next number, and leaves the best of them in picked_.
bool FramePicker::pick() {
    if (!has_ahead_ && !reader_.read(ahead_)) {
        return false;
    }
    std::swap(picked_, ahead_);
    std::optional<Fit> best;
    while ((has_ahead_ = reader_.read(ahead_)) && ahead_.number == picked_.number) {
        best = best ? best : fit_of(picked_);
        const Fit fit = fit_of(ahead_);
        if (ahead_.is_whole() && picked_.is_whole() && fit != *best) {
            other_world_fit_ = std::min(fit, *best);
        }
        if (fit > *best) {
            best = fit;
            std::swap(picked_, ahead_);
        }
        (ahead_.is_whole() ? of_other_worlds_ : cut_short_).add(ahead_);
    }
    return true;
}

const LoggedFrame* FramePicker::next() {
    while (pick()) {
        if (!picked_.is_whole()) {
            cut_short_.add(picked_);
            if (has_begun_) {
                return &picked_;
            }
        } else if (of_other_worlds_.count > 0 && fit_of(picked_) <= other_world_fit_) {
            // The editor's world goes on while the game's is paused.
            of_other_worlds_.add(picked_);
        } else {
            has_begun_ = true;
            return &picked_;
        }
    }
    if (has_begun_) {
        return nullptr;
    }
    if (of_other_worlds_.count > 0) {
        throw LogError(of_other_worlds_.first,
                       "the log has several worlds, and the scenario knows no tick in any of them",
                       "'ticksim import' shows what the engine's names become");
    }
    constexpr std::string_view kHelp =
        "type 'tick.LogTicks 1' in the game's console, let some frames pass, then "
        "'tick.LogTicks 0' and 'flushlog'";
    throw LogError(cut_short_.first,
                   cut_short_.count > 0
                       ? "the capture is cut short: no frame has both 'Start Frame' and 'End Frame'"
                       : "the log holds no capture of ticks: it has no 'Start Frame' line",
                   std::string(kHelp));
}

std::vector<LogNote> FramePicker::warnings() const {
    std::vector<LogNote> warnings;
    if (cut_short_.count > 0) {
        warnings.push_back(
            {cut_short_.first,
             fmt::format("passed over {} cut short", counted(cut_short_.count, "frame")),
             "a whole frame runs from 'Start Frame' to 'End Frame'"});
    }
    if (of_other_worlds_.count > 0) {
        warnings.push_back(
            {of_other_worlds_.first,
             fmt::format("passed over {} of other worlds",
                         counted(of_other_worlds_.count, "frame")),
             "of the frames with one number, that with the most ticks of the scenario is "
             "compared"});
    }
    return warnings;
}

}  // namespace ticksim::enginelog
