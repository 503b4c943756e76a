#pragma once

#include <initializer_list>
#include <optional>
#include <vector>

#include "sim/load/keys/keys.hpp"
#include "sim/load/values/value.hpp"

namespace ticksim {

// A mapping read against the table of keys, with its `<<` merges applied. Unknown, repeated and
// missing keys are reported when it is made. If `mapping` is absent or bad, it has no keys.
//
//     const Fields timer(item, Section::Timer);
//     timer["rate"].seconds();  // Whether the file says rate, Rate or InRate.
class Fields {
public:
    Fields(const Value& mapping, const Section& section);

    // For a mapping that is only a part of the whole, as a class's is: no key is required of it.
    struct Partial {};
    Fields(const Value& mapping, const Section& section, Partial /*tag*/);

    // `key` must be in the section's table, under its own name.
    Value operator[](std::string_view key) const;

    // Whether the section has such a key at all, for a reader that serves several sections.
    bool can_have(std::string_view key) const;

    SourceOffset place() const { return mapping_.place(); }

    // Which of these keys is given. None, or more than one, is an error.
    std::optional<Value> one_of(std::initializer_list<std::string_view> keys) const;

    // Reports the key if it is absent.
    Value require(std::string_view key, std::string help = {}) const;

    // Reports "`message`" unless a key was misspelt, which is then the likelier cause.
    void report_missing(std::string message, std::string help = {}) const;

    // Reports each given key that is not in `keys`, a list with spaces between its words.
    void allow_only(std::string_view keys, std::string_view owner) const;

    // From now on the key reads as `value`, which may be absent, or as absent.
    void replace(std::string_view key, const Value& value);
    void remove(std::string_view key) { keys_[index_of_key(key)] = nullptr; }

private:
    void take_keys(const YamlNode& mapping);
    void expand_copied_structs();
    std::size_t index_of_key(std::string_view key) const;
    void report_unknown(std::span<const YamlNode> children, std::size_t at);

    Value mapping_;
    const Section* section_;
    bool is_sound_ = true;

    // For each key of the section, its node if it is given. Its value is the node after that.
    std::vector<const YamlNode*> keys_;
};

}  // namespace ticksim
