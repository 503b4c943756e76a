#pragma once

#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "sim/model/finding.hpp"
#include "sim/order/dependencies.hpp"

namespace ticksim {

// How the copies of one declaration relate to the writers, of one other declaration, that they
// should follow. It decides whether a mend says `Tank_7`, `self.Gun`, `Tank_#` or `Tank_*`.
struct WriterRelation {
    ObjectId example{};  // It keeps its id.
    bool is_always_the_example = true;
    bool is_always_own_actor = true;
    bool is_always_same_number = true;
};

// What is known of one `stale-read` or `order-by-luck` besides its finding: enough to word it, and
// to think of mends. Its subjects are the readers or, between two writers, the later ones.
struct AccessConflict {
    // The first case.
    ObjectId subject{};
    ObjectId writer{};
    ValueName value;
    bool subject_writes = false;
    FrameNumber frame = 0;
    Step subject_step{};
    Step writer_step{};
    OrderAdvice advice;

    // For each declaration of subjects, each declaration of writers; both by their first copy.
    std::map<ObjectId, std::map<ObjectId, WriterRelation>> writers;
    bool has_one_value = true;
    std::map<std::tuple<ObjectId, ObjectId, ValueName>, FrameSet> pair_frames;  // Writer first.

    // Of a stale read.
    FrameSet frames_with_a_writer;
    std::vector<std::string> loop;             // Its links in words, if this read closes a loop.
    std::optional<SourceOffset> loop_told_at;  // It lies on the loop of the finding there.
    std::string total_lag;                     // Where it adds up with other stale reads.

    // Says whether the writer became the example of a new relation.
    bool add_case(const Scenario& scenario, ObjectId case_subject, ObjectId case_writer,
                  const ValueName& case_value);
};

using AccessConflicts = std::map<FindingKey, AccessConflict>;

// Fills in all but the help.
void describe_conflict(const Scenario& scenario, const AccessConflict& conflict, Finding& finding);

// What to say of a conflict that no tried mend cures. It ends in the `allow` that accepts it.
std::string advise_without_mend(const Scenario& scenario, const AccessConflict& conflict,
                                FindingCode code);

// "'allow: [{code: stale-read, names: [Camera, location]}]'".
std::string allow_for(const Scenario& scenario, const AccessConflict& conflict, FindingCode code);

}  // namespace ticksim
