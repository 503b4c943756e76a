#include "sim/load/yaml/yaml_tree.hpp"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/mark.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <array>
#include <istream>
#include <optional>
#include <vector>

#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"
#include "sim/model/limits.hpp"

namespace ticksim {
namespace {

using Kind = YamlNode::Kind;

SourceOffset place_of(const YAML::Mark& mark) {
    return id_at<SourceOffset>(static_cast<std::size_t>(std::max(mark.pos, 0)));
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
class Feed final : public std::streambuf {
public:
    explicit Feed(std::string_view text) : rest_(text) {}

    void note_output(SourceOffset place) {
        held_back_.reset();
        last_output_ = place;
    }

protected:
    int_type underflow() override {
        // The mark settles the encoding, which yaml-cpp would otherwise guess at a second time.
        chunk_ = std::exchange(has_begun_, true) ? "" : "\xEF\xBB\xBF";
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
    Budget held_back_{limits::kBracketedMarks};
    SourceOffset last_output_{};
};

class TreeBuilder final : public YAML::EventHandler {
public:
    explicit TreeBuilder(Feed& feed) : feed_(feed) {}

    YamlTree take() { return std::move(tree_); }
    SourceOffset document() const { return document_; }

    void OnDocumentStart(const YAML::Mark& mark) override { document_ = place_of(mark); }
    void OnDocumentEnd() override {}

    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        add({.node = {.place = place_of(mark)}}, anchor);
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
        if (!is_utf8(text)) {
            throw ScenarioError(place_of(mark), "this text is not UTF-8",
                                "save the file as UTF-8; it may be in a legacy encoding such as "
                                "Shift JIS, EUC-KR or Windows-1252");
        }
        const YamlNode node{Kind::Scalar, place_of(mark),
                            static_cast<std::uint32_t>(tree_.scalars.size()),
                            static_cast<std::uint32_t>(text.size())};
        tree_.scalars += text;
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
    // Long text counts as several values, since each alias to it costs its length to read.
    static constexpr std::size_t kBytesPerValue = 64;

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

    static void refuse_custom(const std::string& tag, const YAML::Mark& mark) {
        if (tag.size() > 1 && !tag.starts_with("tag:yaml.org,2002:")) {
            throw ScenarioError(place_of(mark),
                                fmt::format("the YAML tag {} means nothing here", in_quotes(tag)),
                                "if it is part of a name, put the name in quotes");
        }
    }

    void refuse_second_document() const {
        if (tree_.root.kind != Kind::Empty) {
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
        const auto slice = tree_.children.add(std::span(children_).subspan(closed.first_child));
        children_.resize(closed.first_child);
        closed.measured.node.first = slice.first;
        closed.measured.node.count = slice.count;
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
            tree_.root = measured.node;
        }
    }

    Feed& feed_;
    YamlTree tree_;
    SourceOffset document_{};
    std::vector<Open> open_;
    std::vector<YamlNode> children_;
    std::vector<std::optional<Measured>> anchors_;
    Budget values_{limits::kValues};
};

}  // namespace

YamlTree parse_yaml(std::string_view text) {
    // No text has the first, and yaml-cpp takes the second for the end of the file.
    if (const auto binary = std::min(text.find('\0'), text.find('\4'));
        binary != std::string_view::npos) {
        throw ScenarioError(id_at<SourceOffset>(binary),
                            "this is not a text file in UTF-8 or UTF-16");
    }
    Feed feed(text);
    std::istream stream(&feed);
    stream.exceptions(std::ios::badbit);
    TreeBuilder builder(feed);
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
        throw SyntaxError(place_of(error.mark), error.msg);
    }
    return builder.take();
}

}  // namespace ticksim
