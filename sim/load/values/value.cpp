#include "sim/load/values/value.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <set>
#include <utility>

#include "sim/base/spelling.hpp"
#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"
#include "sim/load/keys/key_table.hpp"
#include "sim/load/yaml/text_faults.hpp"
#include "sim/model/limits.hpp"

namespace ticksim {
namespace {

using Kind = YamlNode::Kind;

constexpr std::size_t kMostErrors = 100;

// Small enough that no product of two numbers overflows a float, or a distance a double.
constexpr double kLargestNumber = 1e15;

// As comparing fold_word() of each, but most words are told apart by their first letters.
bool is_same_word(std::string_view typed, std::string_view key) {
    const std::size_t first = typed.find_first_not_of("_- ");
    return first != npos && ascii_lower_letter(typed[first]) == key.front() &&
           (typed == key || fold_word(typed) == fold_word(key));
}

// Pushes the mappings under the key `<<` of `mapping`, so that the first is on top.
void push_merged_mappings(const Document& document, const YamlNode& mapping,
                          std::vector<const YamlNode*>& stack) {
    const std::span<const YamlNode> children = mapping.children();
    bool has_merged = false;
    for (std::size_t at = 0; at < children.size(); at += 2) {
        if (children[at].text() != "<<") {
            continue;
        }
        if (std::exchange(has_merged, true)) {
            document.error(children[at].place, "the key '<<' is given twice",
                           "merge several as a list, as in '<<: [*a, *b]'");
            continue;
        }
        std::vector<Value> sources =
            Value(document, "<<", children[at].place, &children[at + 1]).items();
        std::ranges::reverse(sources);
        for (const Value& source : sources) {
            if (source.is(Kind::Mapping)) {
                stack.push_back(&source.node());
            } else {
                source.refuse("an alias to a mapping, such as *defaults");
            }
        }
    }
}

}  // namespace

void Document::error(SourceOffset place, std::string message, std::string help) const {
    if (diagnostics.error_count() >= kMostErrors) {
        throw ScenarioError(place, fmt::format("stopping after {} errors", kMostErrors));
    }
    // A faulty line of a class is reported for its first use only.
    if (source.used_at(place) &&
        !errors_in_classes.emplace(source.written_at(place), message).second) {
        return;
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
        found = in_quotes(node_->text());
    } else if (is(Kind::Empty) && !node_->text().empty()) {
        found = fmt::format("{}, which YAML reads as no value", in_quotes(node_->text()));
    } else if (!is(Kind::Empty)) {
        found = is(Kind::List) ? "a list" : "a mapping";
    }
    error(fmt::format("'{}' must be {}, but it is {}", key_, wanted, found), std::move(help));
    return std::nullopt;
}

std::optional<std::string_view> Value::scalar(std::string_view wanted) const {
    if (is(Kind::Scalar)) {
        return node_->text();
    }
    return node_ == nullptr ? std::nullopt : refuse(wanted);
}

std::optional<std::string_view> Value::text() const {
    if (is(Kind::Empty)) {
        return refuse("text", node_->text().empty() ? "text that starts with # needs quotes"
                                                    : "put it in quotes");
    }
    return scalar("text");
}

std::optional<bool> Value::boolean() const {
    const auto text = scalar("true or false");
    const auto value = text ? find_boolean(*text) : std::nullopt;
    return text && !value ? refuse("true or false") : value;
}

std::optional<double> Value::number(Sign sign, Units units) const {
    const std::string_view wanted = units == Units::Time ? "a number of seconds" : "a number";
    const auto text = scalar(wanted);
    if (!text) {
        return std::nullopt;
    }
    auto [value, help] = parse_number(*text, units);
    if (!value) {
        if (help.empty() && text->find(", ") != npos) {
            help = "a list stands in brackets, as in [30, 60]";
        } else if (help.empty() && units == Units::Time && text->find_first_of("0123456789") == 0) {
            help = "write one number and one of ms, s and min, as in 90s";
        }
        return refuse(wanted, std::move(help));
    }
    if (std::abs(*value) > kLargestNumber) {
        return refuse("within the limit of 1e15");
    }
    // Judged as a float, which is what a time or a dilation becomes.
    if (sign == Sign::Positive && static_cast<float>(*value) <= 0) {
        const std::string_view written = document_->source.line_from(place());
        const bool is_cut_at_comma =
            written.starts_with("0,") && written.find_first_of("0123456789", 2) == 2;
        return refuse("above 0",
                      is_cut_at_comma
                          ? "inside brackets a comma ends the number, so write 0.5 and not 0,5"
                          : std::string(hint_for_zero(key_)));
    }
    return sign == Sign::NotNegative && *value < 0 ? refuse("0 or more") : value;
}

std::optional<Seconds> Value::seconds(Sign sign) const {
    const std::optional<double> value = number(sign, Units::Time);
    return value ? std::optional(narrow_seconds(*value)) : std::nullopt;
}

std::optional<std::int64_t> Value::whole(std::int64_t least) const {
    const auto text = scalar("a whole number");
    if (!text) {
        return std::nullopt;
    }
    auto [value, help] = parse_whole_number(*text);
    if (!value) {
        return refuse("a whole number", help.empty() ? hint_for_whole_number(key_, *text) : help);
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
        SpellingSuggester nearest(text->substr(has_prefix ? 3 : 0));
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
    for (const YamlNode& item : node_->children()) {
        items.emplace_back(*document_, key_, key_place_, &item);
    }
    return items;
}

std::vector<Value> Value::entries() const {
    std::vector<Value> entries;
    if (!is(Kind::Mapping)) {
        if (node_ != nullptr && !is(Kind::Empty)) {
            refuse("a mapping from names to settings", "write each name as a key, without a dash");
        }
        return entries;
    }
    std::set<std::string_view> given_earlier;
    std::size_t noted = 0;
    for_each_merged_mapping([&](const YamlNode& mapping) {
        for (; noted < entries.size(); ++noted) {
            given_earlier.insert(entries[noted].key());
        }
        const std::span<const YamlNode> children = mapping.children();
        for (std::size_t at = 0; at < children.size(); at += 2) {
            const YamlNode& key = children[at];
            if (key.text().empty()) {
                document_->error(key.place, "a name is needed here",
                                 "look for a stray comma, colon or bracket");
            } else if (key.text() != "<<" && !key.text().starts_with("x-") &&
                       !given_earlier.contains(key.text())) {
                entries.emplace_back(*document_, key.text(), key.place, &children[at + 1]);
            }
        }
    });
    return entries;
}

Value Value::under(std::string_view key) const {
    const YamlNode* found = nullptr;
    if (is(Kind::Mapping)) {
        for_each_merged_mapping([&](const YamlNode& mapping) {
            for (std::size_t at = 0; at < mapping.count && found == nullptr; at += 2) {
                const YamlNode& given = mapping.children()[at];
                found = is_same_word(given.text(), key) ? &given : nullptr;
            }
        });
    }
    return found == nullptr ? Value(*document_, key, place(), nullptr)
                            : Value(*document_, key, found->place, found + 1);
}

std::vector<const YamlNode*> Value::merged_mappings() const {
    assert(is(Kind::Mapping));
    std::vector<const YamlNode*> mappings;
    std::vector<const YamlNode*> pending;
    push_merged_mappings(*document_, *node_, pending);
    while (!pending.empty()) {
        mappings.push_back(pending.back());
        pending.pop_back();
        push_merged_mappings(*document_, *mappings.back(), pending);
    }
    return mappings;
}

std::optional<std::string_view> read_name(const Value& value) {
    const std::optional<std::string_view> name = value.text();
    if (!name) {
        return std::nullopt;
    }
    enforce(limits::kNameBytes, name->size(), value.place());
    if (trimmed(*name).empty() || name->find_first_of(".:*#") != std::string_view::npos) {
        return value.refuse("text without . : * or #",
                            "references give these characters a meaning");
    }
    if (ascii_lower(*name) == "self") {
        return value.refuse("another word", "in a reference, 'self' stands for an actor");
    }
    // Nobody can see these, so the name would only seem to match its references.
    for (const std::size_t from_end : {name->size(), std::size_t{2}, std::size_t{3}}) {
        const std::string_view end = name->substr(name->size() - std::min(from_end, name->size()));
        const std::string_view space = odd_space_at(end);
        if (!space.empty() &&
            (from_end == name->size() || first_character(end).bytes == end.size())) {
            value.error(fmt::format("this name starts or ends with {}", space), "delete it");
        }
    }
    return name;
}

std::optional<TickGroup> read_group(const Value& value) {
    const std::optional<TickGroup> group = value.choice<TickGroup>();
    if (group == TickGroup::NewlySpawned) {
        return value.refuse("one of PrePhysics to LastDemotable",
                            "only the engine puts a tick in NewlySpawned, when it joins late");
    }
    return group;
}

std::optional<Dilation> read_dilation(const Value& value, Sign sign) {
    const std::optional<double> factor = value.number(sign);
    return factor ? std::optional(Dilation{static_cast<float>(*factor)}) : std::nullopt;
}

}  // namespace ticksim
