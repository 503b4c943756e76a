#include "sim/load/yaml/yaml_tree.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <charconv>
#include <istream>
#include <memory>
#include <optional>
#include <vector>

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/mark.h>
#include <yaml-cpp/parser.h>

#include "sim/base/encoding.hpp"
#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"
#include "sim/load/yaml/text_faults.hpp"
#include "sim/model/limits.hpp"

namespace ticksim {
namespace {

char16_t escaped_unit(std::string_view text) {
    unsigned unit = 0;
    const bool is_escape =
        text.size() >= 6 && text.starts_with("\\u") &&
        std::from_chars(text.data() + 2, text.data() + 6, unit, 16).ptr == text.data() + 6;
    return static_cast<char16_t>(is_escape ? unit : 0);
}

// JSON spells a character above U+FFFF as two escapes, which YAML does not allow.
std::string join_json_surrogates(std::string_view json) {
    std::string text;
    while (!json.empty()) {
        const char16_t first = escaped_unit(json);
        const char16_t second = first != 0 ? escaped_unit(json.substr(6)) : first;
        if ((first & 0xFC00U) == 0xD800 && (second & 0xFC00U) == 0xDC00) {
            append_utf16_as_utf8(text, std::u16string{first, second});
            json.remove_prefix(12);
        } else {
            const std::string_view piece =
                json.substr(0, json.front() == '\\' ? 2 : json.find('\\'));
            text += piece;
            json.remove_prefix(piece.size());
        }
    }
    return text;
}

using Kind = YamlNode::Kind;

// Long text counts as several values, since each alias to it costs its length to read.
constexpr std::size_t kBytesPerValue = 64;

SourceOffset place_in(SourceFile file, const YAML::Mark& mark) {
    return file.place_at(
        std::min(static_cast<std::size_t>(std::max(mark.pos, 0)), file.text.size()));
}

// The word for no value that `text` starts with, if it does.
std::string_view null_word_at(std::string_view text) {
    const std::string_view word = text.substr(0, text.substr(0, 5).find_first_of(" \t\n,]}"));
    return word == "~" || word == "null" || word == "Null" || word == "NULL" ? word : "";
}

// yaml-cpp writes the escapes \_ and \N as one byte each, where UTF-8 has two. `written` starts
// with the scalar as it stands in the file.
std::optional<std::string> with_escapes_mended(std::string_view text, std::string_view written) {
    const std::size_t opening = written.find('"');
    const std::size_t closing = opening == npos ? npos : closing_quote(written, opening);
    if (closing == npos || !is_utf8(written.substr(0, closing))) {
        return std::nullopt;
    }
    std::string mended;
    while (!text.empty()) {
        const Character character = first_character(text);
        if (!character.valid && character.code != 0x85 && character.code != 0xA0) {
            return std::nullopt;
        }
        append_utf8(mended, character.code);
        text.remove_prefix(character.bytes);
    }
    return mended;
}

// Whether `text`, which stands inside brackets, is only the first member of a struct that was
// copied from the editor, such as (X=1,Y=2,Z=3).
bool is_start_of_copied_struct(std::string_view text, std::string_view written) {
    const bool starts_struct = (text.starts_with('(') || text.starts_with("X=")) &&
                               text.find('=') != npos && text.find(')') == npos;
    if (!starts_struct || !written.starts_with(text) ||
        !written.substr(text.size()).starts_with(',')) {
        return false;
    }
    const std::size_t next = written.find_first_of(",=:]}\n", text.size() + 1);
    return next != npos && written[next] == '=';
}

bool starts_token(char c) {
    static constexpr auto kStarts = [] {
        std::array<bool, 256> starts{};
        for (const char mark : std::string_view(",:[]{}&*!?'\"")) {
            starts.at(static_cast<unsigned char>(mark)) = true;
        }
        return starts;
    }();
    return kStarts.at(static_cast<unsigned char>(c));
}

// YAML allows a tab in a blank line and before a comment, but yaml-cpp does not.
std::string without_tabs_in_empty_lines(std::string_view original) {
    std::string text(original);
    for (std::size_t tab = text.find('\t'); tab != npos;) {
        const std::size_t start = tab == 0 ? npos : text.find_last_not_of(' ', tab - 1);
        const std::size_t end = std::min(text.find_first_not_of(" \t", tab), text.size());
        if ((start == npos || text[start] == '\n') &&
            (end == text.size() || text[end] == '\n' || text[end] == '#')) {
            text.replace(tab, end - tab, end - tab, ' ');
        }
        tab = text.find('\t', end);
    }
    return text;
}

// Hands the text to yaml-cpp in chunks. yaml-cpp keeps every token inside brackets until the
// closing bracket, at over 100 bytes each. So this throws if too many tokens have gone in since the
// last value came out.
class ParserInput final : public std::streambuf {
public:
    explicit ParserInput(SourceFile file)
        : text_(without_tabs_in_empty_lines(file.text)), rest_(text_), last_output_(file.start) {}

    void note_output(SourceOffset place) {
        held_back_.reset();
        last_output_ = place;
    }

protected:
    int_type underflow() override {
        // The mark settles the encoding, which yaml-cpp would otherwise guess at a second time.
        chunk_ = std::exchange(has_begun_, true) ? "" : kByteOrderMark;
        const std::string_view piece = rest_.substr(0, kChunkBytes);
        rest_.remove_prefix(piece.size());
        held_back_.spend(static_cast<std::uint64_t>(std::ranges::count_if(piece, starts_token)),
                         last_output_);
        chunk_ += piece;
        // Only with this marker does yaml-cpp notice a quote that is never closed.
        if (rest_.empty() && !std::exchange(has_ended_, true)) {
            chunk_ += "\n...\n";
        }
        setg(chunk_.data(), chunk_.data(), chunk_.data() + chunk_.size());
        return chunk_.empty() ? traits_type::eof() : traits_type::to_int_type(chunk_.front());
    }

private:
    static constexpr std::size_t kChunkBytes = 1 << 16;

    std::string text_;
    std::string_view rest_;
    std::string chunk_;
    bool has_begun_ = false;
    bool has_ended_ = false;
    LimitCounter held_back_{limits::kBracketedMarks};
    SourceOffset last_output_;
};

class TreeBuilder final : public YAML::EventHandler {
public:
    TreeBuilder(SourceFile file, ParserInput& feed, YamlTree& tree, const Limit& most_values,
                std::uint64_t& values)
        : file_(file),
          feed_(feed),
          tree_(tree),
          most_values_(most_values),
          values_(values),
          root_{.place = file.start} {}

    YamlNode root() const { return root_; }
    SourceOffset document() const { return document_; }

    void OnDocumentStart(const YAML::Mark& mark) override { document_ = place_of(mark); }
    void OnDocumentEnd() override {}

    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        YamlNode node = tree_.make_scalar(null_word_at(text_from(mark)), place_of(mark));
        node.kind = Kind::Empty;
        add({.node = node}, anchor);
    }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        if (anchor >= anchors_.size() || !anchors_[anchor]) {
            throw ScenarioError(place_of(mark), "this alias stands inside the value that it names");
        }
        add(*anchors_[anchor], YAML::NullAnchor, place_of(mark));
    }

    void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  const std::string& text) override {
        refuse_custom(tag, mark);
        std::optional<std::string> mended;
        if (!is_utf8(text) && !(mended = with_escapes_mended(text, text_from(mark)))) {
            throw ScenarioError(place_of(mark), "this text is not UTF-8",
                                "save the file as UTF-8; it may be in a legacy encoding such as "
                                "Shift JIS, EUC-KR or Windows-1252");
        }
        if (is_start_of_copied_struct(text, text_from(mark))) {
            throw ScenarioError(
                place_of(mark),
                "inside brackets a comma ends the value, so this copied text is cut apart",
                "put it in quotes, as in \"(X=1,Y=2,Z=3)\"");
        }
        const YamlNode node = tree_.make_scalar(mended ? *mended : text, place_of(mark));
        add({.node = node, .values = 1 + text.size() / kBytesPerValue}, anchor);
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value /*style*/) override {
        open(Kind::List, mark, tag, anchor);
    }
    void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value /*style*/) override {
        open(Kind::Mapping, mark, tag, anchor);
    }
    void OnSequenceEnd() override { close(); }
    void OnMapEnd() override { close(); }

private:
    // A node, with how many values it holds and how deep they nest once aliases are expanded.
    struct SizedNode {
        YamlNode node;
        std::uint64_t values = 1;
        std::size_t depth = 0;
    };

    // A list or a mapping whose end has not come yet.
    struct OpenParent {
        SizedNode sized;
        YAML::anchor_t anchor = YAML::NullAnchor;
        std::size_t first_child = 0;
    };

    SourceOffset place_of(const YAML::Mark& mark) const { return place_in(file_, mark); }

    std::string_view text_from(const YAML::Mark& mark) const {
        return file_.text.substr(index_of(place_of(mark)) - index_of(file_.start));
    }

    void refuse_custom(const std::string& tag, const YAML::Mark& mark) const {
        if (tag.size() > 1 && !tag.starts_with("tag:yaml.org,2002:")) {
            throw ScenarioError(place_of(mark),
                                fmt::format("the YAML tag {} means nothing here", in_quotes(tag)),
                                tag.starts_with("!inc") || tag == "!import"
                                    ? "to share declarations, put them under 'classes' in a file "
                                      "of their own, and write 'include: PATH' at the top level"
                                    : "if it is part of a name, put the name in quotes");
        }
    }

    void refuse_second_document() const {
        if (root_.kind != Kind::Empty) {
            throw ScenarioError(document_, "a second YAML document starts here",
                                "a file holds one scenario: remove the '---' or '...' line");
        }
    }

    void open(Kind kind, const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor) {
        refuse_second_document();
        refuse_custom(tag, mark);
        enforce(limits::kNesting, open_.size() + 1, place_of(mark));
        open_.push_back(
            {{.node = {.kind = kind, .place = place_of(mark)}}, anchor, children_.size()});
    }

    void close() {
        OpenParent closed = open_.back();
        open_.pop_back();
        YamlNode& node = closed.sized.node;
        node = tree_.make_parent(node.kind, std::span(children_).subspan(closed.first_child),
                                 node.place);
        children_.resize(closed.first_child);
        add(closed.sized, closed.anchor);
    }

    void add(const SizedNode& sized, YAML::anchor_t anchor,
             std::optional<SourceOffset> alias = {}) {
        const SourceOffset place = alias.value_or(sized.node.place);
        feed_.note_output(place);
        values_ += alias || sized.depth == 0 ? sized.values : 1;
        enforce(most_values_, values_, place);
        enforce(limits::kNesting, open_.size() + sized.depth, place);
        if (anchor != YAML::NullAnchor) {
            anchors_.resize(std::max(anchors_.size(), anchor + 1));
            anchors_[anchor] = sized;
        }
        if (!open_.empty()) {
            SizedNode& parent = open_.back().sized;
            parent.values += sized.values;
            parent.depth = std::max(parent.depth, sized.depth + 1);
            children_.push_back(sized.node);
        } else if (sized.node.kind != Kind::Empty) {
            refuse_second_document();
            root_ = sized.node;
        }
    }

    SourceFile file_;
    ParserInput& feed_;
    YamlTree& tree_;
    Limit most_values_;
    std::uint64_t& values_;
    YamlNode root_;
    SourceOffset document_{};
    std::vector<OpenParent> open_;
    std::vector<YamlNode> children_;
    std::vector<std::optional<SizedNode>> anchors_;
};

}  // namespace

std::string decode_text(std::string_view bytes) {
    std::string text = to_utf8(bytes);
    std::size_t start = 0;
    while (std::string_view(text).substr(start).starts_with(kByteOrderMark)) {
        start += kByteOrderMark.size();
    }
    std::size_t kept = 0;
    for (std::size_t at = start; at < text.size(); ++at) {
        if (text[at] != '\r') {
            text[kept++] = text[at];
        } else if (text[at + 1] != '\n') {
            text[kept++] = '\n';
        }
    }
    text.resize(kept);
    if (text.ends_with('\x1A')) {
        text.pop_back();  // The end-of-file mark that Windows' `copy` leaves.
    }
    if (trimmed(text).starts_with('{')) {
        return join_json_surrogates(text);
    }
    return text;
}

YamlNode YamlTree::make_scalar(std::string_view text, SourceOffset place) {
    char* copy = text.empty() ? nullptr : static_cast<char*>(memory_.allocate(text.size(), 1));
    std::ranges::copy(text, copy);
    return {Kind::Scalar, place, static_cast<std::uint32_t>(text.size()), copy};
}

std::span<YamlNode> YamlTree::store(std::span<const YamlNode> nodes) {
    if (nodes.empty()) {
        return {};
    }
    auto* stored = static_cast<YamlNode*>(memory_.allocate(nodes.size_bytes(), alignof(YamlNode)));
    std::uninitialized_copy(nodes.begin(), nodes.end(), stored);
    return {stored, nodes.size()};
}

YamlNode YamlTree::make_parent(Kind kind, std::span<const YamlNode> children, SourceOffset place) {
    assert(kind == Kind::List || (kind == Kind::Mapping && children.size() % 2 == 0));
    return {kind, place, static_cast<std::uint32_t>(children.size()), store(children).data()};
}

const YamlNode& YamlTree::keep(const YamlNode& node) { return store({&node, 1}).front(); }

const YamlNode& YamlTree::copy(const YamlNode& node,
                               const std::function<SourceOffset(SourceOffset)>& new_place) {
    const std::span<YamlNode> root = store({&node, 1});
    for (std::vector pending{root}; !pending.empty();) {
        const std::span<YamlNode> copies = pending.back();
        pending.pop_back();
        for (YamlNode& copied : copies) {
            copied.place = new_place(copied.place);
            if (copied.has_children()) {
                copied.data = pending.emplace_back(store(copied.children())).data();
            }
        }
    }
    return root.front();
}

std::uint64_t count_values(const YamlNode& node) {
    std::uint64_t values = 0;
    for (std::vector pending{std::span(&node, 1)}; !pending.empty();) {
        const std::span<const YamlNode> nodes = pending.back();
        pending.pop_back();
        for (const YamlNode& next : nodes) {
            values += 1 + next.text().size() / kBytesPerValue;
            if (next.has_children()) {
                pending.push_back(next.children());
            }
        }
    }
    return values;
}

YamlNode YamlTree::parse(SourceFile file) {
    parsed_.insert(file.start);
    const std::string_view text = file.text;
    if (const std::size_t nul = text.find('\0'); nul != npos) {
        throw ScenarioError(file.place_at(nul), kNotTextMessage, kNotTextHelp);
    }
    // yaml-cpp would take this character for the end of the file.
    if (const std::size_t end = text.find('\4'); end != npos) {
        throw ScenarioError(file.place_at(end), "this is not a text file in UTF-8 or UTF-16");
    }
    ParserInput feed(file);
    std::istream stream(&feed);
    stream.exceptions(std::ios::badbit);
    TreeBuilder builder(file, feed, *this, most_values_, values_);
    try {
        YAML::Parser parser(stream);
        // Empty documents around the real one are harmless, but a stray comma or bracket makes
        // yaml-cpp find them for ever.
        constexpr int kMostDocuments = 8;
        for (int documents = 1; parser.HandleNextDocument(builder); ++documents) {
            if (documents == kMostDocuments) {
                throw SyntaxError(builder.document(), "this stands outside the scenario",
                                  "look for a stray comma or bracket");
            }
        }
    } catch (const YAML::Exception& error) {
        throw SyntaxError(place_in(file, error.mark), error.msg);
    }
    return builder.root();
}

YamlNode YamlTree::parse(SourceFile file, IncludeCache& cache) {
    const IncludeCache::Entry* known = cache.find_or_parse(file.text, most_values_);
    if (known == nullptr || values_ + known->tree.values_ > most_values_.most) {
        return parse(file);  // It throws the error, with its place among this load's files.
    }
    parsed_.insert(file.start);
    values_ += known->tree.values_;
    return copy(*known->root, [&](SourceOffset place) { return file.place_at(index_of(place)); });
}

const IncludeCache::Entry* IncludeCache::find_or_parse(std::string_view text,
                                                       const Limit& most_values) {
    std::unique_lock all_entries(mutex_);
    auto found = entries_.find(text);
    if (found == entries_.end()) {
        found = entries_.emplace(text, std::make_unique<Entry>(most_values)).first;
    }
    Entry& entry = *found->second;
    all_entries.unlock();

    // Only the threads that want this same text wait for it.
    const std::lock_guard this_entry(entry.parsing);
    if (!std::exchange(entry.is_parsed, true)) {
        try {
            entry.root = entry.tree.parse({text});
        } catch (const ScenarioError&) {
            return nullptr;
        }
    }
    return entry.root ? &entry : nullptr;
}

}  // namespace ticksim
