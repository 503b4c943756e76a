#pragma once

#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "sim/base/diagnostics.hpp"
#include "sim/model/finding_codes.hpp"
#include "sim/model/frame_set.hpp"
#include "sim/model/lint_annotations.hpp"

// Whatever ticksim has to say about a scenario that loads.
namespace ticksim {

// Two ticks that use one value in the wrong order, or in the right order only by luck.
struct AccessPair {
    ObjectId writer{};
    ObjectId reader{};  // Or the later of two writers.
    std::string value;
    FrameSet frames;
};

// Tells a finding from the others, also between two runs of a scenario.
struct FindingKey {
    SourceOffset place{};
    FindingCode code{};
    std::size_t cause = 0;  // Keeps apart unlike faults that have one place and one code.

    auto operator<=>(const FindingKey&) const = default;
};

// All the cases of one fault on one line, such as 200 copies of an actor that each read too soon.
// Its words are about the first case.
struct Finding : FindingKey {
    Severity severity = Severity::Warning;
    std::string message;
    std::vector<std::string> notes;
    std::string help;
    std::vector<std::string> names;  // What an `allow` entry could name.
    FrameSet frames;
    std::set<ObjectId>
        subjects;  // Each tick or mesh that has the fault, until its id is used again.
    std::size_t subject_count = 0;
    std::vector<AccessPair> pairs;  // Of a `stale-read` or an `order-by-luck`: the first 200.
    bool is_intermittent = false;
    bool is_expected = false;  // The scenario's `expect` covers each of its cases.
};

// A finding as the loader or the engine makes it, before `allow` and the levels have had their say.
struct PlainFinding {
    FindingCode code{};
    SourceOffset place{};
    std::string message;
    std::string help;
    std::vector<ObjectId> involved;  // For `allow` to match; the subject comes first.
    std::optional<FrameNumber> frame;
};

// One line can be reached many times, through an alias, a count or a run's frames, so only the
// first finding of each code is kept for a place.
class PlainFindings {
public:
    void add(PlainFinding finding) {
        if (!has(finding.code, finding.place)) {
            PlainFinding& first = all_[{finding.place, finding.code}];
            first = std::move(finding);
        }
    }

    // Lets a hot path skip the wording of one that would be dropped.
    bool has(FindingCode code, SourceOffset place) const { return all_.contains({place, code}); }

    const std::map<FindingKey, PlainFinding>& all() const { return all_; }

private:
    std::map<FindingKey, PlainFinding> all_;
};

}  // namespace ticksim
