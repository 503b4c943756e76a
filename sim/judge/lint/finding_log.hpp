#pragma once

#include <array>
#include <map>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "sim/engine/world/world.hpp"
#include "sim/model/scenario.hpp"
#include "sim/model/spawning.hpp"
#include "sim/order/access_index.hpp"

namespace ticksim {

// One case of a fault, such as one copy of an actor that reads too soon.
struct FaultCase {
    FindingCode code{};
    SourceOffset place{};
    std::vector<ObjectId> involved;  // For `allow` and `expect` to match; the subject comes first.
    std::optional<ValueId> value;
    std::size_t cause = 0;     // As in FindingKey.
    bool is_expected = false;  // By something other than a `finding` expectation.
};

// Groups the cases of one run into findings, after holding each against the scenario's `allow`
// entries and `finding` expectations.
//
//     log.report({FindingCode::TimerBurst, place, {timer}}, frames, [&](Finding& finding) {
//         finding.message = ...;
//     });
class FindingLog {
public:
    // Ticks, or values, that exactly the same names of those entries match, so that one answer
    // serves them all. With only `names: Bee_*` there are two sets of ticks: the bees, and the
    // rest.
    enum class MatchSet : std::uint32_t {};

    FindingLog(World& world, const LintSettings& settings);

    // False if nobody would hear of this code, so that a check can save its work.
    bool wants(FindingCode code) const;

    // Whether `allow` accepts a case that involves these.
    bool is_allowed(FindingCode code, std::span<const ObjectId> ticks,
                    std::optional<ValueId> value = {}) {
        return has_patterns(code) && match(code, ticks, value).is_allowed;
    }
    bool has_patterns(FindingCode code) const {
        return !patterns_of_.at(static_cast<std::size_t>(code)).empty();
    }
    MatchSet match_set_of(ObjectId tick);

    // Counts a case, and returns its finding: null if it is allowed, and without a message if new.
    // The pointer stays valid, and the actors of a finding's first case keep their ids.
    Finding* add(const FaultCase& fault);

    // As add(), in the latest frame. `describe` words the finding, and is called for its first
    // case.
    template <class Describe>
    void report(const FaultCase& fault, FrameNumber frame, Describe describe) {
        if (Finding* finding = add(fault)) {
            add_frame(finding->frames, frame);
            if (finding->message.empty()) {
                describe(*finding);
            }
        }
    }

    // For a fault that is known only at the end. It gets the frames of its first case.
    template <class Describe>
    void report(const FaultCase& fault, const FrameSet& frames, Describe describe) {
        if (Finding* finding = add(fault); finding != nullptr && finding->message.empty()) {
            finding->frames = frames;
            describe(*finding);
        }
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

    // Before the checks see a frame that does not repeat the last.
    // `accesses` is null if no case will have a value.
    void begin_frame(const Frame& frame, const AccessIndex* accesses);

    // For a tick that a finding speaks of besides those of its first case.
    void keep(ObjectId tick) { world_.keep(tick); }

    // Returns the number of sets that got it.
    std::size_t repeat_frame(FrameNumber frame);

    // In file order.
    std::map<FindingKey, Finding>& all() { return all_; }
    const std::map<FindingKey, Finding>& all() const { return all_; }

    // Whether a case has matched this one of Scenario::finding_patterns.
    bool has_matched(std::size_t pattern) const { return has_matched_[pattern]; }

private:
    struct Answer {
        bool is_allowed = false;
        bool is_expected = false;
    };

    MatchSet match_set_of(ValueId value);
    MatchSet set_of(std::vector<const MatchedName*> names);
    Answer match(FindingCode code, std::span<const ObjectId> ticks, std::optional<ValueId> value);
    Answer search_patterns(FindingCode code, std::span<const ObjectId> ticks,
                           std::optional<ValueId> value);

    World& world_;
    const Scenario& scenario_;
    const LintSettings& settings_;
    const AccessIndex* accesses_ = nullptr;
    std::map<FindingKey, Finding> all_;
    std::vector<FrameSet*> with_latest_frame_;

    std::array<std::vector<std::size_t>, kWords<FindingCode>.size()> patterns_of_;
    std::vector<bool> has_matched_;
    std::set<Finding*> with_spawned_subjects_;

    // For each id, the names that match it or its template.
    std::multimap<ObjectId, std::pair<const MatchedName*, Match>> names_of_ticks_;
    std::multimap<ValueId, const MatchedName*> names_of_values_;
    std::map<std::vector<const MatchedName*>, MatchSet> set_numbers_;
    IdVector<MatchSet, std::vector<const MatchedName*>> sets_;  // Each ascending.
    IdVector<ObjectId, std::optional<MatchSet>> of_ticks_;
    std::map<ValueId, MatchSet> of_values_;
    std::map<std::tuple<FindingCode, MatchSet, MatchSet, MatchSet>, Answer> answers_;
};

}  // namespace ticksim
