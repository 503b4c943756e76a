#include "sim/explain/explanation_groups.hpp"

#include "sim/base/text.hpp"

namespace ticksim {

Explanation ExplanationGroups::lines(const FrameClock& clock) const {
    Explanation lines;
    for (const auto& [headline, frames, details] : groups_) {
        if (!lines.empty()) {
            lines.emplace_back();
        }
        const std::string first = clock.describe(frames.ranges().front().from);
        if (frames.count() == 1) {
            lines.push_back(fmt::format("{} in {}{}.", headline.what, first, headline.why));
        } else {
            lines.push_back(fmt::format("{} on {}{}.{}", headline.what, frames.describe(),
                                        headline.why,
                                        details.empty() ? "" : fmt::format(" In {}:", first)));
        }
        append_lines(lines, details, "  ");
    }
    return lines;
}

}  // namespace ticksim
