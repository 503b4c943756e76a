#include "sim/tools/lint/race.hpp"

#include <map>

#include "sim/tools/lint/copies.hpp"

namespace ticksim {
namespace {

// The writers as the subject's own line would name them.
std::vector<std::string> references_to_writers(const Scenario& scenario, const Race& race,
                                               bool for_all_copies) {
    std::map<std::string, std::size_t> copies;
    for (const TickId writer : race.writers) {
        ++copies[name_of_copies(scenario, writer)];
    }
    std::vector<std::string> references;
    for (const TickId writer : race.writers) {
        const std::string pattern = name_of_copies(scenario, writer);
        const std::size_t count = std::exchange(copies[pattern], 0);
        if (count == 0) {
            continue;
        }
        if (count > 1) {
            references.push_back(pattern);
        } else if (for_all_copies &&
                   scenario.ticks[writer].actor == scenario.ticks[race.subject].actor) {
            references.push_back("self" + name_within_actor(scenario, writer));
        } else if (for_all_copies &&
                   copy_number(scenario, writer) == copy_number(scenario, race.subject)) {
            references.push_back(name_of_copies(scenario, writer, "#"));
        } else {
            references.push_back(scenario.names[writer]);
        }
    }
    return references;
}

std::string mend_for_race(const Scenario& scenario, const Race& race, bool for_all_copies) {
    const std::string copies = name_of_copies(scenario, race.subject);
    if (copies == name_of_copies(scenario, race.writer)) {
        return fmt::format(
            "the copies of {} cannot all wait for each other; {}, or allow this if their order "
            "does not matter",
            copies,
            race.subject_writes ? "give each a name of its own to write, with 'self' or '#'"
                                : "do the reading in a later tick than the writing");
    }
    if (!race.advice.is_one_dependency) {
        return race.advice.mend;
    }
    Race linkable = race;
    std::erase_if(linkable.writers, [&](TickId writer) {
        return !is_tick_function(scenario.ticks[writer].kind) ||
               name_of_copies(scenario, writer) == copies;
    });
    return advise_dependency(scenario, race.subject,
                             for_all_copies ? copies : scenario.names[race.subject],
                             references_to_writers(scenario, linkable, for_all_copies));
}

}  // namespace

void put_into_words(const Scenario& scenario, const Race& race, FrameNumber shared_frames,
                    LintFinding& finding) {
    const std::string& subject = scenario.names[race.subject];
    const std::string& writer = scenario.names[race.writer];
    const std::string thing = in_quotes(scenario.values[race.thing]);
    if (finding.code == LintCode::StaleRead) {
        finding.is_intermittent = finding.frames.count() < shared_frames;
        finding.message =
            fmt::format("{} reads {} before {} writes it, and so lags a frame behind{}", subject,
                        thing, writer, finding.is_intermittent ? ", on some frames only" : "");
    } else {
        finding.message = fmt::format("{}{}{} after {} writes it, but only by luck", subject,
                                      race.subject_writes ? " writes " : " reads ", thing, writer);
    }
    finding.names = {subject, writer, scenario.values[race.thing]};
    for (const std::string& cause : race.advice.causes) {
        finding.notes.push_back(fmt::format("in frame {}, {}", race.frame, cause));
    }
    if (race.writers.size() > 1) {
        Race others = race;
        others.writers.erase(race.writer);
        finding.notes.push_back(
            fmt::format("the same goes for the writes of {}",
                        listed(references_to_writers(scenario, others, false))));
    }
    finding.mend = mend_for_race(
        scenario, race, finding.subjects.size() > 1 && copy_number(scenario, race.subject));
}

}  // namespace ticksim
