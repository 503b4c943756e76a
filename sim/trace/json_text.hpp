#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/model/frame.hpp"
#include "sim/model/recording.hpp"

// How a trace spells its pieces. The writers, the reader and the digest share these.
namespace ticksim {

inline constexpr std::string_view kTraceFormat = "ticksim-trace/1";
inline constexpr std::string_view kAnyTraceFormat = "ticksim-trace/";

struct EventName {
    std::string_view key;
    std::optional<TickId> EventRecord::*member;
};

// The members of an event that hold a name, in the order that a trace gives them. The last goes
// by the key that kActions gives for its action, such as "parent".
inline constexpr auto kEventNames = std::to_array<EventName>({
    {"target", &EventRecord::target},
    {"by", &EventRecord::by},
    {"depends_on", &EventRecord::depends_on},
});

// With its quotes. Bytes that are not UTF-8 become U+FFFD.
std::string json_string(std::string_view text);

// The reverse, or nothing if `literal` is no JSON string.
std::optional<std::string> parse_json_string(std::string_view literal);

// A trace's opening brace, and its lines for `format` and `detail`.
std::string json_heading(Detail detail);

std::string json_of(const EventRecord& event, const Names& names);
std::string json_of(const CycleRecord& cycle, const Names& names);

// How many numbers from `first` on are written as one range: those that rise by one, if there are
// three or more. Otherwise it is 1.
template <class Number>
std::size_t length_of_range(const std::vector<Number>& numbers, std::size_t first) {
    std::size_t end = first + 1;
    while (end < numbers.size() && numbers[end - 1] < numbers[end] &&
           static_cast<std::int64_t>(numbers[end - 1]) + 1 ==
               static_cast<std::int64_t>(numbers[end])) {
        ++end;
    }
    return end - first >= 3 ? end - first : 1;
}

template <class Number>
std::string json_range(Number from, Number to) {
    return fmt::format(R"({{"from": {}, "to": {}}})", from, to);
}

}  // namespace ticksim
