#include "sim/load/yaml/yaml_tree.hpp"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/mark.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <istream>
#include <memory>
#include <optional>
#include <vector>

#include "sim/base/encoding.hpp"
#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"
#include "sim/load/yaml/text_faults.hpp"
#include "sim/model/limits.hpp"

namespace ticksim {
namespace {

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

// Feeds the parser. It holds back every token of a bracketed collection until the closing bracket,
// at over 100 bytes each, so the feed stops when too many have gone in and nothing has come out.
class ParserInput final : public std::streambuf {
public:
    explicit ParserInput(SourceFile file) : rest_(file.text), last_output_(file.start) {}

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

    std::string_view rest_;
    std::string chunk_;
    bool has_begun_ = false;
    bool has_ended_ = false;
    LimitCounter held_back_{limits::kBracketedMarks};
    SourceOffset last_output_;
};

class TreeBuilder final : public YAML::EventHandler {
public:
    TreeBuilder(SourceFile file, ParserInput& feed, YamlTree& tree, LimitCounter& values)
        : file_(file), feed_(feed), tree_(tree), values_(values), root_{.place = file.start} {}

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
    // A node and its extent with aliases expanded.
    struct Measured {
        YamlNode node;
        std::uint64_t values = 1;
        std::size_t depth = 0;
    };

    struct Open {
        Measured measured;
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
        Open closed = open_.back();
        open_.pop_back();
        YamlNode& node = closed.measured.node;
        node = tree_.make_parent(node.kind, std::span(children_).subspan(closed.first_child),
                                 node.place);
        children_.resize(closed.first_child);
        add(closed.measured, closed.anchor);
    }

    void add(const Measured& measured, YAML::anchor_t anchor,
             std::optional<SourceOffset> alias = {}) {
        const SourceOffset place = alias.value_or(measured.node.place);
        feed_.note_output(place);
        values_.spend(alias || measured.depth == 0 ? measured.values : 1, place);
        enforce(limits::kNesting, open_.size() + measured.depth, place);
        if (anchor != YAML::NullAnchor) {
            anchors_.resize(std::max(anchors_.size(), anchor + 1));
            anchors_[anchor] = measured;
        }
        if (!open_.empty()) {
            Measured& parent = open_.back().measured;
            parent.values += measured.values;
            parent.depth = std::max(parent.depth, measured.depth + 1);
            children_.push_back(measured.node);
        } else if (measured.node.kind != Kind::Empty) {
            refuse_second_document();
            root_ = measured.node;
        }
    }

    SourceFile file_;
    ParserInput& feed_;
    YamlTree& tree_;
    LimitCounter& values_;
    YamlNode root_;
    SourceOffset document_{};
    std::vector<Open> open_;
    std::vector<YamlNode> children_;
    std::vector<std::optional<Measured>> anchors_;
};

}  // namespace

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
    // No text has the first, and yaml-cpp takes the second for the end of the file.
    if (const auto binary = std::min(text.find('\0'), text.find('\4'));
        binary != std::string_view::npos) {
        throw ScenarioError(file.place_at(binary), "this is not a text file in UTF-8 or UTF-16");
    }
    ParserInput feed(file);
    std::istream stream(&feed);
    stream.exceptions(std::ios::badbit);
    TreeBuilder builder(file, feed, *this, values_);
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

}  // namespace ticksim
