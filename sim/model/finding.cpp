#include "sim/model/finding.hpp"

#include <algorithm>

#include "sim/base/text.hpp"

namespace ticksim {

void FrameSet::add(FrameNumber frame) {
    if (std::exchange(last_, frame) == frame) {
        return;
    }
    ++count_;
    if (!ranges_.empty() && ranges_.back().to + 1 == frame) {
        ranges_.back().to = frame;
    } else if (ranges_.size() < kMostRanges) {
        ranges_.push_back({frame, frame});
    }
}

std::string FrameSet::describe() const {
    constexpr std::size_t kMostShown = 8;
    if (count_ == 0) {
        return "no frame";
    }
    std::vector<std::string> parts;
    FrameNumber rest = count_;
    for (const auto& [from, to] : std::span(ranges_).first(std::min(kMostShown, ranges_.size()))) {
        parts.push_back(from == to ? fmt::format("{}", from) : fmt::format("{}-{}", from, to));
        rest -= to - from + 1;
    }
    return fmt::format("{}{}{}", count_ == 1 ? "frame " : "frames ", listed(parts),
                       rest > 0 ? fmt::format(" and {} more", rest) : "");
}

}  // namespace ticksim
