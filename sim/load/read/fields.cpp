#include "sim/load/read/fields.hpp"

#include <algorithm>
#include <stdexcept>

#include "sim/base/text.hpp"
#include "sim/load/keys/key_hints.hpp"

namespace ticksim {
namespace {

using Kind = YamlNode::Kind;

bool is_digit(char c) { return c >= '0' && c <= '9'; }

std::string example_of(const Section& section) {
    return fmt::format("write its keys under it, or in braces, as in {{{}: ...}}",
                       section.keys.front().name);
}

}  // namespace

Fields::Fields(const Value& mapping, const Section& section)
    : mapping_(mapping), section_(&section), keys_(section.keys.size()) {
    if (!mapping.is(Kind::Mapping)) {
        if (mapping) {
            mapping.refuse("a mapping of keys to values", example_of(section));
        }
        is_sound_ = false;
        return;
    }
    // The first to give a key wins: the mapping itself, then what it merges, depth first.
    for (std::vector<const YamlNode*> to_merge{&mapping.node()}; !to_merge.empty();) {
        const YamlNode* next = to_merge.back();
        to_merge.pop_back();
        take_keys(*next, to_merge);
    }
    for (const KeySpec& key : section.keys) {
        if (key.is_required) {
            require(key.name);
        }
    }
}

void Fields::take_keys(const YamlNode& mapping, std::vector<const YamlNode*>& to_merge) {
    const Document& document = mapping_.document();
    const std::span<const YamlNode> children = document.tree.children_of(mapping);
    const std::size_t merge_key = keys_.size();  // Stands for `<<`.
    std::vector<bool> seen(merge_key + 1);
    for (std::size_t at = 0; at + 1 < children.size(); at += 2) {
        const YamlNode& key = children[at];
        const std::string_view typed = key.kind == Kind::Scalar ? document.tree.text_of(key) : "";
        if (typed.starts_with("x-") || typed.starts_with("X-")) {
            continue;
        }
        const std::optional<std::size_t> index =
            typed == "<<" ? merge_key : find_key(*section_, typed);
        if (!index) {
            report_unknown(children, at);
        } else if (seen[*index]) {
            document.error(key.place,
                           fmt::format("the key '{}' is given twice",
                                       *index == merge_key ? typed : section_->keys[*index].name),
                           *index == merge_key
                               ? "merge several as a list, as in '<<: [*a, *b]'"
                               : "remove one; if a new list item starts here, it needs its '-'");
        } else if (*index == merge_key) {
            take_merge(key, children[at + 1], to_merge);
        } else if (keys_.at(*index) == nullptr) {
            keys_.at(*index) = &key;
        }
        if (index) {
            seen[*index] = true;
        }
    }
}

void Fields::take_merge(const YamlNode& key, const YamlNode& value,
                        std::vector<const YamlNode*>& to_merge) {
    std::vector<Value> sources = Value(mapping_.document(), "<<", key.place, &value).items();
    std::ranges::reverse(sources);
    for (const Value& source : sources) {
        if (source.is(Kind::Mapping)) {
            to_merge.push_back(&source.node());
        } else {
            source.refuse("an alias to a mapping, such as *defaults");
        }
    }
}

void Fields::report_unknown(std::span<const YamlNode> children, std::size_t at) {
    is_sound_ = false;
    const Document& document = mapping_.document();
    const YamlNode& key = children[at];
    if (key.kind != Kind::Scalar || key.count == 0) {
        document.error(key.place, "a key must be a word",
                       "look for a stray comma, colon or bracket");
        return;
    }
    const std::string_view typed = document.tree.text_of(key);
    std::string message = fmt::format("unknown {} key {}", section_->noun, in_quotes(typed));
    std::string help = hint_for_unknown_key(*section_, typed);

    // Inside braces, what follows a comma in a value turns into a key without one.
    if (at > 0 && children[at + 1].kind == Kind::Empty && children[at - 1].kind == Kind::Scalar) {
        const std::string_view before = document.tree.text_of(children[at - 1]);
        if (!before.empty() && is_digit(before.back()) && is_digit(typed.front())) {
            message =
                fmt::format("inside braces a comma ends the number, so {} is read as two things",
                            in_quotes(fmt::format("{},{}", before, typed)));
            help = fmt::format("for a decimal write {}.{}; for a list write [{}, {}]", before,
                               typed, before, typed);
        } else if (help.starts_with("the keys")) {
            help = fmt::format("if it goes with {}, put both in square brackets; else {}",
                               in_quotes(before), help);
        }
    }
    document.error(key.place, std::move(message), std::move(help));
}

bool Fields::can_have(std::string_view key) const {
    return std::ranges::find(section_->keys, key, &KeySpec::name) != section_->keys.end();
}

Value Fields::operator[](std::string_view key) const {
    const std::span<const KeySpec> specs = section_->keys;
    const auto spec = std::ranges::find(specs, key, &KeySpec::name);
    if (spec == specs.end()) {
        throw std::logic_error(fmt::format("the table has no key {}", key));
    }
    const YamlNode* given = keys_.at(static_cast<std::size_t>(spec - specs.begin()));
    return given == nullptr ? Value(mapping_.document(), spec->name, place(), nullptr)
                            : Value(mapping_.document(), spec->name, given->place, given + 1);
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

void Fields::allow_only(std::string_view keys, std::string_view owner) const {
    const std::vector<std::string_view> allowed = split(trimmed(keys), ' ');
    const std::span<const KeySpec> specs = section_->keys;
    for (std::size_t index = 0; index < specs.size(); ++index) {
        if (keys_.at(index) != nullptr &&
            std::ranges::find(allowed, specs[index].name) == allowed.end()) {
            mapping_.document().error(
                keys_.at(index)->place,
                fmt::format("'{}' does not apply to {}", specs[index].name, owner),
                fmt::format("the keys that do are {}", listed(allowed, allowed.size())));
        }
    }
}

}  // namespace ticksim
