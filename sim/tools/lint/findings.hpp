#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "sim/model/frame_set.hpp"
#include "sim/model/lint_annotations.hpp"

namespace ticksim {

// All the like faults of one line. Its words are about the first of them.
struct LintFinding {
    LintCode code{};
    SourceOffset place{};
    std::string message;
    std::vector<std::string> notes;
    std::string mend;
    std::vector<std::string> names;  // What an `allow` entry could name.
    FrameSet frames;
    std::set<TickId> subjects;  // Each thing that has the fault, such as the copies of an actor.
    bool is_intermittent = false;
};

class LintFindings {
public:
    // Counts an occurrence. A finding that is new has no message yet.
    LintFinding& note(LintCode code, SourceOffset place, TickId subject, FrameNumber frame) {
        LintFinding& finding = at(code, place);
        finding.subjects.insert(subject);
        finding.frames.add(frame);
        return finding;
    }

    // `variant` keeps apart faults of one line that are not alike.
    LintFinding& at(LintCode code, SourceOffset place, std::size_t variant = 0) {
        const auto [entry, is_new] = all_.try_emplace({place, code, variant});
        if (is_new) {
            entry->second.code = code;
            entry->second.place = place;
        }
        return entry->second;
    }

    std::vector<LintFinding> take_in_file_order() {
        std::vector<LintFinding> findings;
        findings.reserve(all_.size());
        for (auto& [key, finding] : all_) {
            findings.push_back(std::move(finding));
        }
        all_.clear();
        return findings;
    }

private:
    std::map<std::tuple<SourceOffset, LintCode, std::size_t>, LintFinding> all_;
};

}  // namespace ticksim
