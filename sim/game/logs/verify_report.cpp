#include <algorithm>
#include <span>
#include <utility>

#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"
#include "sim/game/logs/verify.hpp"

namespace ticksim::enginelog {
namespace {

constexpr Words<12> kHeadings{"broken guarantees",
                              "ticks in another group",
                              "every-frame ticks that are missing",
                              "ticks that can never run in the scenario",
                              "intervals that tick at another rate",
                              "ticks that the scenario does not know",
                              "ticks that do not tick in the scenario",
                              "ticks with another end group",
                              "cycles that the engine reported",
                              "differences in an interval's phase",
                              "differences that are only luck",
                              "ticks that were not judged"};

}  // namespace

bool VerifyReport::count_or_admit(Mismatch kind, std::string_view subject, LogPosition where) {
    Section& section = sections_[kind];
    if (const auto found = section.index_of_subject.find(subject);
        found != section.index_of_subject.end()) {
        LogDifference& known = section.differences[found->second];
        known.frames += std::exchange(known.last_frame, where.frame) != where.frame ? 1U : 0U;
        return false;
    }
    if (section.differences.size() == kMostPerKind) {
        section.has_more = true;
        return false;
    }
    section.index_of_subject.emplace(subject, section.differences.size());
    return true;
}

bool VerifyReport::passes(bool strict) const {
    return sections_.empty() || !is_failure(sections_.begin()->first, strict);
}

std::string describe(const VerifyReport& report, std::string_view log_name, bool strict) {
    constexpr std::size_t kMostHarmlessShown = 10;
    std::string text;
    for (const auto& [kind, section] : report.sections()) {
        const std::size_t count = section.differences.size();
        const std::string_view more = section.has_more ? "over " : "";
        text += fmt::format("{}{} ({}{}){}", is_failure(kind, strict) ? "FAIL " : "note ",
                            kHeadings.at(static_cast<std::size_t>(kind)), more, count,
                            is_failure(kind, true) && !is_failure(kind, strict)
                                ? ", which fail with --strict:\n"
                                : ":\n");
        const std::size_t shown =
            kind >= Mismatch::Phase ? std::min(count, kMostHarmlessShown) : count;
        for (const LogDifference& difference : std::span(section.differences).first(shown)) {
            text += fmt::format(
                "  {}:{}: {} (frame {}{})\n", printable(log_name), difference.first.line,
                printable(difference.text), difference.first.frame,
                difference.frames > 1 ? fmt::format(" and {} more", difference.frames - 1) : "");
        }
        if (shown < count) {
            text += fmt::format("  and {}{} more\n", more, count - shown);
        } else if (section.has_more) {
            text += "  and more\n";
        }
    }
    return fmt::format("{}{} the scenario: {} in {} compared\n", text,
                       report.passes(strict) ? "the log agrees with" : "the log differs from",
                       counted(report.ticks, "tick"), counted(report.frames, "frame"));
}

}  // namespace ticksim::enginelog
