#pragma once

#include <cassert>
#include <cstdint>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "sim/base/limit.hpp"
#include "sim/base/source.hpp"

namespace ticksim {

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

}  // namespace ticksim
