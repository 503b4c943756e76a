#pragma once

#include <cassert>
#include <cstdint>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sim/base/source.hpp"

namespace ticksim {

// The most of something that an input may have or cause.
struct Limit {
    std::string_view name;
    std::uint64_t most = 0;
};

enum class Severity : std::uint8_t { Error, Warning };

struct Diagnostic {
    Severity severity = Severity::Error;
    SourceOffset place{};
    std::string message;
    std::string help;  // How to mend it, where that is not plain from the message.
};

// Collects errors. One line of a file can be reached many times, through an alias or a count,
// so a message that has already been given for a place is dropped.
class Diagnostics {
public:
    void error(SourceOffset place, std::string message, std::string help = {});
    std::size_t error_count() const { return errors_.size(); }
    std::vector<Diagnostic> in_file_order() const;

private:
    std::vector<Diagnostic> all_;
    std::set<std::pair<SourceOffset, std::string>> errors_;
};

// Thrown for an error after which a scenario can be neither loaded nor run any further.
class ScenarioError : public std::runtime_error {
public:
    ScenarioError(SourceOffset place, const std::string& message, const std::string& help = {})
        : std::runtime_error(message), place_(place), help_(help) {}

    Diagnostic diagnostic() const { return {Severity::Error, place_, what(), help_.what()}; }

private:
    SourceOffset place_;
    std::runtime_error help_;  // Unlike a string, it is copied without throwing.
};

std::string over_limit_message(const Limit& limit);

inline void enforce(const Limit& limit, std::uint64_t amount, SourceOffset place) {
    if (amount > limit.most) {
        throw ScenarioError(place, over_limit_message(limit));
    }
}

// A running total that throws ScenarioError, blaming `place`, once it passes its limit.
class LimitCounter {
public:
    explicit LimitCounter(const Limit& limit) : limit_(limit) {}

    void spend(std::uint64_t amount, SourceOffset place) {
        enforce(limit_, amount, place);  // First alone, so that the sum cannot overflow.
        enforce(limit_, spent_ += amount, place);
    }
    void refund(std::uint64_t amount) {
        assert(amount <= spent_);
        spent_ -= amount;
    }
    void reset() { spent_ = 0; }

private:
    Limit limit_;
    std::uint64_t spent_ = 0;
};

// A diagnostic with its file, line and source text filled in, so that it can outlive the scenario.
struct Message {
    Severity severity = Severity::Error;
    std::string file;
    std::optional<Position> position;
    std::string text;
    std::string help;
    std::string line_before;  // The source line on either side of the place, cut short if long.
    std::string line_from;
};

// `file` names the scenario. For a place in a file that it includes, the message names that one,
// and for a line of a class its text ends by saying where the class was used.
Message locate(const Diagnostic& diagnostic, const SourceText& source, std::string file);

enum class Colour : std::uint8_t { None, Bold, Red, Green, Yellow, Cyan };

struct Style {
    bool has_colour = false;

    std::string paint(Colour colour, std::string_view text) const;
};

// "file:line:column: error: text", with a line end.
std::string headline(const Message& message, Style style);

// The headline, the source line with the place marked, and the help.
std::string in_full(const Message& message, Style style);

// A workflow command that GitHub Actions shows on the message's line.
std::string github_annotation(const Message& message, std::vector<std::string> more_lines = {});

}  // namespace ticksim
