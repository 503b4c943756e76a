#include "sim/trace/findings.hpp"

#include "sim/base/text.hpp"

namespace ticksim {
namespace {

// The end of the run has its own share, so that a busy run cannot crowd out a lost instance.
constexpr std::size_t kMostLinesOfFrames = 12;
constexpr std::size_t kMostLinesOfEnd = 8;

// "Enemy_12.Mesh" gives "Enemy_.Mesh".
std::string without_number(std::string name) {
    const std::size_t end = std::min(name.find_first_of(".:"), name.size());
    const std::size_t underscore = name.substr(0, end).find_last_not_of("0123456789");
    if (underscore != std::string::npos && name[underscore] == '_') {
        name.erase(underscore + 1, end - underscore - 1);
    }
    return name;
}

}  // namespace

std::string Findings::line_for(const Finding& finding) const {
    const auto& [topic, sentence, first_frame, last_frame, frames] = finding;
    if (first_frame == 0) {
        return sentence;
    }
    switch (frames > 1 ? topic.change : Change::Mesh) {
        case Change::TickAdded:
            return fmt::format("{} ticks on {} more frames, first on {}", names_[*topic.subject],
                               frames, first_frame);
        case Change::TickRemoved:
            return fmt::format("{} ticks on {} fewer frames, first missing on {}",
                               names_[*topic.subject], frames, first_frame);
        case Change::FrameAdded:
            return fmt::format("the trace has {} more frames, from frame {}", frames, first_frame);
        case Change::FrameRemoved:
            return fmt::format("the trace has {} fewer frames, missing from frame {}", frames,
                               first_frame);
        default:
            return fmt::format(
                "frame {}: {}{}", first_frame, sentence,
                frames > 1 ? fmt::format(", and likewise on {}", counted(frames - 1, "later frame"))
                           : "");
    }
}

std::vector<std::string> Findings::lines() const {
    std::map<std::tuple<Change, std::size_t, std::string>, std::size_t> kinds;
    std::vector<std::vector<const Finding*>> groups;
    for (const Finding& finding : findings_) {
        const Topic& topic = finding.topic;
        const std::string stem = topic.subject ? without_number(names_[*topic.subject]) : "";
        const auto [kind, is_new] =
            kinds.try_emplace({topic.change, topic.variant, stem}, groups.size());
        (is_new ? groups.emplace_back() : groups[kind->second]).push_back(&finding);
    }
    std::vector<std::string> lines;
    std::size_t of_frames = 0;
    std::size_t of_end = 0;
    for (const std::vector<const Finding*>& group : groups) {
        if (group.front()->first_frame == 0 ? ++of_end > kMostLinesOfEnd
                                            : ++of_frames > kMostLinesOfFrames) {
            continue;
        }
        lines.push_back(line_for(*group.front()));
        if (group.size() > 1) {
            lines.back() +=
                fmt::format("; much the same for {}{}", names_[*group[1]->topic.subject],
                            group.size() > 2 ? fmt::format(" and {} more", group.size() - 2) : "");
        }
    }
    if (lines.size() < groups.size()) {
        lines.push_back(
            fmt::format("and {}", counted(groups.size() - lines.size(), "more difference")));
    }
    return lines;
}

}  // namespace ticksim
