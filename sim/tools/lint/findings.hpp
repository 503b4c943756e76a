#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "sim/base/diagnostics.hpp"
#include "sim/model/frame_set.hpp"
#include "sim/model/lint_annotations.hpp"

namespace ticksim {

// Two ticks that use one value in the wrong order, or in the right order only by luck.
struct AccessPair {
    TickId writer{};
    TickId reader{};  // Or the later of two writers.
    ValueId value{};
    FrameSet frames;
};

// Tells a finding from the others, also between two runs of a scenario.
struct FindingKey {
    SourceOffset place{};
    LintCode code{};
    std::size_t cause = 0;  // Keeps apart unlike faults that have one place and one code.

    auto operator<=>(const FindingKey&) const = default;
};

// All the cases of one fault on one line, such as 200 copies of an actor that each read too soon.
// Its words are about the first case.
struct LintFinding : FindingKey {
    Severity severity = Severity::Warning;
    std::string message;
    std::vector<std::string> notes;
    std::string mend;
    std::vector<std::string> names;  // What an `allow` entry could name.
    FrameSet frames;
    std::set<TickId> subjects;      // Each tick or mesh that has the fault.
    std::vector<AccessPair> pairs;  // Of a `stale-read` or an `order-by-luck`: the first 200.
    bool is_intermittent = false;

    // Its code is an error by default, but ticksim 0.1 did not report this case of it.
    bool warns_by_default = false;
};

// Each mend costs further runs, which a caller that shows no mends can save.
enum class Mends : std::uint8_t { Tried, Untried };

// The findings of one run, as the checks collect them.
class LintFindings {
public:
    // Counts a case. A finding that is new has no message yet.
    LintFinding& note(LintCode code, SourceOffset place, TickId subject, FrameNumber frame) {
        LintFinding& finding = at(code, place);
        finding.subjects.insert(subject);
        add_frame(finding.frames, frame);
        return finding;
    }

    // Makes the finding if it is new. The reference stays valid.
    LintFinding& at(LintCode code, SourceOffset place, std::size_t cause = 0) {
        const FindingKey key{place, code, cause};
        return all_.try_emplace(key, LintFinding{key}).first->second;
    }

    // Most frames of a steady level repeat the one before, and the checks are not shown those.
    // A set that gets a frame through add_frame() also gets each frame that repeats it.
    void add_frame(FrameSet& frames, FrameNumber frame) {
        const FrameNumber count = frames.count();
        frames.add(frame);
        if (frames.count() > count) {
            with_latest_frame_.push_back(&frames);
        }
    }
    void begin_frame() { with_latest_frame_.clear(); }

    // Returns the number of sets that got it.
    std::size_t repeat_frame(FrameNumber frame) {
        for (FrameSet* frames : with_latest_frame_) {
            frames->add(frame);
        }
        return with_latest_frame_.size();
    }

    // In file order.
    std::map<FindingKey, LintFinding>& all() { return all_; }

private:
    std::map<FindingKey, LintFinding> all_;
    std::vector<FrameSet*> with_latest_frame_;
};

}  // namespace ticksim
