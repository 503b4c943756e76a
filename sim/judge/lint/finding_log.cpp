#include "sim/judge/lint/finding_log.hpp"

#include <algorithm>

#include "sim/base/text.hpp"

namespace ticksim {
namespace {

using MatchSet = FindingLog::MatchSet;

// Splits each set in two: the members that one name matches go to a new set, and the rest stay.
template <class Id>
void split_sets(const std::vector<Id>& matched, IdVector<Id, MatchSet>& set_of,
                std::size_t& set_count) {
    std::map<MatchSet, MatchSet> new_sets;
    for (const Id id : matched) {
        const auto [entry, is_new] =
            new_sets.try_emplace(set_of[id], id_at<MatchSet>(set_count + 1));
        set_count += is_new ? 1 : 0;
        set_of[id] = entry->second;
    }
}

// Which of the two codes a case gets can depend on the variant, so to allow the error is to allow
// the warning too.
std::optional<FindingCode> milder_form_of(FindingCode code) {
    if (code == FindingCode::EventNeverHappened) {
        return FindingCode::EventUnused;
    }
    return code == FindingCode::UnwrittenRead ? std::optional(FindingCode::WriterStopped)
                                              : std::nullopt;
}

}  // namespace

FindingLog::FindingLog(const Scenario& scenario, const LintSettings& settings)
    : scenario_(scenario),
      settings_(settings),
      has_matched_(scenario.finding_patterns.size()),
      of_ticks_(scenario.ticks.size()),
      of_values_(scenario.values.size()) {
    std::size_t set_count = 0;
    for (std::size_t number = 0; number < scenario.finding_patterns.size(); ++number) {
        const FindingPattern& pattern = scenario.finding_patterns[number];
        patterns_of_.at(static_cast<std::size_t>(pattern.code)).push_back(number);
        if (const auto milder = milder_form_of(pattern.code); milder && !pattern.is_expectation) {
            patterns_of_.at(static_cast<std::size_t>(*milder)).push_back(number);
        }
        for (const MatchedName& name : pattern.names) {
            split_sets(name.ticks, of_ticks_, set_count);
            split_sets(name.values, of_values_, set_count);
        }
    }
}

bool FindingLog::wants(FindingCode code) const {
    return settings_.level_of(code) != LintLevel::Off || has_patterns(code);
}

Finding* FindingLog::add(const FaultCase& fault) {
    const Answer answer =
        has_patterns(fault.code) ? match(fault.code, fault.involved, fault.value) : Answer{};
    if (answer.is_allowed) {
        return nullptr;
    }
    const FindingKey key{fault.place, fault.code, fault.cause};
    const auto [entry, is_new] = all_.try_emplace(key, Finding{key});
    Finding& finding = entry->second;
    const bool is_expected = answer.is_expected || fault.is_expected;
    if (is_new) {
        const bool is_error = settings_.level_of(fault.code) == LintLevel::Error;
        finding.severity = is_error ? Severity::Error : Severity::Warning;
        finding.is_expected = is_expected;
    } else if (finding.is_expected && !is_expected) {
        finding.is_expected = false;
        std::vector<std::string_view> names(fault.involved.size());
        std::ranges::transform(fault.involved, names.begin(), [&](TickId tick) {
            return std::string_view(scenario_.names[tick]);
        });
        finding.notes.push_back(
            fmt::format("the scenario expects this case, but not that of {}", listed(names)));
    }
    if (!fault.involved.empty()) {
        finding.subjects.insert(fault.involved.front());
    }
    return &finding;
}

std::size_t FindingLog::repeat_frame(FrameNumber frame) {
    for (FrameSet* frames : with_latest_frame_) {
        frames->add(frame);
    }
    return with_latest_frame_.size();
}

FindingLog::Answer FindingLog::match(FindingCode code, std::span<const TickId> ticks,
                                     std::optional<ValueId> value) {
    if (ticks.empty() || ticks.size() > 2) {
        return search_patterns(code, ticks, value);
    }
    const auto [answer, is_new] =
        answers_.try_emplace({code, of_ticks_[ticks.front()], of_ticks_[ticks.back()],
                              value ? of_values_[*value] : MatchSet{}});
    if (is_new) {
        answer->second = search_patterns(code, ticks, value);
    }
    return answer->second;
}

FindingLog::Answer FindingLog::search_patterns(FindingCode code, std::span<const TickId> ticks,
                                               std::optional<ValueId> value) {
    const auto is_involved = [&](const MatchedName& name) {
        return (value && std::ranges::binary_search(name.values, *value)) ||
               std::ranges::any_of(ticks, [&](TickId tick) {
                   return std::ranges::binary_search(name.ticks, tick);
               });
    };
    Answer answer;
    for (const std::size_t number : patterns_of_.at(static_cast<std::size_t>(code))) {
        const FindingPattern& pattern = scenario_.finding_patterns[number];
        if (std::ranges::all_of(pattern.names, is_involved)) {
            has_matched_[number] = true;
            (pattern.is_expectation ? answer.is_expected : answer.is_allowed) = true;
        }
    }
    return answer;
}

}  // namespace ticksim
