#include "sim/tools/verify/verdict.hpp"

#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"

namespace ticksim::enginelog {
namespace {

constexpr Words<10> kHeadings{"broken guarantees",
                              "ticks in another group",
                              "every-frame ticks that are missing",
                              "ticks that the scenario does not know",
                              "ticks that do not tick in the scenario",
                              "ticks with another end group",
                              "cycles that the engine reported",
                              "differences in an interval's phase",
                              "differences that are only luck",
                              "ticks that were not judged"};

}  // namespace

bool Verdict::is_news(Mismatch kind, std::string_view subject, Sighting where) {
    Section& section = sections_[kind];
    if (const auto found = section.place_of.find(subject); found != section.place_of.end()) {
        Difference& known = section.differences[found->second];
        known.frames += std::exchange(known.last_frame, where.frame) != where.frame ? 1U : 0U;
        return false;
    }
    if (section.differences.size() == kMostOfAKind) {
        section.has_more = true;
        return false;
    }
    section.place_of.emplace(subject, section.differences.size());
    return true;
}

bool Verdict::passes(bool strict) const {
    return sections_.empty() || !is_failure(sections_.begin()->first, strict);
}

std::string describe(const Verdict& verdict, std::string_view log_name, bool strict) {
    constexpr std::size_t kMostHarmlessShown = 10;
    std::string text;
    for (const auto& [kind, section] : verdict.sections()) {
        const std::size_t count = section.differences.size();
        const std::string_view more = section.has_more ? "over " : "";
        text += fmt::format("{}{} ({}{}){}", is_failure(kind, strict) ? "FAIL " : "note ",
                            kHeadings.at(static_cast<std::size_t>(kind)), more, count,
                            is_failure(kind, true) && !is_failure(kind, strict)
                                ? ", which fail with --strict:\n"
                                : ":\n");
        const std::size_t shown =
            kind >= Mismatch::Phase ? std::min(count, kMostHarmlessShown) : count;
        for (const Difference& difference : std::span(section.differences).first(shown)) {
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
                       verdict.passes(strict) ? "the log agrees with" : "the log differs from",
                       counted(verdict.ticks, "tick"), counted(verdict.frames, "frame"));
}

}  // namespace ticksim::enginelog
