#include "sim/trace/summary/summary.hpp"

#include <algorithm>

#include "sim/base/text.hpp"

namespace ticksim {

std::vector<std::string_view> groups_of(const TickSummary& tick) {
    std::vector<std::string_view> words;
    for (const Step step : all_of_enum<Step>()) {
        if (tick.groups[static_cast<std::size_t>(step)]) {
            words.push_back(word_for(step));
        }
    }
    return words;
}

std::string describe_dt(const TickSummary& tick) {
    const std::string least = fmt::format("{}", tick.least_dt);
    const std::string most = fmt::format("{}", tick.most_dt);
    return least == most ? least : fmt::format("{} to {}", least, most);
}

std::vector<std::string> describe(const PrerequisiteCounts& prerequisites, const Names& names) {
    std::vector<std::string> words;
    for (const auto& [name, copies] : prerequisites) {
        words.push_back(copies == 1 ? names[name] : fmt::format("{} ({})", names[name], copies));
    }
    std::ranges::sort(words);
    return words;
}

std::vector<std::string> sorted_names(const std::set<TickId>& ids, const Names& names) {
    std::vector<std::string> words;
    words.reserve(ids.size());
    for (const TickId id : ids) {
        words.push_back(names[id]);
    }
    std::ranges::sort(words);
    return words;
}

}  // namespace ticksim
