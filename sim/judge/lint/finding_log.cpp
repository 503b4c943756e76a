#include "sim/judge/lint/finding_log.hpp"

#include <algorithm>

#include "sim/base/pattern.hpp"
#include "sim/base/text.hpp"

namespace ticksim {
namespace {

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

FindingLog::FindingLog(World& world, const LintSettings& settings)
    : world_(world),
      scenario_(world.scenario()),
      settings_(settings),
      has_matched_(scenario_.finding_patterns.size()) {
    set_of({});
    for (std::size_t number = 0; number < scenario_.finding_patterns.size(); ++number) {
        const FindingPattern& pattern = scenario_.finding_patterns[number];
        patterns_of_.at(static_cast<std::size_t>(pattern.code)).push_back(number);
        if (const auto milder = milder_form_of(pattern.code); milder && !pattern.is_expectation) {
            patterns_of_.at(static_cast<std::size_t>(*milder)).push_back(number);
        }
        for (const MatchedName& name : pattern.names) {
            for (const Match& match : scenario_.matches[name.ticks]) {
                names_of_ticks_.emplace(match.id, std::pair(&name, match));
            }
            for (const ValueId value : name.values) {
                names_of_values_.emplace(value, &name);
            }
        }
    }
}

FindingLog::MatchSet FindingLog::set_of(std::vector<const MatchedName*> names) {
    std::ranges::sort(names, std::less{});
    const auto [entry, is_new] = set_numbers_.try_emplace(names, sets_.next_id());
    if (is_new) {
        sets_.add(std::move(names));
    }
    return entry->second;
}

FindingLog::MatchSet FindingLog::match_set_of(ObjectId tick) {
    if (names_of_ticks_.empty()) {
        return {};
    }
    of_ticks_.grow_to(scenario_.ticks.size());
    if (!of_ticks_[tick]) {
        std::vector<const MatchedName*> names;
        for (const ObjectId key : {tick, template_of(scenario_, tick)}) {
            for (auto [entry, end] = names_of_ticks_.equal_range(key); entry != end; ++entry) {
                if (stands_for(scenario_, entry->second.second, tick)) {
                    names.push_back(entry->second.first);
                }
            }
        }
        of_ticks_[tick] = set_of(std::move(names));
    }
    return *of_ticks_[tick];
}

FindingLog::MatchSet FindingLog::match_set_of(ValueId value) {
    const auto [known, is_new] = of_values_.try_emplace(value);
    if (is_new) {
        std::vector<const MatchedName*> names;
        for (auto [entry, end] =
                 names_of_values_.equal_range(accesses_->lasting_name_of(value).declared);
             entry != end; ++entry) {
            if (matches_pattern(entry->second->text, accesses_->name_of(value))) {
                names.push_back(entry->second);
            }
        }
        known->second = set_of(std::move(names));
    }
    return known->second;
}

void FindingLog::begin_frame(const Frame& frame, const AccessIndex* accesses) {
    accesses_ = accesses;
    if (accesses != nullptr) {
        for (const ValueId value : accesses->changes().new_values) {
            of_values_.erase(value);
        }
    }
    with_latest_frame_.clear();
    for (const ObjectId id : frame.spawned_ids) {
        if (index_of(id) < of_ticks_.size()) {
            of_ticks_[id].reset();
        }
        for (Finding* finding : with_spawned_subjects_) {
            finding->subjects.erase(id);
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
        for (const ObjectId tick : fault.involved) {
            world_.keep(tick);
        }
    } else if (finding.is_expected && !is_expected) {
        finding.is_expected = false;
        std::vector<std::string_view> names(fault.involved.size());
        std::ranges::transform(fault.involved, names.begin(), [&](ObjectId tick) {
            return std::string_view(scenario_.names[tick]);
        });
        finding.notes.push_back(
            fmt::format("the scenario expects this case, but not that of {}", listed(names)));
    }
    if (!fault.involved.empty() && finding.subjects.insert(fault.involved.front()).second) {
        ++finding.subject_count;
        if (is_from_class(scenario_, fault.involved.front())) {
            with_spawned_subjects_.insert(&finding);
        }
    }
    return &finding;
}

std::size_t FindingLog::repeat_frame(FrameNumber frame) {
    for (FrameSet* frames : with_latest_frame_) {
        frames->add(frame);
    }
    return with_latest_frame_.size();
}

FindingLog::Answer FindingLog::match(FindingCode code, std::span<const ObjectId> ticks,
                                     std::optional<ValueId> value) {
    if (ticks.empty() || ticks.size() > 2) {
        return search_patterns(code, ticks, value);
    }
    const auto [answer, is_new] =
        answers_.try_emplace({code, match_set_of(ticks.front()), match_set_of(ticks.back()),
                              value ? match_set_of(*value) : MatchSet{}});
    if (is_new) {
        answer->second = search_patterns(code, ticks, value);
    }
    return answer->second;
}

FindingLog::Answer FindingLog::search_patterns(FindingCode code, std::span<const ObjectId> ticks,
                                               std::optional<ValueId> value) {
    const auto is_involved = [&](const MatchedName& name) {
        const auto has_name = [&](MatchSet set) {
            return std::ranges::binary_search(sets_[set], &name, std::less{});
        };
        return (value && has_name(match_set_of(*value))) ||
               std::ranges::any_of(ticks,
                                   [&](ObjectId tick) { return has_name(match_set_of(tick)); });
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
