#pragma once

#include <map>
#include <string>
#include <vector>

#include "sim/game/logs/capture.hpp"
#include "sim/model/scenario.hpp"

// `verify`: verify.cpp holds a capture to a scenario, and verify_report.cpp collects and words the
// differences.
namespace ticksim::enginelog {

// The kinds of difference, the most serious first.
enum class Mismatch : std::uint8_t {
    BrokenGuarantee,
    OtherGroup,
    Missing,
    CanNeverTick,
    OtherRate,
    Unknown,
    Unexpected,
    OtherEndGroup,
    EngineCycle,
    Phase,
    Luck,
    NotJudged,
};

constexpr bool is_failure(Mismatch kind, bool strict) {
    return kind <= (strict ? Mismatch::Unexpected : Mismatch::OtherRate);
}

struct LogPosition {
    LineNumber line = 0;
    EngineFrame frame = 0;
};

// One difference, however many frames show it.
struct LogDifference {
    std::string text;
    LogPosition first;
    EngineFrame last_frame = 0;
    std::uint64_t frames = 1;
};

// Collects differences by kind. A difference that shows in many frames is stored once, with a
// count.
class VerifyReport {
public:
    // Nobody reads more, and memory must not grow with the log.
    static constexpr std::size_t kMostPerKind = 1000;

    struct Section {
        std::vector<LogDifference> differences;  // As they first appear.
        bool has_more = false;
        std::map<std::string, std::size_t, std::less<>> index_of_subject;
    };

    // `subject` identifies the difference within its kind. `describe` words it, and is called only
    // the first time, so that a long log does not pay for text that is never shown.
    template <class Describe>
    void note(Mismatch kind, std::string_view subject, LogPosition where, Describe describe) {
        if (count_or_admit(kind, subject, where)) {
            sections_[kind].differences.push_back({describe(), where, where.frame});
        }
    }

    const std::map<Mismatch, Section>& sections() const { return sections_; }
    bool passes(bool strict) const;

    std::uint64_t frames = 0;  // That were compared.
    std::uint64_t ticks = 0;
    std::uint64_t matched_ticks = 0;  // Those of `ticks` whose name is in the scenario.
    std::vector<LogNote> warnings;

private:
    // Counts a known difference once more. Returns true for a new one that there is room for.
    bool count_or_admit(Mismatch kind, std::string_view subject, LogPosition where);

    std::map<Mismatch, Section> sections_;
};

// Compares each frame of a capture of `tick.LogTicks` with the scenario's next unpaused frame. The
// scenario runs for as long as the capture does. Throws LogError, or ScenarioError past a limit.
VerifyReport verify_capture(const Scenario& scenario, ByteSource& log);

// For the terminal.
std::string describe(const VerifyReport& report, std::string_view log_name, bool strict);

}  // namespace ticksim::enginelog
