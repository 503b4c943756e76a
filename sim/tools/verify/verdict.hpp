#pragma once

#include <map>
#include <string>
#include <vector>

#include "sim/tools/verify/capture.hpp"

// What holding a capture against a scenario brought to light.
namespace ticksim::enginelog {

// From the gravest down.
enum class Mismatch : std::uint8_t {
    BrokenGuarantee,
    OtherGroup,
    Missing,
    Unknown,
    Unexpected,
    OtherEndGroup,
    EngineCycle,
    Phase,
    Luck,
    NotJudged,
};

constexpr bool is_failure(Mismatch kind, bool strict) {
    return kind <= (strict ? Mismatch::Unexpected : Mismatch::Missing);
}

struct Sighting {
    LineNumber line = 0;
    EngineFrame frame = 0;
};

// One difference, however many frames show it.
struct Difference {
    std::string text;
    Sighting first;
    EngineFrame last_frame = 0;
    std::uint64_t frames = 1;
};

class Verdict {
public:
    // Nobody reads more, and memory must not grow with the log.
    static constexpr std::size_t kMostOfAKind = 1000;

    struct Section {
        std::vector<Difference> differences;  // As they first appear.
        bool has_more = false;
        std::map<std::string, std::size_t, std::less<>> place_of;
    };

    // A `subject` is worded once for each kind, by `describe`.
    template <class Describe>
    void note(Mismatch kind, std::string_view subject, Sighting where, Describe describe) {
        if (is_news(kind, subject, where)) {
            sections_[kind].differences.push_back({describe(), where, where.frame});
        }
    }

    const std::map<Mismatch, Section>& sections() const { return sections_; }
    bool passes(bool strict) const;

    std::uint64_t frames = 0;  // That were compared.
    std::uint64_t ticks = 0;
    std::vector<Remark> warnings;

private:
    bool is_news(Mismatch kind, std::string_view subject, Sighting where);

    std::map<Mismatch, Section> sections_;
};

// For the terminal.
std::string describe(const Verdict& verdict, std::string_view log_name, bool strict);

}  // namespace ticksim::enginelog
