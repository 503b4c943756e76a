#pragma once

#include <cassert>
#include <optional>
#include <string>
#include <vector>

#include "sim/load/keys/words.hpp"
#include "sim/load/values/document.hpp"
#include "sim/load/values/numbers.hpp"
#include "sim/model/event.hpp"

namespace ticksim {

enum class Sign : std::uint8_t { Any, NotNegative, Positive };

// The value under a key, which may be absent. Each of the typed readings below gives nothing if it
// is absent or bad. A bad one is reported and loading goes on, so that all of a file's errors show
// at once, and a reader needs only a default:
//
//     timer.loop = fields["loop"].boolean().value_or(false);
class Value {
public:
    Value(const Document& document, std::string_view key, SourceOffset key_place,
          const YamlNode* node)
        : document_(&document), key_(key), key_place_(key_place), node_(node) {}

    explicit operator bool() const { return node_ != nullptr; }
    bool is(YamlNode::Kind kind) const { return node_ != nullptr && node_->kind == kind; }
    std::string_view key() const { return key_; }
    SourceOffset key_place() const { return key_place_; }
    SourceOffset place() const;
    const Document& document() const { return *document_; }
    const YamlNode& node() const {
        assert(node_ != nullptr);
        return *node_;
    }

    std::optional<std::string_view> text() const;
    std::optional<bool> boolean() const;
    std::optional<double> number(Sign sign = Sign::Any, Quantity quantity = Quantity::Plain) const;
    std::optional<Seconds> seconds(Sign sign = Sign::Any) const;
    std::optional<std::int64_t> whole(
        std::int64_t least = std::numeric_limits<std::int64_t>::min()) const;
    std::optional<std::uint64_t> count(std::int64_t least = 0) const;
    std::optional<FrameNumber> frame(FrameNumber least = 1) const;

    template <class Enum>
    std::optional<Enum> choice(std::span<const WordAlias> aliases = {}) const {
        const std::optional<std::size_t> index = choice_among(kWords<Enum>, aliases);
        return index ? std::optional(static_cast<Enum>(*index)) : std::nullopt;
    }

    // The index in `words` of the word that is written.
    std::optional<std::size_t> choice_among(std::span<const std::string_view> words,
                                            std::span<const WordAlias> aliases = {}) const;

    // One value counts as a list of one, and an empty key as an empty list.
    std::vector<Value> items() const;

    // Of a mapping whose keys are names of the user's own: each value, with its name as key(). A
    // name that is written twice comes twice. x-… is passed over, though X-Wing is a name.
    std::vector<Value> entries() const;

    // Of a mapping: the value of `key` in any letter case, with nothing checked or reported. For a
    // look ahead; Fields is what reads a mapping.
    Value under(std::string_view key) const;

    // This mapping, then those that it merges with `<<`, depth first. The first to give a key wins.
    std::vector<const YamlNode*> with_merged_mappings() const;

    void error(std::string message, std::string help = {}) const;

    // Reports "'key' must be WANTED, but it is ...".
    std::nullopt_t refuse(std::string_view wanted, std::string help = {}) const;

private:
    std::optional<std::string_view> scalar(std::string_view wanted) const;

    const Document* document_;
    std::string_view key_;
    SourceOffset key_place_;
    const YamlNode* node_;
};

}  // namespace ticksim
