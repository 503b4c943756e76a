#include "sim/judge/lint/access_conflict.hpp"

#include "sim/judge/lint/copies.hpp"

namespace ticksim {

bool AccessConflict::add_case(const Scenario& scenario, ObjectId case_subject, ObjectId case_writer,
                              const ValueName& case_value) {
    has_one_value = has_one_value && case_value == value;
    const auto [entry, is_new] = writers[first_copy(scenario, case_subject)].try_emplace(
        first_copy(scenario, case_writer), WriterRelation{case_writer});
    WriterRelation& relation = entry->second;
    const std::optional<ActorId> actor = scenario.ticks[case_subject].actor;
    const std::optional<std::uint32_t> number = copy_number(scenario, case_subject);
    relation.is_always_the_example &= case_writer == relation.example;
    relation.is_always_own_actor &= actor && actor == scenario.ticks[case_writer].actor;
    relation.is_always_same_number &= number && number == copy_number(scenario, case_writer);
    return is_new;
}

void describe_conflict(const Scenario& scenario, const AccessConflict& conflict, Finding& finding) {
    const std::string& subject = scenario.names[conflict.subject];
    const std::string& writer = scenario.names[conflict.writer];
    const std::string value = in_quotes(spelled(scenario, conflict.value));
    finding.names = {subject, writer, spelled(scenario, conflict.value)};
    for (const auto& [pair, frames] : conflict.pair_frames) {
        finding.pairs.push_back(
            {std::get<0>(pair), std::get<1>(pair), spelled(scenario, std::get<2>(pair)), frames});
    }
    if (finding.code == FindingCode::OrderByLuck) {
        finding.message = fmt::format("{} {} {} after {} writes it, but only by luck", subject,
                                      conflict.subject_writes ? "writes" : "reads", value, writer);
    } else {
        finding.is_intermittent = finding.frames.count() < conflict.frames_with_a_writer.count();
        finding.message = fmt::format(
            "{} reads {} before {} writes it, and so lags a frame behind{}{}", subject, value,
            writer, finding.is_intermittent ? ", on some frames only" : "",
            conflict.loop.empty() ? ""
                                  : "; this is a loop of reads and writes, so one link must lag");
    }
    if (!conflict.loop.empty()) {
        finding.notes.insert(finding.notes.begin(), conflict.loop.begin(), conflict.loop.end());
        return;
    }
    for (const std::string& cause : conflict.advice.causes) {
        finding.notes.push_back(
            fmt::format("in {}, {}", scenario.clock.describe(conflict.frame), cause));
    }
    std::vector<std::string> others;
    for (const auto& [declaration, relation] :
         conflict.writers.at(first_copy(scenario, conflict.subject))) {
        if (declaration != first_copy(scenario, conflict.writer)) {
            others.push_back(relation.is_always_the_example
                                 ? scenario.names[relation.example]
                                 : name_of_copies(scenario, declaration));
        }
    }
    if (!others.empty()) {
        finding.notes.push_back(fmt::format("the same goes for the writes of {}", listed(others)));
    }
    if (!conflict.total_lag.empty()) {
        finding.notes.push_back(conflict.total_lag);
    }
}

std::string allow_for(const Scenario& scenario, const AccessConflict& conflict, FindingCode code) {
    // In `allow`, a `#` would stand for a number.
    const std::string value = spelled(scenario, conflict.value);
    const bool names_value = conflict.has_one_value && value.find('#') == npos;
    std::vector<std::string> entries;
    for (const auto& [subject, writers] : conflict.writers) {
        std::vector<std::string> names{yaml_scalar(name_of_copies(scenario, subject))};
        if (names_value) {
            names.push_back(yaml_scalar(value));
        } else if (writers.size() == 1 && writers.begin()->first != subject) {
            names.push_back(yaml_scalar(name_of_copies(scenario, writers.begin()->first)));
        }
        entries.push_back(fmt::format("{{code: {}, names: [{}]}}", word_for(code), listed(names)));
    }
    return fmt::format("'allow: [{}]'", listed(entries, entries.size()));
}

std::string advise_without_mend(const Scenario& scenario, const AccessConflict& conflict,
                                FindingCode code) {
    std::string obstacle = "no one dependency or group mends this without harm";
    if (first_copy(scenario, conflict.subject) == first_copy(scenario, conflict.writer)) {
        obstacle = fmt::format("the copies of {} cannot all wait for each other, so {}",
                               name_of_copies(scenario, conflict.subject),
                               conflict.subject_writes
                                   ? "each needs a name of its own to write, with 'self' or '#'"
                                   : "the reading needs a later tick than the writing");
    } else if (conflict.subject_step == Step::Paused) {
        obstacle =
            "no dependency or group orders a paused frame, so only one tick that does both can";
    } else if (conflict.advice.engine_opposes) {
        obstacle =
            fmt::format("the engine itself makes {} wait for {}, so the read needs another tick",
                        scenario.names[conflict.writer], scenario.names[conflict.subject]);
    }
    return fmt::format(
        "{}; if {}, add {}", obstacle,
        code == FindingCode::StaleRead ? "the lag is meant" : "the order does not matter",
        allow_for(scenario, conflict, code));
}

}  // namespace ticksim
