#include <algorithm>
#include <array>
#include <bitset>
#include <iterator>
#include <stdexcept>

#include "sim/base/text.hpp"
#include "sim/load/keys/key_table.hpp"
#include "sim/load/values/value.hpp"

namespace ticksim {
namespace {

using Kind = YamlNode::Kind;

constexpr std::size_t kMostKeysOfASection = 64;

bool is_ascii_digit(char c) { return c >= '0' && c <= '9'; }

std::string example_of(const Section& section) {
    return fmt::format("write its keys under it, or in braces, as in {{{}: ...}}",
                       section.keys.front().name);
}

// `at: 12s` in an event, where `at` is the key for the points of new instances.
bool is_time_under_point_key(const Section& section, const KeySpec& key, std::string_view value) {
    return key.name == "at" && !value.empty() && find_key(section, "frame") &&
           value.find(',') == npos && parse_number(value, Units::Time).value;
}

}  // namespace

Fields::Fields(const Value& mapping, const Section& section) : Fields(mapping, section, Partial{}) {
    for (const KeySpec& key : section.keys) {
        if (key.is_required) {
            require(key.name);
        }
    }
}

Fields::Fields(const Value& mapping, const Section& section, Partial /*tag*/)
    : mapping_(mapping), section_(&section), keys_(section.keys.size()) {
    if (!mapping.is(Kind::Mapping)) {
        if (mapping) {
            mapping.refuse("a mapping of keys to values", example_of(section));
        }
        is_sound_ = false;
        return;
    }
    mapping.for_each_merged_mapping([this](const YamlNode& next) { take_keys(next); });
    expand_copied_structs();
}

void Fields::take_keys(const YamlNode& mapping) {
    const Document& document = mapping_.document();
    const std::span<const YamlNode> children = mapping.children();
    std::bitset<kMostKeysOfASection> seen;
    for (std::size_t at = 0; at < children.size(); at += 2) {
        const YamlNode& key = children[at];
        if (key.text() == "<<" || is_extension_key(key.text())) {
            continue;
        }
        const std::optional<std::size_t> index = find_key(*section_, key.text());
        if (!index) {
            report_unknown(children, at);
            continue;
        }
        const KeySpec& spec = section_->keys[*index];
        const YamlNode*& taken = keys_[*index];
        if (is_time_under_point_key(*section_, spec, children[at + 1].text())) {
            is_sound_ = false;
            document.error(key.place,
                           fmt::format("'{}' gives a place in the level, not a moment", spec.name),
                           fmt::format("write '{}: {}'",
                                       has_time_unit(children[at + 1].text()) ? "time" : "frame",
                                       children[at + 1].text()));
        } else if (!seen.test(*index)) {
            seen.set(*index);
            taken = taken == nullptr ? &key : taken;
        } else {
            document.error(key.place, fmt::format("the key '{}' is given twice", spec.name),
                           "remove one; if a new list item starts here, it needs its '-'");
        }
    }
}

// The editor copies a struct as text, such as (TickGroup=TG_PostPhysics,bCanEverTick=True).
void Fields::expand_copied_structs() {
    YamlTree& tree = mapping_.document().tree;
    for (std::size_t index = 0; index < keys_.size(); ++index) {
        const KeySpec& spec = section_->keys[index];
        if (keys_[index] == nullptr || spec.section == nullptr || spec.shape == ValueShape::Point) {
            continue;
        }
        const YamlNode& value = keys_[index][1];
        const std::string_view text = trimmed(value.text());
        if (!text.starts_with('(') || !text.ends_with(')') || text.find('=') == npos) {
            continue;
        }
        std::vector<YamlNode> members;
        for (const std::string_view member : split(text.substr(1, text.size() - 2), ',')) {
            enforce(limits::kReferenceBytes, text.size(), value.place);
            const std::size_t equals = std::min(member.find('='), member.size());
            members.push_back(tree.make_scalar(trimmed(member.substr(0, equals)), value.place));
            members.push_back(tree.make_scalar(
                trimmed(member.substr(std::min(equals + 1, member.size()))), value.place));
        }
        const YamlNode mapping = tree.make_parent(Kind::Mapping, members, value.place);
        replace(spec.name, Value(mapping_.document(), spec.name, keys_[index]->place, &mapping));
    }
}

std::size_t Fields::index_of_key(std::string_view key) const {
    const std::optional<std::size_t> index = find_key_by_own_name(*section_, key);
    if (!index) {
        throw std::logic_error(fmt::format("the table has no key {}", key));
    }
    return *index;
}

void Fields::replace(std::string_view key, const Value& value) {
    remove(key);
    if (value) {
        YamlTree& tree = mapping_.document().tree;
        const std::array pair{tree.make_scalar(key, value.key_place()), value.node()};
        keys_[index_of_key(key)] =
            tree.make_parent(Kind::Mapping, pair, value.key_place()).children().data();
    }
}

void Fields::report_unknown(std::span<const YamlNode> children, std::size_t at) {
    is_sound_ = false;
    const Document& document = mapping_.document();
    const YamlNode& key = children[at];
    if (key.text().empty()) {
        document.error(key.place, "a key must be a word",
                       "look for a stray comma, colon or bracket");
        return;
    }
    const std::string_view typed = key.text();
    std::string message = fmt::format("unknown {} key {}", section_->noun, in_quotes(typed));
    std::string help = hint_for_unknown_key(*section_, typed);

    // Inside braces, what follows a comma in a value turns into a key without one.
    if (at > 0 && children[at + 1].kind == Kind::Empty && children[at - 1].kind == Kind::Scalar) {
        const std::string_view before = children[at - 1].text();
        if (!before.empty() && is_ascii_digit(before.back()) && is_ascii_digit(typed.front())) {
            message =
                fmt::format("inside braces a comma ends the number, so {} is read as two things",
                            in_quotes(fmt::format("{},{}", before, typed)));
            help = fmt::format("for a decimal write {}.{}; for a list write [{}, {}]", before,
                               typed, before, typed);
        } else if (help.empty()) {
            help =
                fmt::format("if it goes with {}, put both in square brackets", in_quotes(before));
        }
    }
    if (help.empty()) {
        const std::vector<std::string_view> names = key_names(section_->keys);
        help = fmt::format("the keys here are {}", listed(names, names.size()));
    }
    document.error(key.place, std::move(message), std::move(help));
}

bool Fields::can_have(std::string_view key) const {
    return find_key_by_own_name(*section_, key).has_value();
}

Value Fields::operator[](std::string_view key) const {
    return (*this)[section_->keys[index_of_key(key)]];
}

Value Fields::operator[](const KeySpec& row) const {
    const YamlNode* given = keys_.at(static_cast<std::size_t>(&row - section_->keys.data()));
    return given == nullptr ? Value(mapping_.document(), row.name, place(), nullptr)
                            : Value(mapping_.document(), row.name, given->place, given + 1);
}

void Fields::report_missing(std::string message, std::string help) const {
    if (is_sound_) {
        mapping_.error(std::move(message), std::move(help));
    }
}

Value Fields::require(std::string_view key, std::string help) const {
    const Value value = (*this)[key];
    if (!value) {
        report_missing(
            fmt::format("this {} needs '{}'", section_->noun, key),
            help.empty()
                ? fmt::format("{}: {}", key, section_->keys[*find_key(*section_, key)].description)
                : std::move(help));
    }
    return value;
}

std::optional<Value> Fields::one_of(std::initializer_list<std::string_view> keys) const {
    std::optional<Value> chosen;
    for (const std::string_view key : keys) {
        const Value value = (*this)[key];
        if (value && chosen) {
            mapping_.document().error(
                std::max(value.key_place(), chosen->key_place()),
                fmt::format("'{}' and '{}' cannot both be given", chosen->key(), key),
                "remove one");
        } else if (value) {
            chosen = value;
        }
    }
    if (!chosen) {
        report_missing(fmt::format("one of these keys is needed here: {}", listed(keys)));
    }
    return chosen;
}

void Fields::allow_only(key_table::Form form, std::string_view owner) const {
    const auto applies = [form](const KeySpec& row) {
        return (row.forms & key_table::bit_of(form)) != 0;
    };
    if (std::ranges::all_of(section_->keys,
                            [&](const KeySpec& row) { return applies(row) || !(*this)[row]; })) {
        return;
    }
    std::vector<KeySpec> allowed;
    std::ranges::copy_if(section_->keys, std::back_inserter(allowed), applies);
    allow_only(key_names(allowed), owner);
}

void Fields::allow_only(const std::vector<std::string_view>& allowed,
                        std::string_view owner) const {
    for (const KeySpec& row : section_->keys) {
        if (const Value value = (*this)[row]; value && std::ranges::count(allowed, row.name) == 0) {
            mapping_.document().error(
                value.key_place(), fmt::format("'{}' does not apply to {}", row.name, owner),
                fmt::format("the keys that do are {}", listed(allowed, allowed.size())));
        }
    }
}

}  // namespace ticksim
