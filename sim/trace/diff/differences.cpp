#include "sim/trace/diff/differences.hpp"

#include <algorithm>
#include <tuple>

#include "sim/base/text.hpp"

namespace ticksim {
namespace {

// What belongs to no frame has its own share, so that a busy run cannot crowd out a lost instance.
constexpr std::size_t kMostLinesOfFrames = 12;
constexpr std::size_t kMostLinesOfEnd = 12;

std::string line_for(const Difference& difference, const FrameClock& clock) {
    if (difference.first_frame == 0) {
        return difference.sentence;
    }
    const std::string first = clock.describe(difference.first_frame);
    if (difference.frames == 1) {
        return fmt::format("{}: {}", first, difference.sentence);
    }
    if (!difference.totals.empty()) {
        return fmt::format("{}; first differs in {}", difference.totals, first);
    }
    if (difference.topic.change == Change::FrameAdded) {
        return fmt::format("the trace has {} more frames, from {}", difference.frames, first);
    }
    if (difference.topic.change == Change::FrameRemoved) {
        return fmt::format("the trace has {} fewer frames, missing from {}", difference.frames,
                           first);
    }
    return fmt::format("{}: {}, and likewise on {}", first, difference.sentence,
                       counted(difference.frames - 1, "later frame"));
}

}  // namespace

std::string name_of_all_copies(std::string name) {
    const std::string_view owner = owner_in(name);
    const std::size_t underscore = owner.find_last_not_of("0123456789");
    if (underscore != npos && owner[underscore] == '_' && underscore + 1 < owner.size()) {
        name.replace(underscore + 1, owner.size() - underscore - 1, "*");
    }
    return name;
}

std::string describe_counts(std::string_view noun, std::uint64_t before, std::uint64_t after) {
    return before == after ? fmt::format("{} as before, but in other frames", counted(after, noun))
                           : fmt::format("{}, was {}", counted(after, noun), before);
}

std::string DifferenceLog::and_its_likes(const std::vector<const Difference*>& group) const {
    if (group.size() == 1) {
        return {};
    }
    const std::optional<TickId> second = group[1]->topic.subject;
    if (second == group[0]->topic.subject) {
        return fmt::format("; and {} more like it", group.size() - 1);
    }
    return fmt::format("; much the same for {}{}", names_[*second],
                       group.size() > 2 ? fmt::format(" and {} more", group.size() - 2) : "");
}

void DifferenceLog::tell(std::vector<std::string>& lines, std::vector<ChangedThing>& things) const {
    std::map<std::tuple<Change, std::size_t, std::optional<std::string>>, std::size_t> group_of;
    std::vector<std::vector<const Difference*>> groups;
    for (const Difference& difference : all_) {
        const DifferenceKey& topic = difference.topic;
        const auto copies = topic.subject
                                ? std::optional(name_of_all_copies(names_[*topic.subject]))
                                : std::nullopt;
        const auto [entry, is_new] =
            group_of.try_emplace({topic.change, topic.variant, copies}, groups.size());
        (is_new ? groups.emplace_back() : groups[entry->second]).push_back(&difference);
    }
    std::size_t of_frames = 0;
    std::size_t of_end = 0;
    std::size_t untold = 0;
    for (const std::vector<const Difference*>& group : groups) {
        const Difference& first = *group.front();
        if (first.first_frame == 0 ? ++of_end > kMostLinesOfEnd
                                   : ++of_frames > kMostLinesOfFrames) {
            ++untold;
            continue;
        }
        lines.push_back(line_for(first, clock_) + and_its_likes(group));
        things.push_back({first.topic.change,
                          first.topic.subject ? names_[*first.topic.subject] : "",
                          first.topic.variant});
    }
    if (untold > 0) {
        lines.push_back(fmt::format("and {}", counted(untold, "more difference")));
    }
}

}  // namespace ticksim
