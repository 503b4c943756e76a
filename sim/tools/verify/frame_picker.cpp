#include "sim/tools/verify/frame_picker.hpp"

#include <algorithm>

#include "sim/base/text.hpp"

namespace ticksim::enginelog {

std::size_t FramePicker::count_known(const LoggedFrame& frame) {
    std::size_t known = 0;
    for (const LoggedTick& tick : frame.ticks) {
        known += matcher_.find(frame.text_of(tick.name)) ? 1U : 0U;
    }
    return known;
}

bool FramePicker::pick() {
    if (!has_ahead_ && !reader_.read(ahead_)) {
        return false;
    }
    std::swap(picked_, ahead_);
    std::optional<std::size_t> most_known;
    while ((has_ahead_ = reader_.read(ahead_)) && ahead_.number == picked_.number) {
        most_known = most_known ? most_known : count_known(picked_);
        const std::size_t known = count_known(ahead_);
        if (ahead_.is_whole() && picked_.is_whole() && known != *most_known) {
            known_elsewhere_ = std::min(known, *most_known);
        }
        if (known > *most_known) {
            most_known = known;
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
        } else if (of_other_worlds_.count > 0 && count_known(picked_) <= known_elsewhere_) {
            of_other_worlds_.add(
                picked_);  // The editor's world goes on while the game's is paused.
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

std::vector<Remark> FramePicker::warnings() const {
    std::vector<Remark> warnings;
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
