#pragma once

#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "sim/base/diagnostics.hpp"
#include "sim/model/event.hpp"
#include "sim/model/finding_codes.hpp"
#include "sim/model/lint_annotations.hpp"

namespace ticksim {

// The frames on which something held. It counts them all but lists only the first runs of them, so
// that memory does not grow with the number of frames.
class FrameSet {
public:
    static constexpr std::size_t kMostRanges = 100;

    FrameSet() = default;
    explicit FrameSet(FrameRange all)
        : ranges_{all}, count_(all.to - all.from + 1), last_(all.to) {}

    // In ascending order; a repeat is ignored.
    void add(FrameNumber frame);

    FrameNumber count() const { return count_; }
    const std::vector<FrameRange>& ranges() const { return ranges_; }

    // "frame 2", "frames 1-3, 7", "frames 1, 3, 5, 7, 9, 11, 13, 15 and 22 more" or "no frame".
    std::string describe() const;

private:
    std::vector<FrameRange> ranges_;
    FrameNumber count_ = 0;
    FrameNumber last_ = 0;
};

// Whatever ticksim has to say about a scenario that loads.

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
