#include "sim/judge/expect/tick_claims.hpp"

#include "sim/base/text.hpp"

namespace ticksim {

void NeverTickedGuard::note(FrameView& view, const std::vector<std::uint32_t>& places) {
    if (!places.empty()) {
        has_any_ticked_ = true;
        std::erase_if(silent_, [&](ObjectId tick) { return view.first_tick_of(tick) != kNoIndex; });
    }
}

std::optional<std::string> NeverTickedGuard::absentee(const Names& names) const {
    if (!has_any_ticked_) {
        return subject_.label;
    }
    return silent_.empty() ? std::nullopt : std::optional(names[silent_.front()]);
}

std::string describe_window(FrameRange window, const FrameClock& clock) {
    if (window.from == window.to) {
        return " in " + clock.describe(window.from);
    }
    if (window.to == kLastPossibleFrame) {
        return window.from == 1 ? "" : fmt::format(" from {} on", clock.describe(window.from));
    }
    return fmt::format(" from {} to {}", clock.describe(window.from), clock.describe(window.to));
}

}  // namespace ticksim
