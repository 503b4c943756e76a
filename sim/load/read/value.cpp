#include "sim/load/read/value.hpp"

#include <cmath>

#include "sim/base/spelling.hpp"
#include "sim/base/text.hpp"
#include "sim/load/keys/words.hpp"

namespace ticksim {
namespace {

using Kind = YamlNode::Kind;

constexpr std::size_t kMostErrors = 100;

// Small enough that no product of two numbers overflows a float, or a distance a double.
constexpr double kLargestNumber = 1e15;

}  // namespace

void Document::error(SourceOffset place, std::string message, std::string help) const {
    if (diagnostics.error_count() >= kMostErrors) {
        throw ScenarioError(place, fmt::format("stopping after {} errors", kMostErrors));
    }
    diagnostics.error(place, std::move(message), std::move(help));
}

// yaml-cpp marks an empty value at whatever follows it, so its key stands in.
SourceOffset Value::place() const {
    return node_ == nullptr || is(Kind::Empty) ? key_place_ : node_->place;
}

void Value::error(std::string message, std::string help) const {
    document_->error(place(), std::move(message), std::move(help));
}

std::nullopt_t Value::refuse(std::string_view wanted, std::string help) const {
    std::string found = "empty";
    if (is(Kind::Scalar)) {
        found = in_quotes(document_->tree.text_of(*node_));
    } else if (!is(Kind::Empty)) {
        found = is(Kind::List) ? "a list" : "a mapping";
    }
    error(fmt::format("'{}' must be {}, but it is {}", key_, wanted, found), std::move(help));
    return std::nullopt;
}

std::optional<std::string_view> Value::scalar(std::string_view wanted) const {
    if (is(Kind::Scalar)) {
        return document_->tree.text_of(*node_);
    }
    return node_ == nullptr ? std::nullopt : refuse(wanted);
}

std::optional<std::string_view> Value::text() const {
    if (is(Kind::Empty)) {
        return refuse("text", "the words null and ~, and text that starts with #, need quotes");
    }
    return scalar("text");
}

std::optional<bool> Value::boolean() const {
    const auto text = scalar("true or false");
    const auto value = text ? find_boolean(*text) : std::nullopt;
    return text && !value ? refuse("true or false") : value;
}

std::optional<double> Value::number(Sign sign, Quantity quantity) const {
    const std::string_view wanted = quantity == Quantity::Time ? "a number of seconds" : "a number";
    const auto text = scalar(wanted);
    if (!text) {
        return std::nullopt;
    }
    auto [value, help] = parse_number(*text, quantity);
    if (!value) {
        return refuse(wanted, std::move(help));
    }
    if (std::abs(*value) > kLargestNumber) {
        return refuse("within the limit of 1e15");
    }
    // Judged as a float, which is what a time or a dilation becomes.
    if (sign == Sign::Positive && static_cast<float>(*value) <= 0) {
        return refuse("above 0",
                      *text == "0"
                          ? "inside brackets a comma ends the number, so write 0.5 and not 0,5"
                          : "");
    }
    return sign == Sign::NotNegative && *value < 0 ? refuse("0 or more") : value;
}

std::optional<Seconds> Value::seconds(Sign sign) const {
    const std::optional<double> value = number(sign, Quantity::Time);
    return value ? std::optional(narrow_seconds(*value)) : std::nullopt;
}

std::optional<std::int64_t> Value::whole(std::int64_t least) const {
    const auto text = scalar("a whole number");
    if (!text) {
        return std::nullopt;
    }
    auto [value, help] = parse_whole_number(*text);
    if (!value) {
        return refuse("a whole number", std::move(help));
    }
    return *value < least ? refuse(fmt::format("{} or more", least)) : value;
}

std::optional<std::uint64_t> Value::count(std::int64_t least) const {
    const std::optional<std::int64_t> value = whole(least);
    return value ? std::optional(static_cast<std::uint64_t>(*value)) : std::nullopt;
}

std::optional<FrameNumber> Value::frame(FrameNumber least) const {
    const std::optional<std::int64_t> value = whole(least);
    // Any later frame is as far out of reach, and sums of frames stay in range.
    return value ? std::optional(std::min(*value, kLastPossibleFrame)) : std::nullopt;
}

std::optional<std::size_t> Value::choice_among(std::span<const std::string_view> words,
                                               std::span<const WordAlias> aliases) const {
    const auto text = scalar("a word");
    const auto index = text ? find_word(words, *text, aliases) : std::nullopt;
    if (text && !index) {
        const bool has_prefix = ascii_lower(*text).starts_with("tg_");
        Nearest nearest(text->substr(has_prefix ? 3 : 0));
        for (const std::string_view word : words) {
            nearest.consider(word);
        }
        for (const WordAlias& alias : aliases) {
            nearest.consider(alias.alias);
        }
        error(fmt::format("'{}' cannot be {}", key_, in_quotes(*text)),
              nearest.hint_or(fmt::format("it is one of {}", listed(words, words.size()))));
    }
    return index;
}

std::vector<Value> Value::items() const {
    if (node_ == nullptr || is(Kind::Empty)) {
        return {};
    }
    if (!is(Kind::List)) {
        return {*this};
    }
    std::vector<Value> items;
    items.reserve(node_->count);
    for (const YamlNode& item : document_->tree.children_of(*node_)) {
        items.emplace_back(*document_, key_, key_place_, &item);
    }
    return items;
}

}  // namespace ticksim
