#pragma once

#include <cassert>
#include <exception>
#include <functional>
#include <initializer_list>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sim/load/keys/key_table.hpp"
#include "sim/load/load_options.hpp"
#include "sim/load/values/numbers.hpp"
#include "sim/load/yaml/yaml_tree.hpp"
#include "sim/model/event.hpp"
#include "sim/model/finding.hpp"
#include "sim/model/limits.hpp"
#include "sim/model/scenario.hpp"

// What every reader works with: the Document that is being loaded, a Value in it, and the Fields of
// a mapping.
namespace ticksim {

// The files that one load has read, so that none is read twice and all count towards one limit.
struct FilesRead {
    std::map<std::string, SourceFile> by_path;
    std::map<std::string, SourceFile> by_identity;
    std::map<SourceOffset, std::string> paths;  // By a file's start; as `read_file` was given it.
    LimitCounter bytes{limits::kFileBytes};
};

// What readers need to turn a time into a frame.
struct Timeline {
    FrameClock& clock;
    FrameNumber last_frame = 1;  // The file's own, or an option's if that is later.
    bool is_known = false;       // If not, an error has been reported, and no time is judged.
};

struct VariantNames {
    std::vector<std::string> names;
    std::vector<std::string> selected;  // Those that LoadOptions::variant matches, or else all.
    std::string loaded;

    // What the `variants` of an event or an expectation can match: whole names, and their parts.
    std::set<std::string> words_of_all;
    std::set<std::string> words_of_loaded;
    LimitCounter comparisons{limits::kPatternComparisons};
};

// The actors that events spawn from one class under one name: Bullet_0, Bullet_1 and so on.
struct ClassToSpawn {
    std::string stem;
    YamlNode actor;  // A mapping as under `actors`, with the stem as its name and the class merged.
};

// Ends a load whose errors are all in its Diagnostics, where going on would only add false ones.
struct ErrorAlreadyReported : std::exception {};

// Everything that the readers share during one load: the parsed text, the caller's options, and
// what has been found wrong so far. Each Value points to it.
struct Document {
    YamlTree& tree;
    SourceText& source;
    Diagnostics& diagnostics;
    PlainFindings& findings;
    const LoadOptions& options;
    FilesRead& files;
    Timeline& timeline;
    VariantNames& variants;
    std::vector<ClassToSpawn>& spawned_classes;
    std::set<std::pair<SourceOffset, std::string>>& errors_in_classes;

    // One has been reported. What it was to bring is missing, which is no further error.
    mutable bool has_unknown_class = false;

    // Throws once there are more errors than anyone would read.
    void error(SourceOffset place, std::string message, std::string help = {}) const;
};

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
    std::optional<double> number(Sign sign = Sign::Any, Units units = Units::None) const;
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

    // Visits this mapping, then those that it merges with `<<`, depth first. The first to give a
    // key wins.
    template <class Visit>
    void for_each_merged_mapping(Visit visit) const {
        visit(node());
        for (const YamlNode* merged : merged_mappings()) {
            visit(*merged);
        }
    }

    void error(std::string message, std::string help = {}) const;

    // Reports "'key' must be WANTED, but it is ...".
    std::nullopt_t refuse(std::string_view wanted, std::string help = {}) const;

private:
    std::vector<const YamlNode*> merged_mappings() const;
    std::optional<std::string_view> scalar(std::string_view wanted) const;

    const Document* document_;
    std::string_view key_;
    SourceOffset key_place_;
    const YamlNode* node_;
};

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
    Value operator[](const KeySpec& row) const;  // One of the section's own rows.

    // Whether the section has such a key at all, for a reader that serves several sections.
    bool can_have(std::string_view key) const;

    SourceOffset place() const { return mapping_.place(); }

    // Which of these keys is given. None, or more than one, is an error.
    std::optional<Value> one_of(std::initializer_list<std::string_view> keys) const;

    // Reports the key if it is absent.
    Value require(std::string_view key, std::string help = {}) const;

    // Reports "`message`" unless a key was misspelt, which is then the likelier cause.
    void report_missing(std::string message, std::string help = {}) const;

    // Reports each given key that does not apply to this form of mapping, or is not in `allowed`.
    // `owner` is what the message calls the mapping.
    void allow_only(key_table::Form form, std::string_view owner) const;
    void allow_only(const std::vector<std::string_view>& allowed, std::string_view owner) const;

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

std::optional<std::string_view> read_name(const Value& value);
std::optional<TickGroup> read_group(const Value& value);
std::optional<Dilation> read_dilation(const Value& value, Sign sign);

// Decodes `bytes` into the scenario's source, parses them, and hands the top-level value to `read`.
// Returns the errors, each traced to its likeliest cause in the text.
std::vector<Diagnostic> read_document(std::string_view bytes, const LoadOptions& options,
                                      Scenario& scenario,
                                      const std::function<void(const Value& root)>& read);

// Without `.`, and without each `..` that follows a folder: "levels/../b.yaml" gives "b.yaml".
std::string simplified_path(std::string_view path);

// Reads the file that `path` names, relative to the file in which `path` is written. The text is
// decoded as a scenario's is, and an error at `file.place_at(byte)` shows that file's own line.
// A file that is named twice is read once. One that cannot be read is reported, and gives nothing.
std::optional<SourceFile> read_named_file(const Value& path);

}  // namespace ticksim
